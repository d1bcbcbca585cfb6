import Model
import Text

/// The formats that include a field when the user does not select fields.
package enum DefaultVisibility: Sendable {
    case csvAndJSON, jsonOnly, hidden
}

/// A named column of a record.
package struct Field<Record>: Sendable {
    package let name: String
    let visibility: DefaultVisibility
    /// The encoded `"name":` prefix, which is computed once instead of for each record.
    let jsonKey: [UInt8]
    let getValue: @Sendable (Record) -> FieldValue

    package init(
        _ name: String, _ visibility: DefaultVisibility = .csvAndJSON,
        _ getValue: @escaping @Sendable (Record) -> FieldValue
    ) {
        self.name = name
        self.visibility = visibility
        self.getValue = getValue
        jsonKey = FieldValue.encodeJSONKey(name)
    }

    /// The names that select the field. The `public_` prefix is optional.
    fileprivate var acceptedNames: [String] { [name] + (name.droppingPrefixIgnoringCase("public_").map { [$0] } ?? []) }
}

/// A record type that can be written as JSON, CSV, TSV or a line template.
package protocol Exportable {
    static var allFields: [Field<Self>] { get }
    /// The comma-separated names of the default TSV fields. The list is short, because TSV output has no header.
    static var tsvFieldNames: String { get }
}

extension Exportable {
    /// The default fields of JSON output.
    package static var jsonFields: [Field<Self>] { allFields.filter { $0.visibility != .hidden } }
    /// The default fields of CSV output.
    package static var csvFields: [Field<Self>] { allFields.filter { $0.visibility == .csvAndJSON } }

    /// Every name that `parseFields` accepts, in lower case.
    package static var acceptedFieldNames: [String] { allFields.flatMap(\.acceptedNames) }

    /// Parses a list of field names such as `login,name`. Throws if the list is empty or has an unknown name.
    package static func parseFields(_ names: String) throws(UsageError) -> [Field<Self>] {
        let names = names.split { $0 == "," || $0.isWhitespace }.map(String.init)
        return try (names.isEmpty ? [""] : names).map(parseField)
    }

    /// Returns the field called `name`, ignoring case.
    static func parseField(_ name: String) throws(UsageError) -> Field<Self> {
        let normalizedName = name.trimmed.lowercased()
        guard let field = allFields.first(where: { $0.acceptedNames.contains(normalizedName) }) else {
            throw UsageError(unknown: "field", name, choices: allFields.map(\.name))
        }
        return field
    }
}
