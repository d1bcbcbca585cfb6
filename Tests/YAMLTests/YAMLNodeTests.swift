import Testing
import YAML

private func parseDocument(_ text: String) throws -> YAMLNode? { try YAMLNode.parseDocument(Array(text.utf8)) }

extension YAMLNode {
    /// The scalars in the subtree, in source order.
    fileprivate var scalars: [YAMLScalar] {
        switch content {
        case .scalar(let scalar): [scalar]
        case .sequence(let elements): elements.flatMap(\.scalars)
        case .mapping(let entries): entries.flatMap { $0.key.scalars + $0.value.scalars }
        case .alias: []
        }
    }
}

@Test(arguments: ["\n", "\r\n", "\r"])
func scalarsHaveLineNumbers(lineEnding: String) throws {
    let lines = ["# Comment", "sections:", "  - title: Zoë", "", "    query: 'a b'"]
    let scalars = try #require(try parseDocument(lines.joined(separator: lineEnding))).scalars
    #expect(scalars.map { "\($0.line):\($0.text)" } == ["2:sections", "3:title", "3:Zoë", "5:query", "5:a b"])
}

@Test func scalarRangesAreByteRangesInNonASCIISource() throws {
    let bytes = Array("\u{FEFF}北京: [é😀, &anchor \"b\", c] # é\nd: 'Zoë'".utf8)
    let scalars = try #require(try YAMLNode.parseDocument(bytes)).scalars
    #expect(scalars.map { String(decoding: bytes[$0.range], as: UTF8.self) } == ["北京", "é😀", "b", "c", "d", "Zoë"])
}

@Test(arguments: ["", "\u{FEFF}", "# Comment\n", "---\n", "null"])
func emptyDocumentHasNoRoot(text: String) throws {
    #expect(try parseDocument(text) == nil)
}

@Test func aliasIsNotExpanded() throws {
    #expect(try parseDocument("a: &anchor [b]\nc: *anchor")?.scalars.map(\.text) == ["a", "b", "c"])
}

@Test(arguments: [
    ("a: é😀\nb: [c\n\n", 2), ("a: 1\r\nb: 2\r\nc: \"d", 3), ("a: 1\rb: \u{1}", 2), ("a: 1\n---\nb: 2", 3),
    ("a: 1\nb: " + String(repeating: "[", count: 200) + String(repeating: "]", count: 200), 2),
])
func errorHasLineNumber(text: String, expectedLine: Int) throws {
    let error = try #require(throws: YAMLError.self) { try parseDocument(text) }
    #expect(error.line == expectedLine)
}

@Test(arguments: [[0x80, 0x61], [0x61, 0x3A, 0x20, 0xE5], [0xFF, 0xFE, 0x61, 0x00]] as [[UInt8]])
func invalidUTF8IsRejected(bytes: [UInt8]) {
    #expect(throws: YAMLError.self) { try YAMLNode.parseDocument(bytes) }
}
