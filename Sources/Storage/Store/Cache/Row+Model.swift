import FoundationEssentials
import Model
import SQLite

extension Timestamp: Bindable {
    package var sqlValue: SQLValue { .integer(milliseconds) }
}

/// Returns `value` as the JSON text that is stored, or nil if `value` is nil.
func encodeJSON(_ value: (some Encodable)?) throws -> String? {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return try value.map { String(decoding: try encoder.encode($0), as: UTF8.self) }
}

/// Decodes model values from columns. Each method throws for a value that this version does not recognize.
extension Row {
    mutating func timestamp(_ column: String) throws -> Timestamp { Timestamp(milliseconds: try integer(column)) }

    mutating func optionalTimestamp(_ column: String) throws -> Timestamp? {
        try optionalInteger(column).map { Timestamp(milliseconds: $0) }
    }

    mutating func decodeEnum<Value: RawRepresentable<String>>(_ column: String) throws -> Value {
        let value: Value? = try decodeOptionalEnum(column)
        return try requireNonNull(value, column: column)
    }

    mutating func decodeEnum<Value: RawRepresentable<Int>>(_ column: String) throws -> Value {
        let value: Value? = try decodeOptionalEnum(column)
        return try requireNonNull(value, column: column)
    }

    mutating func decodeOptionalEnum<Value: RawRepresentable<String>>(_ column: String) throws -> Value? {
        guard let text = try optionalText(column) else { return nil }
        guard let value = Value(rawValue: text) else { throw makeInvalidValueError(text, column: column) }
        return value
    }

    mutating func decodeOptionalEnum<Value: RawRepresentable<Int>>(_ column: String) throws -> Value? {
        guard let number = try optionalInteger(column) else { return nil }
        guard let value = Value(rawValue: number) else { throw makeInvalidValueError(String(number), column: column) }
        return value
    }

    /// Returns nil for NULL. If `fallback` is given, it is returned for unrecognized JSON instead of an error.
    mutating func decodeJSON<Content: Decodable>(_ column: String, fallback: Content? = nil) throws -> Content? {
        guard let text = try optionalText(column) else { return nil }
        do {
            return try JSONDecoder().decode(Content.self, from: Data(text.utf8))
        } catch is DecodingError {
            guard let fallback else { throw makeInvalidValueError(text, column: column) }
            return fallback
        }
    }

    /// Decodes the columns `kind` and `subject`.
    mutating func decodeSource() throws -> Source {
        Source(kind: try decodeEnum("kind"), target: try text("subject"))
    }

    /// Returns nil if `kindColumn` is NULL, as it is for an outer join without a match.
    mutating func decodeOptionalSource(kindColumn: String, targetColumn: String) throws -> Source? {
        guard let kind: Source.Kind = try decodeOptionalEnum(kindColumn) else { return nil }
        return Source(kind: kind, target: try text(targetColumn))
    }

    /// Decodes newline-separated source names. Returns an empty array for NULL.
    mutating func decodeSources(_ column: String) throws -> [Source] {
        guard let text = try optionalText(column) else { return [] }
        return try text.utf8.split(separator: UInt8(ascii: "\n")).map { name in
            guard let colonIndex = name.firstIndex(of: UInt8(ascii: ":")),
                let kind = Source.Kind(rawValue: String(text[name.startIndex..<colonIndex]))
            else { throw makeInvalidValueError(text, column: column) }
            return Source(kind: kind, target: String(decoding: name[colonIndex...].dropFirst(), as: UTF8.self))
        }
    }

    /// Decodes the columns `role`, `contributions` and `starred_at`.
    mutating func decodeMembershipAttributes() throws -> MembershipAttributes {
        MembershipAttributes(
            role: try decodeOptionalEnum("role"), contributionCount: try optionalInteger("contributions"),
            starredAt: try optionalTimestamp("starred_at"))
    }
}
