import Arguments
import Export
import Messages
import Model
import Posix
import Query
import SQLite
import Screens
import TerminalUI
import Text

/// The options that only `query` has.
enum QueryCommandOptions {
    static let count: Option = Option("count", "Print only the number of accounts in each section")
    static let one: Option = Option("one", "Require exactly one match; otherwise fail and list the candidates")
    static let similar: Option = Option("similar", "Include fuzzy matches in data output, after the exact matches")
}

extension Command {
    static let query: Command = Command(
        "query", "Search the cached accounts", operands: QueryOptions.terms,
        details: [
            "Without terms, shows the most followed accounts, the recently changed accounts, and each source. If standard "
                + "output is not a terminal and no layout is selected, prints tab-separated values. All terms must match. "
                + "Quote terms that contain <, >, * or \" for the shell:",
            Query.syntaxHelp, "'--one --format coauthor' prints a Co-authored-by trailer for a commit message.",
        ],
        options: QueryOptions.layout + QueryOptions.ordering + [
            QueryOptions.limit, QueryCommandOptions.count, QueryCommandOptions.one, QueryCommandOptions.similar,
            Completeness.allowUnknownOption,
        ] + DataOptions.makeOptions(for: AccountRow.self, otherFieldNames: ResultSection.acceptedFieldNames)
            + Console.options + [CacheLocation.option],
        examples: [
            "query --grid", "query 'jose gar' org:acme", "query in:followers:@me --group-by company --grid",
            "query org:acme '-team:acme/*'", "query org:acme role:owner --at 2026-12-31 --csv",
            "query 'team:acme/*' --group-by team --count", "query org:acme --sort joined -L 10 --json login,name",
        ]
    ) { arguments in
        let layoutOption = QueryOptions.layout.first(where: arguments.isSpecified)
        let dataOption = DataOptions.makeOptions(for: AccountRow.self).first(where: arguments.isSpecified)
        let exclusiveGroups: [[Option?]] = [
            [layoutOption, dataOption], [layoutOption, QueryCommandOptions.count],
            [QueryCommandOptions.count, QueryCommandOptions.one, QueryOptions.limit],
            [QueryCommandOptions.one, QueryCommandOptions.similar],
        ]
        for group in exclusiveGroups {
            _ = try arguments.findExclusiveOption(among: group.compactMap(\.self))
        }
        let printer = try QueryPrinter(arguments)
        let isPiped = layoutOption == nil && !File.standardOutput.isTerminal
        if arguments.isEnabled(QueryCommandOptions.count) {
            try printer.printCounts(as: DataOptions.parseFormat(arguments, defaultsToTSV: isPiped))
        } else if let format = try DataOptions.parseAccountFormat(arguments, defaultsToTSV: isPiped) {
            try printer.printData(as: format)
        } else {
            printer.request.includesFuzzyMatches = true
            do {
                try printer.printSections()
            } catch let error where File.standardError.isTerminal && (error is CacheError || error is SQLiteError) {
                let diagnostic = Diagnostic(for: error)
                try Console(arguments, on: .standardError).printSections([diagnostic.message.section])
                return diagnostic.exitStatus
            }
        }
        return printer.completeness.finishReport(allowsUnknown: arguments.isEnabled(Completeness.allowUnknownOption))
    }
}
