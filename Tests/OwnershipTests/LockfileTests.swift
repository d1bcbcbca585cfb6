import Ownership
import Testing

@Test func lockfileIsSortedAndNormalizedWhenSerialized() throws {
    let lockfile = try HandleLockfile(Array("\u{FEFF}# ours\r\nZed\t2 \r\n\r\n@a 1\r\nzed 2".utf8))
    #expect(String(decoding: lockfile.bytes, as: UTF8.self) == "# ours\r\na 1\r\nzed 2\r\n")
}

@Test(arguments: ["a 1\nA 2", "a", "a b", "<<<<<<< HEAD", "a 99999999999999999999"])
func invalidLockfileIsRejected(text: String) {
    #expect(throws: ParseError.self) { try HandleLockfile(Array(text.utf8)) }
}
