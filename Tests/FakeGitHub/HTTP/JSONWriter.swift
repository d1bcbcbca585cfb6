/// Writes JSON directly to a byte buffer, with keys in call order. `JSONEncoder` is not used because it would be the
/// bottleneck in benchmarks.
struct JSONWriter {
    private(set) var bytes: [UInt8] = []
    private var needsComma = false

    mutating func writeObject(_ writeFields: (inout JSONWriter) -> Void) {
        beginValue("{")
        writeFields(&self)
        endValue("}")
    }

    mutating func writeArray<Items: Sequence>(_ items: Items, _ writeElement: (inout JSONWriter, Items.Element) -> Void)
    {
        beginValue("[")
        for item in items { writeElement(&self, item) }
        endValue("]")
    }

    mutating func writeObject(_ name: StaticString, _ writeFields: (inout JSONWriter) -> Void) {
        writeKey(name)
        writeObject(writeFields)
    }

    /// Writes `null` if `value` is nil.
    mutating func writeObject<Value>(
        _ name: StaticString, of value: Value?, _ writeFields: (inout JSONWriter, Value) -> Void
    ) {
        writeKey(name)
        if let value { writeObject { writeFields(&$0, value) } } else { writeNull() }
    }

    mutating func writeArray<Items: Sequence>(
        _ name: StaticString, _ items: Items, _ writeElement: (inout JSONWriter, Items.Element) -> Void
    ) {
        writeKey(name)
        writeArray(items, writeElement)
    }

    mutating func writeField(_ name: StaticString, _ text: String?) {
        writeKey(name)
        if let text { writeString(text) } else { writeNull() }
    }

    mutating func writeField(_ name: StaticString, _ number: Int) {
        writeKey(name)
        writeLiteral(String(number))
    }

    mutating func writeField(_ name: StaticString, _ flag: Bool?) {
        writeKey(name)
        writeLiteral(flag.map(String.init) ?? "null")
    }

    /// Writes the concatenation of `url` and `suffix` as a string, without escaping.
    mutating func writeField(_ name: StaticString, url: String, _ suffix: StaticString) {
        writeKey(name)
        beginValue("\"")
        append(url)
        append(suffix)
        endValue("\"")
    }

    mutating func writeKey(_ name: StaticString) {
        beginValue("\"")
        append(name)
        append("\":" as StaticString)
    }

    mutating func writeKey(escaping name: String) {
        writeString(name)
        append(":" as StaticString)
        needsComma = false
    }

    mutating func writeNull() { writeLiteral("null") }

    /// Writes `text` without quoting or escaping.
    mutating func writeLiteral(_ text: String) {
        beginValue("")
        append(text)
        endValue("")
    }

    mutating func writeString(_ text: String) {
        beginValue("\"")
        for byte in text.utf8 {
            switch byte {
            case UInt8(ascii: "\""), UInt8(ascii: "\\"): bytes += [UInt8(ascii: "\\"), byte]
            case ..<0x20: append((byte < 0x10 ? "\\u000" : "\\u00") + String(byte, radix: 16))
            default: bytes.append(byte)
            }
        }
        endValue("\"")
    }

    /// Appends a comma if a value precedes this one, followed by `delimiter`.
    private mutating func beginValue(_ delimiter: StaticString) {
        if needsComma { bytes.append(UInt8(ascii: ",")) }
        needsComma = false
        append(delimiter)
    }

    private mutating func endValue(_ delimiter: StaticString) {
        append(delimiter)
        needsComma = true
    }

    private mutating func append(_ text: StaticString) {
        text.withUTF8Buffer { bytes.append(contentsOf: $0) }
    }

    private mutating func append(_ text: String) {
        var text = text
        text.withUTF8 { bytes.append(contentsOf: $0) }
    }
}
