import Arguments
import Model
import Query
import Screens
import Text

/// The options shared by `query`, `browse` and `export`.
enum QueryOptions {
    static let groupBy: Option = Option(
        "group-by", valueName: "KEY", "Group the results into sections by KEY", completion: .choices(Grouping.allNames))
    static let sort: Option = Option("sort", valueName: "KEY", "Sort by KEY", completion: .choices(SortField.allNames))
    static let reverse: Option = Option("reverse", "Reverse the sort order")
    static let at: Option = Option(
        "at", valueName: "TIME", "Use memberships and roles as of TIME, such as 2026-12-31 or 30d")
    static let limit: Option = Option("limit", shortName: "L", valueName: "N", "Maximum number of accounts per section")
    static let columns: Option = Option("columns", valueName: "N", "Number of columns")
    static let inset: Option = Option("inset", "Draw a border around each section")
    static let presentations: [Option] = Presentation.all.map { Option($0.name, $0.summary) }

    static let ordering: [Option] = [groupBy, sort, reverse, at]
    static let layout: [Option] = presentations + [columns, inset]
    static let terms: Operands = Operands("[TERM...]", .queryTerms)

    static func parseSearchRequest(_ arguments: Arguments, terms: [String]) throws -> SearchRequest {
        SearchRequest(
            query: try Query(parsing: terms), grouping: try arguments.parseEnum(for: groupBy),
            sort: try arguments.parseEnum(for: sort),
            isReversed: arguments.isEnabled(reverse), asOf: try arguments.parsePastTimestamp(for: at))
    }

    static func parseAppearance(_ arguments: Arguments, avatarView: AvatarView) throws -> Appearance {
        let name = try arguments.findExclusiveOption(among: presentations)?.name
        return Appearance(
            avatarView: avatarView, presentation: Presentation.all.first { $0.name == name },
            columnCount: try arguments.parseInteger(for: columns, in: 1...100),
            hasSectionBorders: arguments.isEnabled(inset))
    }
}
