import Text

// `JSONEncoder` is not used, because it does not escape C1 controls or bidirectional overrides, cannot stream, and does
// not preserve key order.
extension FieldValue {
    package var jsonString: String {
        var bytes: [UInt8] = []
        appendJSON(to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    func appendJSON(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes += "null".utf8
        case .bool, .number: bytes += plainText.utf8
        case .string(let text): Self.appendJSONString(text, to: &bytes)
        case .array(let items):
            bytes.appendCommaSeparated(items, opening: "[", closing: "]") { $0.appendJSON(to: &$1) }
        case .object(let members):
            bytes.appendCommaSeparated(members, opening: "{", closing: "}") { member, bytes in
                bytes += Self.encodeJSONKey(member.key)
                member.value.appendJSON(to: &bytes)
            }
        }
    }

    /// Returns `name` as a JSON string followed by a colon.
    static func encodeJSONKey(_ name: String) -> [UInt8] { Array((FieldValue.string(name).jsonString + ":").utf8) }

    private static func appendJSONString(_ text: String, to bytes: inout [UInt8]) {
        let needsEscaping =
            text.containsByte { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "\\") } || text.containsControlCharacter
        bytes.append(UInt8(ascii: "\""))
        bytes += (needsEscaping ? text.unicodeScalars.map(escapeScalar).joined() : text).utf8
        bytes.append(UInt8(ascii: "\""))
    }

    private static func escapeScalar(_ scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\"", "\\": "\\\(scalar)"
        case "\n": "\\n"
        case "\r": "\\r"
        case "\t": "\\t"
        default: scalar.isControl ? "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst() : String(scalar)
        }
    }
}

extension [UInt8] {
    /// Appends `opening`, each of `items` as encoded by `appendItem` with commas between them, and `closing`.
    mutating func appendCommaSeparated<Item>(
        _ items: some Sequence<Item>, opening: Unicode.Scalar, closing: Unicode.Scalar,
        _ appendItem: (Item, inout [UInt8]) -> Void
    ) {
        append(UInt8(ascii: opening))
        for (index, item) in items.enumerated() {
            if index > 0 { append(UInt8(ascii: ",")) }
            appendItem(item, &self)
        }
        append(UInt8(ascii: closing))
    }
}
