/// Parses terminal input into keys incrementally, so an escape sequence may be split across reads.
package struct KeyParser: Sendable {
    private static let escapeByte: UInt8 = 0x1B
    private static let pasteEndSequence = Array("\u{1B}[201~".utf8)
    private static let maxPasteByteCount = 4096
    private static let maxSequenceByteCount = 64

    private var pendingBytes: [UInt8] = []
    /// The text of the bracketed paste in progress, or nil outside a paste.
    private var pasteBuffer: [UInt8]?

    package init() {}

    /// Whether the input ends in an incomplete sequence. Only a timeout distinguishes that from a press of Esc.
    package var hasPendingInput: Bool { !pendingBytes.isEmpty && pasteBuffer == nil }

    /// Consumes `bytes` and returns the keys that they complete.
    package mutating func feed(_ bytes: [UInt8]) -> [Key] { bytes.compactMap { consumeByte($0) } }

    /// Resolves pending input after a timeout. A lone ESC becomes `.escape`, and any other input is discarded.
    package mutating func flushPendingInput() -> [Key] {
        guard hasPendingInput else { return [] }
        defer { pendingBytes = [] }
        return pendingBytes == [Self.escapeByte] ? [.escape] : []
    }

    private mutating func consumeByte(_ byte: UInt8) -> Key? {
        if pasteBuffer != nil { return consumePastedByte(byte) }
        if byte == Self.escapeByte {
            defer { pendingBytes = [byte] }
            return pendingBytes == [byte] ? .escape : nil
        }
        if pendingBytes.first != Self.escapeByte && !UTF8.isContinuation(byte) { pendingBytes = [] }
        pendingBytes.append(byte)
        guard isSequenceComplete else { return nil }
        defer { pendingBytes = [] }
        guard pendingBytes[0] == Self.escapeByte else { return parseUnescapedKey() }
        return parseEscapeSequence(String(decoding: pendingBytes.dropFirst(), as: UTF8.self))
    }

    /// Whether `pendingBytes` is a complete UTF-8 character or escape sequence.
    private var isSequenceComplete: Bool {
        guard pendingBytes[0] == Self.escapeByte else {
            // The number of leading 1 bits in a UTF-8 lead byte is the length of the character.
            return pendingBytes.count >= (~pendingBytes[0]).leadingZeroBitCount
        }
        guard "[O".utf8.contains(pendingBytes[1]) else { return true }
        let hasFinalByte = pendingBytes.count > 2 && pendingBytes[pendingBytes.count - 1] >= 0x40
        return hasFinalByte || pendingBytes.count > Self.maxSequenceByteCount
    }

    private func parseUnescapedKey() -> Key? {
        switch pendingBytes[0] {
        case 0x0D, 0x0A: .enter
        case 0x09: .tab
        case 0x7F, 0x08: .backspace
        case ..<0x20: .control(Character(Unicode.Scalar(pendingBytes[0] | 0x60)))
        default: String(validating: pendingBytes, as: UTF8.self)?.first.map(Key.character)
        }
    }

    /// Parses `sequence`, which excludes the leading ESC. Returns nil if it is unrecognized or starts a paste.
    private mutating func parseEscapeSequence(_ sequence: String) -> Key? {
        let parameters = sequence.split { !$0.isNumber }.compactMap { UInt16($0) }.map(Int.init)
        guard sequence.count > 1 else {
            return ["\u{7F}", "\u{8}"].contains(sequence) ? .altBackspace : sequence.first.map(Key.alt)
        }
        if sequence.hasPrefix("[<") {
            return sequence.last == "M" && parameters.count == 3 ? Self.parseMouseEvent(parameters) : nil
        }
        // In xterm's modifier parameter, 2 is Shift, and larger values include Alt or Ctrl.
        let hasWordModifier = (parameters.last ?? 0) > 2
        switch (sequence.last, parameters.first) {
        case ("A", _): return .up
        case ("B", _): return .down
        case ("C", _): return hasWordModifier ? .wordRight : .right
        case ("D", _): return hasWordModifier ? .wordLeft : .left
        case ("~", 3): return .delete
        case ("H", _), ("~", 1), ("~", 7): return .home
        case ("F", _), ("~", 4), ("~", 8): return .end
        case ("Z", _): return .backTab
        case ("~", 5): return .pageUp
        case ("~", 6): return .pageDown
        case ("~", 200): pasteBuffer = []
        default: break
        }
        return nil
    }

    /// Parses the `parameters` of an SGR mouse report: the button code, and the one-based column and row.
    private static func parseMouseEvent(_ parameters: [Int]) -> Key? {
        switch parameters[0] {
        case 0: .click(x: parameters[1] - 1, y: parameters[2] - 1)
        case 64: .wheelUp
        case 65: .wheelDown
        case 66, 68: .left
        case 67, 69: .right
        default: nil
        }
    }

    /// Buffers `byte`, and returns the pasted text once `pasteEndSequence` is complete.
    private mutating func consumePastedByte(_ byte: UInt8) -> Key? {
        pendingBytes.append(byte)
        if pendingBytes.count > Self.pasteEndSequence.count {
            let oldestByte = pendingBytes.removeFirst()
            if pasteBuffer?.count ?? 0 < Self.maxPasteByteCount { pasteBuffer?.append(oldestByte) }
        }
        guard pendingBytes == Self.pasteEndSequence else { return nil }
        let pastedText = String(decoding: pasteBuffer ?? [], as: UTF8.self)
        pendingBytes = []
        pasteBuffer = nil
        return .paste(pastedText)
    }
}
