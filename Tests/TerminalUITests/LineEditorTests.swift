import FakeGitHub
import TerminalUI
import TestSupport
import Testing

/// Key sequences and the expected text, in which `|` marks the cursor.
private let editingCases: [([Key], String)] = [
    ([.left, .control("b")], "in:org:acme josé g|ar"), ([.home, .control("f"), .right], "in|:org:acme josé gar"),
    ([.alt("b"), .wordLeft], "in:org:acme |josé gar"),
    ([.control("a"), .alt("f"), .wordRight], "in:org|:acme josé gar"),
    ([.control("w"), .control("w")], "in:org:acme |"), ([.control("w"), .control("w"), .altBackspace], "in:org:|"),
    ([.alt("b"), .control("u")], "|gar"), ([.alt("b"), .control("k")], "in:org:acme josé |"),
    ([.home, .delete, .control("d"), .alt("d")], "|:acme josé gar"), ([.delete, .backspace], "in:org:acme josé ga|"),
    ([.control("w"), .home, .control("y"), .control("e")], "garin:org:acme josé |"),
    ([.home, .backspace, .paste("a\r\nb")], "a b|in:org:acme josé gar"),
]

@Test(arguments: editingCases)
func keysFollowReadlineBindings(keys: [Key], expected: String) {
    var editor = LineEditor("in:org:acme josé gar", maxByteCount: 100)
    for key in keys { _ = editor.handleKey(key) }
    #expect(editor.textBeforeCursor + "|" + editor.textAfterCursor == expected)
}

@Test func randomEditsKeepTheCursorVisibleAndTheTextWithinLimits() {
    var random = SeededGenerator(seed: 5)
    var editor = LineEditor("", maxByteCount: 60)
    for _ in 0..<scaleIterationCount(2000) {
        _ = editor.handleKey(
            random.nextBool(percentTrue: 30)
                ? .paste(random.nextText(maxFragmentCount: 4)) : random.pickElement(from: editingCases.flatMap(\.0)))
        let width = random.nextInteger(in: 4...40)
        let line = editor.renderLine(maxWidth: width)
        #expect(editor.text.utf8.count <= 60)
        #expect(line.displayWidth <= width)
        #expect(line.contains { $0.style.attributes == .reverse })
    }
}
