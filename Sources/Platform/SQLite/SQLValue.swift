/// A value that is bound to a statement parameter.
package enum SQLValue: Sendable {
    case null
    case integer(Int)
    case text(String)
    case blob([UInt8])
}

/// A type whose values can be bound to statement parameters.
package protocol Bindable {
    var sqlValue: SQLValue { get }
}

extension Int: Bindable {
    package var sqlValue: SQLValue { .integer(self) }
}

extension Bool: Bindable {
    package var sqlValue: SQLValue { .integer(self ? 1 : 0) }
}

extension String: Bindable {
    package var sqlValue: SQLValue { .text(self) }
}

extension [UInt8]: Bindable {
    package var sqlValue: SQLValue { .blob(self) }
}

extension Optional: Bindable where Wrapped: Bindable {
    package var sqlValue: SQLValue { self?.sqlValue ?? .null }
}

extension [Int] {
    /// The elements as a JSON array, which `json_each(?)` expands into rows.
    package var jsonArray: String { "[" + map(String.init).joined(separator: ",") + "]" }
}
