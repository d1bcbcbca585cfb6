import Arguments
import Export
import Messages
import Model
import Posix
import Queries
import Query
import Screens
import TerminalUI
import Text

/// Runs one search, and prints the result as counts, records or sections.
final class QueryPrinter {
    var request: SearchRequest
    private let arguments: Arguments
    private let limit: Int?
    private let console: Console
    /// The completeness of the printed result.
    private(set) var completeness: Completeness = Completeness()

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        request = try QueryOptions.parseSearchRequest(arguments, terms: arguments.operands)
        request.includesFuzzyMatches = arguments.isEnabled(QueryCommandOptions.similar)
        request.includesEmptyTeams = arguments.isEnabled(QueryCommandOptions.count)
        limit = try arguments.parseInteger(for: QueryOptions.limit, in: 0...(.max))
        console = try Console(arguments)
    }

    func printCounts(as format: DataFormat<ResultSection>?) throws {
        var sections = try withResults(for: request.withoutHomeSections, groupLimit: .max) { results, _ in
            results.sections
        }
        if (request.grouping ?? .ungrouped) == .ungrouped && sections.first?.topic.isRegular != true {
            sections.insert(
                ResultSection(id: "", topic: .matches(queryText: request.query.text), accountCount: 0), at: 0)
        }
        guard let format else {
            let width = sections.map(\.accountCount.withThousandsSeparators.count).max() ?? 0
            let lines = sections.map { section in
                let padding = String(repeating: " ", count: width - section.accountCount.withThousandsSeparators.count)
                let depthIndent = String(repeating: "  ", count: section.depth + 1)
                return padding + section.accountCount.withThousandsSeparators + depthIndent
                    + section.title.sanitizedForTerminal + "\n"
            }
            guard !lines.isEmpty else {
                return try console.printSections([Message.makeNoMatchMessage(for: request.query).section])
            }
            return try File.standardOutput.write(lines.joined())
        }
        var writer = RecordWriter(format, to: .standardOutput)
        for section in sections { try writer.write(section) }
        try writer.finish()
    }

    func printData(as format: DataFormat<AccountRow>) throws {
        let isBySection = format.fieldNames.contains("section")
        let groupLimit = isBySection ? .max : SearchResults.maxBrowsedGroupCount
        try withResults(for: request.withoutHomeSections, groupLimit: groupLimit) { results, _ in
            var writer = RecordWriter(format, to: .standardOutput)
            try BackgroundWriter.run { background in
                try results.forEachBatch(limit: limit, isBySection: isBySection) { rows in
                    try background.enqueueJob { for row in rows { try writer.write(row) } }
                }
            }
            try writer.finish()
            if results.sections.isEmpty { warnAboutMisreadFieldList() }
            if results.sections.isEmpty, let suggestion = try results.findFuzzyMatches(limit: 3).suggestionText {
                printToStandardError(
                    "No account matches '\(request.query.text)'. \(suggestion) Add --similar to include fuzzy matches.")
            }
        }
    }

    func printSections() throws {
        var appearance = try QueryOptions.parseAppearance(
            arguments, avatarView: console.makeAvatarView(console.textCapabilities))
        let (sections, message) = try withResults(for: request, groupLimit: SearchResults.maxPrintedGroupCount) {
            results, queries in
            let counts = appearance.computePrintedCounts(of: results.sections, limit: limit, width: console.width)
            guard counts.reduce(0, +) <= Console.maxPrintedItemCount else {
                throw UsageError(
                    "Too many results: a layout prints at most \(Console.maxPrintedItemCount.withThousandsSeparators) accounts.",
                    fix: "Lower --limit, or use --tsv or 'ghcache browse'.")
            }
            let sections = try zip(results.sections, counts).map { try results.loadRange(0..<$1, of: $0) }
            return (sections, results.matchCount == 0 ? try makeFormerLoginMessage(in: queries) : nil)
        }
        if message != nil || sections.isEmpty {
            try console.printSections([(message ?? .makeNoMatchMessage(for: request.query)).section])
        }
        guard !sections.isEmpty else { return }
        try console.printPage { avatarView in
            appearance.avatarView = avatarView
            return appearance.makePrintedPage(sections, width: console.width)
        }
    }

    /// An argument after `--json` is a search term if it has no comma or if any of its field names has a typo.
    private func warnAboutMisreadFieldList() {
        guard arguments.isSpecified(DataOptions.json) else { return }
        let fieldNames = Set(AccountRow.acceptedFieldNames)
        let fieldList = arguments.operands.first { operand in
            operand.lowercased().split(separator: ",").contains { fieldNames.contains($0.trimmed) }
        }
        guard let fieldList else { return }
        printToStandardError("'\(fieldList)' was read as a search term. To select fields, use --fields.")
    }

    /// Runs the search, assesses its completeness, and calls `body` in the same read transaction.
    private func withResults<Result>(
        for request: SearchRequest, groupLimit: Int, _ body: (SearchResults, QueryService) throws -> Result
    ) throws -> Result {
        try CacheLocation(arguments).makeReader().withReadTransaction { queries in
            let results =
                try arguments.isEnabled(QueryCommandOptions.one)
                ? queries.searchForSingleMatch(request) : queries.search(request, groupLimit: groupLimit)
            completeness = try results.assessCompleteness()
            completeness.beginReport()
            return try body(results, queries)
        }
    }

    /// Returns a hint if the query is a former login or the login of a former member. `show` resolves both, but a
    /// search does not.
    private func makeFormerLoginMessage(in queries: QueryService) throws -> Message? {
        guard request.asOf == nil, let login = try? Login.parse(request.query.text),
            let account = try queries.findAccount(login: login)
        else { return nil }
        let isRenamed = account.login.lowercased() != login.lowercased()
        let accountState = isRenamed ? "was renamed to @\(account.login)" : "is no longer in any source"
        return Message(
            Message.makeNoMatchMessage(for: request.query).title,
            advice: "@\(login) \(accountState). See: ghcache show \(account.login)")
    }
}
