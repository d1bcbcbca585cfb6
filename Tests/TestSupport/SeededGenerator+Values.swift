import FakeGitHub
import FoundationEssentials

/// Returns `defaultCount` multiplied by `GHCACHE_TEST_EFFORT`. A value of 25 makes every seeded test run 25 times as
/// many cases.
package func scaleIterationCount(_ defaultCount: Int) -> Int {
    defaultCount * (ProcessInfo.processInfo.environment["GHCACHE_TEST_EFFORT"].flatMap { Int($0) } ?? 1)
}

extension SeededGenerator {
    /// Text that is difficult to handle and that occurs in profiles or in keyboard input.
    private static let edgeCaseFragments = [
        "a", "Zoë", "e\u{301}", " ", "  ", "\t", "\r\n", "\0", "\u{1B}[31m", "\u{9B}2J", "\u{202E}", "\u{7}", "北京",
        "서울",
        "ليلى", "हिन्दी", "👩🏽‍💻", "🇧🇷", "❤️", "1️⃣", "\u{200D}", "\u{301}", "\u{FEFF}", "c++", "#", "\"", "'", "\\", "=1+1", "@",
        ",",
        ";", "<b>", "-", ":", "*", "%", "..", "/", "averyveryverylongwordwithnoplacetobreakit", "İß", "\u{FDFA}",
    ]

    package mutating func nextInteger(in range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }

    package mutating func nextBool(percentTrue: Int) -> Bool { nextInteger(in: 0...99) < percentTrue }

    /// Returns a random element. `elements` must not be empty.
    package mutating func pickElement<Element>(from elements: [Element]) -> Element {
        elements[nextInteger(in: 0...elements.count - 1)]
    }

    /// Returns a concatenation of random fragments: about 80% from `fragments`, if any are given, and the others from
    /// `edgeCaseFragments`.
    package mutating func nextText(from fragments: [String] = [], maxFragmentCount: Int = 12) -> String {
        (0..<nextInteger(in: 0...maxFragmentCount)).map { _ in
            pickElement(from: !fragments.isEmpty && nextBool(percentTrue: 80) ? fragments : Self.edgeCaseFragments)
        }.joined()
    }

    /// Returns `bytes` after a few random mutations, each of which replaces a byte, removes a byte or truncates the
    /// data.
    package mutating func corruptBytes(_ bytes: [UInt8]) -> [UInt8] {
        var bytes = bytes
        for _ in 0...nextInteger(in: 0...4) where !bytes.isEmpty {
            // Half of the mutations target the header, where a wrong byte has the greatest effect.
            let index = nextInteger(in: 0...(nextBool(percentTrue: 50) ? min(bytes.count - 1, 200) : bytes.count - 1))
            switch nextInteger(in: 0...9) {
            case 0: bytes.removeLast(bytes.count - index)
            case 1: bytes.remove(at: index)
            default: bytes[index] = nextBool(percentTrue: 30) ? 0xFF : UInt8(nextInteger(in: 0...255))
            }
        }
        return bytes
    }
}
