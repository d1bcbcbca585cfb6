import FoundationEssentials

/// An untyped JSON value, with which tests inspect the wire format independently of the server's `Codable` types.
@dynamicMemberLookup
enum JSON: Equatable, Codable, Sendable, ExpressibleByStringInterpolation, ExpressibleByIntegerLiteral,
    ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral
{
    case null
    case bool(Bool)
    case number(Int)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    init(stringLiteral value: String) { self = .string(value) }
    init(integerLiteral value: Int) { self = .number(value) }
    init(arrayLiteral elements: JSON...) { self = .array(elements) }
    init(dictionaryLiteral elements: (String, JSON)...) { self = .object(Dictionary(uniqueKeysWithValues: elements)) }

    init(from decoder: any Decoder) throws {
        if try decoder.singleValueContainer().decodeNil() {
            self = .null
        } else {
            self =
                try (try? String(from: decoder)).map(JSON.string) ?? (try? Int(from: decoder)).map(JSON.number)
                ?? (try? Bool(from: decoder)).map(JSON.bool) ?? (try? [JSON](from: decoder)).map(JSON.array)
                ?? .object([String: JSON](from: decoder))
        }
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .bool(let value): try container.encode(value)
        case .number(let value): try container.encode(value)
        case .string(let value): try container.encode(value)
        case .array(let value): try container.encode(value)
        case .object(let value): try container.encode(value)
        }
    }

    subscript(dynamicMember key: String) -> JSON {
        if case .object(let members) = self { members[key] ?? .null } else { .null }
    }

    /// The elements of an array, or an empty array for any other value.
    var elements: [JSON] { if case .array(let elements) = self { elements } else { [] } }
    /// The text of a string, or an empty string for any other value.
    var stringValue: String { if case .string(let text) = self { text } else { "" } }

    func encodeToBytes() throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return Array(try encoder.encode(self))
    }

    static func position(_ line: Int, _ character: Int) -> JSON {
        ["line": .number(line), "character": .number(character)]
    }

    static func range(_ line: Int, _ characters: Range<Int>) -> JSON {
        ["start": position(line, characters.lowerBound), "end": position(line, characters.upperBound)]
    }
}

/// Returns `body` preceded by its `Content-Length` header.
func makeFrame(_ body: some Collection<UInt8>) -> [UInt8] { Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body }
