import Model
import SQLite
import Text

/// Converts a profile to and from its columns in the `accounts` table.
extension Profile {
    static let columnNames: [String] = ProfileField.all.map(\.columnName)

    init(_ row: inout Row) throws {
        self.init()
        for field in ProfileField.all {
            switch field.property {
            case .text(let keyPath):
                if let text = try row.optionalText(field.columnName) { self[keyPath: keyPath] = text }
            case .integer(let keyPath): self[keyPath: keyPath] = try row.optionalInteger(field.columnName)
            case .timestamp(let keyPath): self[keyPath: keyPath] = try row.optionalTimestamp(field.columnName)
            case .boolean(let keyPath):
                // False is stored as NULL.
                if let number = try row.optionalInteger(field.columnName), number != 0 { self[keyPath: keyPath] = true }
            case .stringArray(let keyPath):
                guard let names = try row.optionalText(field.columnName) else { continue }
                self[keyPath: keyPath] = names.utf8.split(separator: UInt8(ascii: "/")).compactMap(String.init)
            }
        }
    }

    /// The values to bind, in the order of `columnNames`.
    var columnValues: [any Bindable] {
        ProfileField.all.map { field in
            switch field.property {
            case .text(let keyPath): self[keyPath: keyPath]
            case .integer(let keyPath): self[keyPath: keyPath]
            case .timestamp(let keyPath): self[keyPath: keyPath]
            case .boolean(let keyPath): self[keyPath: keyPath] ? true : nil as Bool?
            case .stringArray(let keyPath): self[keyPath: keyPath].joined(separator: "/").nonEmpty
            }
        }
    }
}
