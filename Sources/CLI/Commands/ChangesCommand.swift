import Arguments
import Export
import Model
import Posix
import Queries
import Query
import Screens
import TerminalUI
import Text

private let sinceOption = Option(
    "since", valueName: "TIME", "Show changes since TIME: a date, or a duration such as 7d")
private let untilOption = Option("until", valueName: "TIME", "Show changes until TIME; a date includes the whole day")
private let afterOption = Option("after", valueName: "SEQ", "Show changes after sequence number SEQ, oldest first")
private let followOption = Option("follow", "Keep running, and print changes as they are recorded")
private let kindOption = Option(
    "kind", valueName: "KINDS", "Show only these kinds of change", completion: .choices(Change.Kind.allNames),
    isRepeatable: true)
private let listOption = Option("list", "Print one line per entry, without avatars")
private let limitOption = Option(
    "limit", shortName: "L", valueName: "N",
    "Maximum number of entries (default: \(defaultLimit); unlimited in data formats)")
private let defaultLimit = 100

extension Command {
    static let changes: Command = Command(
        "changes", "Show the history of memberships, renames and profile changes",
        operands: Operands("[SOURCE|LOGIN...]", .sourcesOrLogins),
        details: [
            "Lists the changes that syncs have detected, newest first. The first sync of a source records no changes. "
                + "Text output groups one account's changes from one sync into one entry; data formats print one record per change."
        ],
        options: [sinceOption, untilOption, afterOption, followOption, kindOption, listOption, limitOption]
            + DataOptions.makeOptions(for: Change.self) + Console.options
            + [CacheLocation.option],
        examples: [
            "changes --since 7d", "changes followers:@me --kind left", "changes 'team:acme/*' --list",
            "changes org:acme --since 2027-01-01 --until 2027-03-31 --csv", "changes --follow --jsonl",
        ]
    ) { arguments in
        let request = try ChangesRequest(about: arguments.operands, parseFilter(arguments))
        let format: DataFormat<Change>? = try DataOptions.parseFormat(arguments)
        _ = try arguments.findExclusiveOption(
            among: [listOption] + DataOptions.makeOptions(for: Change.self).filter(arguments.isSpecified).prefix(1))
        let limit = try arguments.parseInteger(
            for: limitOption, in: 0...(format == nil ? Console.maxPrintedItemCount : .max))
        let console = try Console(arguments)
        let location = CacheLocation(arguments)

        if arguments.isEnabled(followOption) {
            try validateFollowOptions(arguments)
            try ChangeFeed(request, format: format, console: console).run(on: location.makeReader())
            return ExitStatus.success
        }
        let cache = location.makeReader()
        let (filter, lists, completeness) = try cache.withReadTransaction(request.resolveAndAssessScope)
        completeness.beginReport()
        if let format {
            var writer = RecordWriter(format, to: .standardOutput)
            try cache.withReadTransaction {
                try $0.forEachChange(matching: filter, limit: limit) { try writer.write($0) }
            }
            try writer.finish()
        } else {
            let maxEntryCount =
                limit ?? (filter.afterSequenceNumber == nil ? defaultLimit : Console.maxPrintedItemCount)
            let history = try cache.withReadTransaction { try $0.loadHistory(filter, limit: maxEntryCount) }
            try printHistory(history, of: lists, usesListLayout: arguments.isEnabled(listOption), on: console)
        }
        let goneCount = try cache.withReadTransaction { try $0.countExcludedGoneChanges(filter) }
        if goneCount > 0 {
            printToStandardError(
                "Not shown: \(goneCount.pluralized("account")) no longer visible on GitHub. To include them, use --kind left,gone."
            )
        }
        return completeness.finishReport()
    }
}

private func parseFilter(_ arguments: Arguments) throws -> HistoryFilter {
    var filter = HistoryFilter(
        since: try arguments.parseTimestamp(for: sinceOption, boundary: .start),
        kinds: try arguments.commaSeparatedValues(for: kindOption).map { text in
            try Change.Kind(parsing: text, as: "kind")
        },
        afterSequenceNumber: try arguments.parseInteger(for: afterOption, in: 0...(.max)))
    filter.until = try arguments.parseTimestamp(for: untilOption, boundary: .end)
    if let start = filter.since, let end = filter.until, end < start {
        throw UsageError("Invalid time range: --until is earlier than --since.", fix: "Swap the two values.")
    }
    return filter
}

private func validateFollowOptions(_ arguments: Arguments) throws {
    for option in [untilOption, limitOption] { _ = try arguments.findExclusiveOption(among: [followOption, option]) }
    if arguments.isSpecified(DataOptions.json) {
        throw UsageError("Cannot use --json with --follow: the array would never be closed.", fix: "Use --jsonl.")
    }
}

private func printHistory(_ history: HistoryResult, of lists: [TrackedList], usesListLayout: Bool, on console: Console)
    throws
{
    let coverage = HistoryScreen.describeCoverage(of: lists, now: .now)
    try console.printPage { avatarView in
        let sections = HistoryScreen.makeSections(
            history, coverage: coverage, avatarView: usesListLayout ? nil : avatarView, now: .now)
        return Page(sections, width: console.width)
    }
}
