import Text

/// Splits a byte stream into message bodies according to their `Content-Length` headers.
struct FrameReader {
    enum Frame: Equatable {
        case body([UInt8])
        /// A body that exceeded the size limit and was discarded.
        case oversized
    }

    private enum State: Equatable {
        case betweenMessages
        case header(contentLength: Int?)
        case body(contentLength: Int)
        case oversizedBody(contentLength: Int, remainingByteCount: Int)
    }

    private let maxBodyBytes: Int
    private var state: State = .betweenMessages
    private var buffer: [UInt8] = []
    /// The offset in `buffer` of the first byte that has not been consumed.
    private var readOffset: Int = 0

    init(maxBodyBytes: Int = Limits.maxMessageBytes) { self.maxBodyBytes = maxBodyBytes }

    private var unreadBytes: ArraySlice<UInt8> { buffer[readOffset...] }

    mutating func append(_ bytes: [UInt8]) {
        buffer.removeFirst(readOffset)
        readOffset = 0
        buffer += bytes
    }

    /// Returns the next frame, or nil if it needs more input.
    mutating func readFrame() throws(FramingError) -> Frame? {
        while true {
            switch state {
            case .betweenMessages:
                guard let line = try readHeaderLine() else { return nil }
                // Some clients send a line break after each body.
                if !line.isEmpty { state = .header(contentLength: try Self.parseContentLength(in: line)) }
            case .header(let contentLength):
                guard let line = try readHeaderLine() else { return nil }
                if line.isEmpty {
                    try beginBody(contentLength: contentLength)
                } else {
                    state = .header(contentLength: try Self.parseContentLength(in: line) ?? contentLength)
                }
            case .body(let contentLength):
                guard unreadBytes.count >= contentLength else { return nil }
                let body = Array(unreadBytes.prefix(contentLength))
                readOffset += contentLength
                state = .betweenMessages
                return .body(body)
            case .oversizedBody(let contentLength, let remainingByteCount):
                let skippedByteCount = min(remainingByteCount, unreadBytes.count)
                readOffset += skippedByteCount
                guard skippedByteCount == remainingByteCount else {
                    state = .oversizedBody(
                        contentLength: contentLength, remainingByteCount: remainingByteCount - skippedByteCount)
                    return nil
                }
                state = .betweenMessages
                return .oversized
            }
        }
    }

    /// Throws if the input ended inside a message. Call this method after `readFrame()` has returned nil.
    func validateEndOfInput() throws(FramingError) {
        switch state {
        case .betweenMessages where unreadBytes.isEmpty: return
        case .betweenMessages, .header: throw .truncatedHeader
        case .body(let contentLength):
            throw .truncatedBody(contentLength: contentLength, missingByteCount: contentLength - unreadBytes.count)
        case .oversizedBody(let contentLength, let remainingByteCount):
            throw .truncatedBody(contentLength: contentLength, missingByteCount: remainingByteCount)
        }
    }

    /// Returns the next line without surrounding whitespace, or nil if its line feed has not arrived.
    private mutating func readHeaderLine() throws(FramingError) -> String? {
        let lineFeedOffset = unreadBytes.firstIndex(of: UInt8(ascii: "\n"))
        var line = unreadBytes[..<(lineFeedOffset ?? buffer.count)]
        if line.last == UInt8(ascii: "\r") { line.removeLast() }
        guard line.count <= Limits.maxHeaderLineBytes else {
            throw .headerLineTooLong(maxByteCount: Limits.maxHeaderLineBytes)
        }
        guard let lineFeedOffset else { return nil }
        readOffset = lineFeedOffset + 1
        return String(decoding: line, as: UTF8.self).trimmed
    }

    private mutating func beginBody(contentLength: Int?) throws(FramingError) {
        guard let contentLength else { throw .missingContentLength }
        state =
            contentLength > maxBodyBytes
            ? .oversizedBody(contentLength: contentLength, remainingByteCount: contentLength)
            : .body(contentLength: contentLength)
    }

    /// Returns nil if `line` is a valid header field other than `Content-Length`.
    private static func parseContentLength(in line: String) throws(FramingError) -> Int? {
        let name = line.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        guard !name.isEmpty, line[name.endIndex...].first == ":" else { throw .invalidHeaderLine(line: line) }
        guard name.lowercased() == "content-length" else { return nil }
        let value = String(line[name.endIndex...].dropFirst()).trimmed
        guard let contentLength = Int(value), contentLength >= 0 else { throw .invalidContentLength(value: value) }
        return contentLength
    }
}
