import Export
import Screens
import TerminalUI
import Text

/// One row in the output of `doctor`.
struct Finding: Exportable {
    enum Status: String {
        case ok, warning, error
    }

    static let tsvFieldNames: String = "check,status,message"
    static let allFields: [Field<Finding>] = [
        Field("check") { FieldValue($0.check) }, Field("status") { FieldValue($0.status.rawValue) },
        Field("message") { FieldValue($0.message) },
    ]

    let check: String
    let status: Status
    let message: String

    init(_ check: String, _ status: Status, _ message: String) {
        self.check = check
        self.status = status
        self.message = message.sanitizedForTerminal
    }

    var row: TextCell.Item {
        let (symbol, style): (String, Style) =
            switch status {
            case .ok: ("✓", .success)
            case .warning: ("!", .warning)
            case .error: ("✗", .error)
            }
        return TextCell.Item(label: [Span(symbol + " ", style), Span(check, .bold)], [Span(message)])
    }
}
