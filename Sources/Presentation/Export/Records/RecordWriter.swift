import Model
import Posix
import Query
import Text

/// An output format for records, with the fields that it includes.
package enum DataFormat<Record: Exportable> {
    case json([Field<Record>])
    case jsonLines([Field<Record>])
    case csv([Field<Record>])
    /// CSV with a byte order mark, which Excel requires to detect UTF-8.
    case excel([Field<Record>])
    case tsv([Field<Record>])
    case template(LineTemplate<Record>)
    /// One line per record, formatted by the closure.
    case lines((Record) -> String)

    package var fieldNames: [String] {
        switch self {
        case .json(let fields), .jsonLines(let fields), .csv(let fields), .excel(let fields), .tsv(let fields):
            fields.map(\.name)
        case .template(let template): template.fieldNames
        case .lines: []
        }
    }
}

/// Streams records to a file in a `DataFormat`.
package struct RecordWriter<Record: Exportable> {
    private let format: DataFormat<Record>
    private var output: BufferedWriter
    private var isFirstRecord: Bool = true

    package init(_ format: DataFormat<Record>, to file: File) {
        self.format = format
        output = BufferedWriter(to: file)
        let header = format.fieldNames.joined(separator: ",") + "\n"
        if case .csv = format { output.bytes += header.utf8 }
        if case .excel = format { output.bytes += ("\u{FEFF}" + header).utf8 }
    }

    @specialized(where Record == AccountRow)
    package mutating func write(_ record: Record) throws {
        switch format {
        case .json(let fields):
            output.bytes += (isFirstRecord ? "[\n" : ",\n").utf8
            appendObject(record, fields)
        case .jsonLines(let fields): appendObject(record, fields)
        case .csv(let fields), .excel(let fields): appendRow(record, fields, separator: UInt8(ascii: ","))
        case .tsv(let fields): appendRow(record, fields, separator: UInt8(ascii: "\t"))
        case .template(let template): output.bytes += template.renderLine(for: record).utf8
        case .lines(let formatLine): output.bytes += formatLine(record).utf8
        }
        if case .json = format {} else { output.bytes.append(UInt8(ascii: "\n")) }
        isFirstRecord = false
        try output.flushIfFull()
    }

    /// Closes the JSON array, if any, and flushes the output.
    package mutating func finish() throws {
        if case .json = format { output.bytes += (isFirstRecord ? "[]\n" : "\n]\n").utf8 }
        try output.flush()
    }

    private mutating func appendObject(_ record: Record, _ fields: [Field<Record>]) {
        output.bytes.appendCommaSeparated(fields, opening: "{", closing: "}") { field, bytes in
            bytes += field.jsonKey
            field.getValue(record).appendJSON(to: &bytes)
        }
    }

    private mutating func appendRow(_ record: Record, _ fields: [Field<Record>], separator: UInt8) {
        let quote = UInt8(ascii: "\"")
        let isCSV = separator == UInt8(ascii: ",")
        for index in fields.indices {
            if index > 0 { output.bytes.append(separator) }
            let value = fields[index].getValue(record)
            var text = value.plainText
            // A leading apostrophe prevents formula injection in spreadsheets. In TSV it also prevents a spreadsheet
            // from removing the quotes around a formula.
            if case .string = value, let firstByte = text.utf8.first(where: { $0 != UInt8(ascii: " ") }),
                "=+-@".utf8.contains(firstByte) || firstByte == quote && !isCSV
            {
                text = "'" + text
            }
            // Text with a semicolon is quoted too, because some spreadsheets use it as the separator.
            guard isCSV, text.containsByte(where: { $0 == separator || $0 == quote || $0 == UInt8(ascii: ";") }) else {
                output.bytes += text.utf8
                continue
            }
            output.bytes.append(quote)
            for byte in text.utf8 {
                output.bytes.append(byte)
                if byte == quote { output.bytes.append(quote) }
            }
            output.bytes.append(quote)
        }
    }
}
