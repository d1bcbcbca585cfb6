import Text

/// A single-line text editor with readline key bindings.
package struct LineEditor: Equatable, Sendable {
    package private(set) var textBeforeCursor: String
    /// The remaining text, starting with the character under the cursor.
    package private(set) var textAfterCursor: String = ""
    /// The most recently cut text, which Ctrl-Y inserts.
    private var killBuffer = ""
    private let maxByteCount: Int

    /// Creates an editor with the cursor after `text`. Input beyond `maxByteCount` bytes of UTF-8 is ignored.
    package init(_ text: String, maxByteCount: Int) {
        textBeforeCursor = text
        self.maxByteCount = maxByteCount
    }

    package var text: String { textBeforeCursor + textAfterCursor }

    /// Applies the editing command for `key`. Returns false if `key` has no binding.
    package mutating func handleKey(_ key: Key) -> Bool {
        switch key {
        case .character(let character): insertText(String(character))
        case .paste(let pastedText): insertText(pastedText.sanitizedForTerminal)
        case .control("y"): insertText(killBuffer)
        case .left, .control("b"): moveCursorLeft(by: 1)
        case .wordLeft, .alt("b"): moveCursorLeft(by: distanceToPreviousWordStart)
        case .home, .control("a"): moveCursorLeft(by: textBeforeCursor.count)
        case .right, .control("f"): moveCursorRight(by: 1)
        case .wordRight, .alt("f"): moveCursorRight(by: distanceToNextWordEnd)
        case .end, .control("e"): moveCursorRight(by: textAfterCursor.count)
        case .backspace: _ = textBeforeCursor.popLast()
        case .delete, .control("d"): _ = textAfterCursor.popPrefix(1)
        case .control("w"):
            let characterCount = Self.countThroughFirstWord(in: textBeforeCursor.reversed()) { !$0.isWhitespace }
            killBuffer = textBeforeCursor.popSuffix(characterCount)
        case .altBackspace: killBuffer = textBeforeCursor.popSuffix(distanceToPreviousWordStart)
        case .alt("d"): killBuffer = textAfterCursor.popPrefix(distanceToNextWordEnd)
        case .control("u"): killBuffer = textBeforeCursor.popSuffix(textBeforeCursor.count)
        case .control("k"): killBuffer = textAfterCursor.popPrefix(textAfterCursor.count)
        default: return false
        }
        return true
    }

    /// Returns the text around the cursor that fits in `maxWidth` cells, with the cursor in reverse video.
    package func renderLine(maxWidth: Int) -> Line {
        let cursorText = textAfterCursor.first.map(String.init) ?? " "
        var remainingWidth = maxWidth - cursorText.displayWidth
        let reversedVisibleText = textBeforeCursor.reversed().prefix { character in
            remainingWidth -= character.displayWidth
            return remainingWidth >= 0
        }
        return [
            Span(String(reversedVisibleText.reversed())), Span(cursorText, Style(attributes: .reverse)),
            Span(String(textAfterCursor.dropFirst())),
        ].truncated(to: maxWidth)
    }

    private var distanceToPreviousWordStart: Int { Self.countThroughFirstWord(in: textBeforeCursor.reversed()) }
    private var distanceToNextWordEnd: Int { Self.countThroughFirstWord(in: textAfterCursor) }

    private mutating func moveCursorLeft(by characterCount: Int) {
        textAfterCursor = textBeforeCursor.popSuffix(characterCount) + textAfterCursor
    }

    private mutating func moveCursorRight(by characterCount: Int) {
        textBeforeCursor += textAfterCursor.popPrefix(characterCount)
    }

    private mutating func insertText(_ newText: String) {
        var remainingByteCount = maxByteCount - textBeforeCursor.utf8.count - textAfterCursor.utf8.count
        textBeforeCursor += newText.prefix { character in
            remainingByteCount -= character.utf8.count
            return remainingByteCount >= 0
        }
    }

    /// Returns the number of characters from the start of `characters` to the end of its first word.
    private static func countThroughFirstWord(
        in characters: some Collection<Character>,
        isWordCharacter: (Character) -> Bool = { $0.isLetter || $0.isNumber }
    ) -> Int {
        characters.count - characters.drop { !isWordCharacter($0) }.drop(while: isWordCharacter).count
    }
}

extension String {
    /// Removes and returns up to `maxLength` characters from the start.
    fileprivate mutating func popPrefix(_ maxLength: Int) -> String {
        defer { self = String(dropFirst(maxLength)) }
        return String(prefix(maxLength))
    }

    /// Removes and returns up to `maxLength` characters from the end.
    fileprivate mutating func popSuffix(_ maxLength: Int) -> String {
        defer { self = String(dropLast(maxLength)) }
        return String(suffix(maxLength))
    }
}
