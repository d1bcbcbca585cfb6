import Export
import Messages
import Model
import Ownership
import Text

/// One problem in the output of `check`.
struct ProblemRecord: Exportable {
    static let tsvFieldNames: String = "file,line,handle,problem"
    static let allFields: [Field<ProblemRecord>] = [
        Field("file") { FieldValue($0.entry.path) }, Field("line") { FieldValue($0.entry.location.line) },
        Field("column") { FieldValue($0.entry.location.column) }, Field("handle") { FieldValue($0.entry.handle.name) },
        Field("problem") { FieldValue($0.entry.detail.code) },
        Field("new_login") { FieldValue($0.entry.detail.newLogin) },
        Field("message") { FieldValue($0.message) },
    ]

    let entry: CheckReport.ReportedMention<HandleProblem>

    var message: String { entry.detail.makeMessage(for: entry.handle) }
    var pathAndLine: String { "\(entry.path):\(entry.location.line)" }
    var textLine: String { "\(pathAndLine): \(message)".sanitizedForTerminal }
}
