import Testing
import Text

@Suite struct MarkdownTests {
    @Test(arguments: [
        ("*a* `b` ~c~ $d$", #"\*a\* \`b\` \~c\~ \$d\$"#), ("![a](b)", #"!\[a\](b)"#), ("<b>", #"\<b>"#),
        ("_a_", #"\_a\_"#), ("a__b", #"a\_\_b"#), ("&amp;", #"\&amp;"#), (#"a\"#, #"a\\"#),
    ])
    func inlineSyntaxIsEscaped(text: String, expected: String) {
        #expect(text.escapedForMarkdown == expected)
    }

    @Test(arguments: [
        ("# a", "\\# a"), ("> a", #"\> a"#), ("- a", #"\- a"#), ("+ a", #"\+ a"#), ("===", #"\==="#),
        ("12. a", #"12\. a"#), ("1) a", #"1\) a"#), ("    # a", "\\# a"),
    ])
    func leadingBlockSyntaxIsEscaped(text: String, expected: String) {
        #expect(text.escapedForMarkdown == expected)
    }

    @Test(arguments: [("a|b", #"a\|b"#), (#"a\|b"#, #"a\\\|b"#), ("a\r\n\r\nb", "a b")])
    func textCannotEndATableCell(text: String, expected: String) {
        #expect(text.escapedForMarkdown == expected)
    }

    @Test(arguments: ["", "snake_case", "R&D", "a-b + c = d > e", "C# (v1.2)", "Zoë 北京"])
    func harmlessPunctuationIsNotEscaped(text: String) {
        #expect(text.escapedForMarkdown == text)
    }
}
