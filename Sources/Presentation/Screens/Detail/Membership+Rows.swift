import Model
import TerminalUI
import Text

extension [Membership] {
    /// Returns one row per source kind. Each row names up to `maxNameCount` sources, by descending `sortPriority`.
    func makeRows(maxNameCount: Int) -> [TextCell.Item] {
        Source.Kind.displayOrder.compactMap { kind in
            let memberships = filter { $0.source.kind == kind }.sorted {
                ($1.sortPriority, $0.source.target) < ($0.sortPriority, $1.source.target)
            }
            guard let owner = memberships.first?.source.owner else { return nil }
            // An owner that all the sources share is shown once, as a prefix of the row.
            let hasCommonOwner =
                memberships.count > 1 && kind.traits.targetKind.hasOwnerPrefix
                && memberships.allSatisfy { $0.source.owner == owner }
            let nameLines = memberships.prefix(maxNameCount).map {
                [Span(hasCommonOwner ? $0.source.slug : $0.source.target)] + $0.annotationLine
            }
            var line: Line =
                hasCommonOwner ? [Span("\(memberships.count.withThousandsSeparators) in \(owner): ", .dim)] : []
            line += nameLines.joined(separator: [Span(", ")])
            let omittedCount = memberships.count - nameLines.count
            if omittedCount > 0 { line.append(Span(" and \(omittedCount.withThousandsSeparators) more", .dim)) }
            return TextCell.Item(label: [Span(kind.rowLabel, .dim)], line)
        }
    }
}

extension Membership {
    /// The contribution count or, without one, the rank of the role.
    fileprivate var sortPriority: Int {
        attributes.contributionCount ?? attributes.role.flatMap(Role.allCases.firstIndex) ?? 0
    }

    /// The role, commit count or star date in parentheses. The line is empty if the membership has none of them.
    fileprivate var annotationLine: Line {
        let dateLine = attributes.starredAt.map { [Span($0.formatLocalTime("%-d %b %Y"), .dim)] }
        guard let line = attributes.notableRoleLine ?? attributes.contributionsLine ?? dateLine else { return [] }
        return [Span(" (", .dim)] + line + [Span(")", .dim)]
    }
}

extension Source.Kind {
    fileprivate static let displayOrder: [Source.Kind] = {
        let leadingKinds: [Source.Kind] = [.org, .outside, .team, .collaborators, .contributors]
        return leadingKinds + allCases.filter { !leadingKinds.contains($0) }
    }()

    fileprivate var rowLabel: String {
        switch self {
        case .org: "Member of"
        case .outside: "Outside collaborator"
        case .team: "Teams"
        case .collaborators: "Access to"
        case .contributors: "Commits to"
        case .stargazers: "Starred"
        case .followers: "Follows"
        case .following: "Followed by"
        case .search: "Found by"
        case .user: "Tracked as"
        case .users: "Among first"
        }
    }
}
