import Arguments
import Export
import Model
import Query
import Text

/// The options that select a machine-readable output format.
enum DataOptions {
    static let json: Option = Option("json", "Print JSON")
    private static let jsonLines = Option("jsonl", "Print one JSON object per line")
    private static let csv = Option("csv", "Print CSV with a header row")
    private static let excel = Option("excel", "Print CSV with a byte-order mark, for Excel")
    private static let tsv = Option("tsv", "Print tab-separated values without a header row")
    static let format: Option = Option(
        "format", valueName: "TEMPLATE", "Print one line per record from a template, such as '{login} {id}'")
    private static let formatOptions: [Option] = [json, jsonLines, csv, excel, tsv, format]

    /// Returns the format options, and a `--fields` option that completes the fields of `Record`. `--json` may be
    /// followed by a list of those fields, or of `otherFieldNames` if the command also prints another type of record.
    static func makeOptions<Record: Exportable>(for _: Record.Type, otherFieldNames: [String] = []) -> [Option] {
        let fieldsOption = makeFieldsOption(for: Record.self)
        var jsonOption = Option(json.name, "Print JSON; '--json A,B' also selects the fields")
        jsonOption.trailingList = TrailingList(
            optionName: fieldsOption.name, items: Set(Record.acceptedFieldNames + otherFieldNames))
        return formatOptions.map { $0 == json ? jsonOption : $0 } + [fieldsOption]
    }

    /// Returns the selected format. Without a format option, returns TSV if `--fields` or `defaultsToTSV` is set, and
    /// otherwise nil.
    static func parseFormat<Record: Exportable>(_ arguments: Arguments, defaultsToTSV: Bool = false) throws
        -> DataFormat<Record>?
    {
        let fieldsOption = makeFieldsOption(for: Record.self)
        _ = try arguments.findExclusiveOption(among: [format, fieldsOption])
        let selectedFields = try arguments.value(for: fieldsOption).map(Record.parseFields(_:))
        // `--excel` is a variant of `--csv`, so the two may be combined.
        switch try arguments.findExclusiveOption(
            among: formatOptions.filter { $0 != csv || !arguments.isSpecified(excel) })
        {
        case json: return .json(selectedFields ?? Record.jsonFields)
        case jsonLines: return .jsonLines(selectedFields ?? Record.jsonFields)
        case csv: return .csv(selectedFields ?? Record.csvFields)
        case excel: return .excel(selectedFields ?? Record.csvFields)
        case format: return .template(try LineTemplate(arguments.value(for: format) ?? ""))
        case nil where selectedFields == nil && !defaultsToTSV: return nil
        default: return .tsv(try Record.parseFields(arguments.value(for: fieldsOption) ?? Record.tsvFieldNames))
        }
    }

    /// Like `parseFormat`, but also accepts `--format coauthor`.
    static func parseAccountFormat(_ arguments: Arguments, defaultsToTSV: Bool = false) throws
        -> DataFormat<AccountRow>?
    {
        guard arguments.value(for: format)?.lowercased() == "coauthor" else {
            return try parseFormat(arguments, defaultsToTSV: defaultsToTSV)
        }
        _ = try arguments.findExclusiveOption(among: makeOptions(for: AccountRow.self))
        return .lines(\.account.coauthorTrailer)
    }

    private static func makeFieldsOption<Record: Exportable>(for _: Record.Type) -> Option {
        Option(
            "fields", valueName: "A,B", "Print only these comma-separated fields",
            completion: .choices(Record.allFields.map(\.name)))
    }
}
