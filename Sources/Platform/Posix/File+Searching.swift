import Glibc

extension File {
    /// Returns whether the rest of the file contains the non-empty `text`. Reading stops at the first occurrence.
    package func containsText(_ text: String) throws -> Bool {
        let pattern = Array(text.utf8)
        var overlap: ArraySlice<UInt8> = []
        while true {
            let chunk = try readAvailableBytes()
            if chunk.isEmpty { return false }
            let window = overlap + chunk
            if window.withUnsafeBytes({ Self.containsPattern(pattern, in: $0) }) { return true }
            overlap = window.suffix(pattern.count)
        }
    }

    private static func containsPattern(_ pattern: [UInt8], in buffer: UnsafeRawBufferPointer) -> Bool {
        guard var start = buffer.baseAddress, let firstByte = pattern.first else { return false }
        let end = start + buffer.count
        while let match = UnsafeRawPointer(memchr(start, Int32(firstByte), end - start)) {
            if end - match >= pattern.count, memcmp(match, pattern, pattern.count) == 0 { return true }
            start = match + 1
        }
        return false
    }
}
