extension String {
    /// Visits the space-separated tokens. The text is split by byte, because a token that is a single combining mark
    /// would form one `Character` with the preceding space.
    func forEachToken(_ visit: (String) -> Void) {
        var text = self
        text.withUTF8 { bytes in
            var start = 0
            for end in 0...bytes.count where end == bytes.count || bytes[end] == UInt8(ascii: " ") {
                if start < end {
                    visit(String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<end]), as: UTF8.self))
                }
                start = end + 1
            }
        }
    }

    var tokens: [String] {
        var tokens: [String] = []
        forEachToken { tokens.append($0) }
        return tokens
    }
}
