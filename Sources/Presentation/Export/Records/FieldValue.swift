import Model
import Text

/// The value of one field of an exported record.
package enum FieldValue: Sendable {
    case null
    case bool(Bool)
    case number(Int)
    case string(String)
    case array([FieldValue])
    case object(KeyValuePairs<String, FieldValue>)

    package init(_ text: String?) { self = text.map(FieldValue.string) ?? .null }
    package init(_ number: Int?) { self = number.map(FieldValue.number) ?? .null }
    package init(_ timestamp: Timestamp?) { self.init(timestamp?.iso8601String) }

    /// The value as a single line that is safe to print in a terminal. The text of `null` is empty.
    var plainText: String {
        switch self {
        case .null: ""
        case .bool(let bool): String(bool)
        case .number(let number): String(number)
        case .string(let text): text.sanitizedForTerminal
        case .array(let items): items.map(\.plainText).joined(separator: ";")
        case .object: jsonString
        }
    }
}
