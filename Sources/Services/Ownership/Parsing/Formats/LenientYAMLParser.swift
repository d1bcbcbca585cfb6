import YAML

/// A YAML and JSON parser that accepts input which libyaml rejects but which is common in ownership files.
///
/// The parser masks the offending bytes one for one, so offsets remain valid in the original file. In the text of a
/// scalar, each non-ASCII byte appears as `~`, which loses nothing because logins are ASCII.
struct LenientYAMLParser {
    private let parser: YAMLParser
    private let syntax: ParseError.Syntax

    /// If `allowsAtSigns` is true, a plain scalar may start with `@`, which YAML reserves.
    init(_ bytes: [UInt8], syntax: ParseError.Syntax, allowsAtSigns: Bool) {
        var maskedBytes = bytes
        for offset in bytes.textStart..<bytes.count {
            let byte = bytes[offset]
            if byte > 0x7E || allowsAtSigns && byte.isEqual(to: "@") {
                maskedBytes[offset] = UInt8(ascii: "~")
            } else if byte.isEqual(to: "\t") {
                maskedBytes[offset] = UInt8(ascii: " ")
            } else if byte.isEqual(to: "\\"), bytes.matches("ud", at: offset + 1) {
                // JSON escapes an emoji as a surrogate pair such as `\ud83d\ude00`, which libyaml rejects.
                maskedBytes[offset + 1] = UInt8(ascii: "/")
            }
        }
        parser = YAMLParser(maskedBytes)
        self.syntax = syntax
    }

    /// Returns the next event, or nil at the end of the input.
    func readEvent() throws(ParseError) -> YAMLParser.Event? {
        do {
            return try parser.readEvent()
        } catch {
            throw ParseError(.invalidSyntax(syntax, detail: error.detail), at: error.position.offset)
        }
    }
}
