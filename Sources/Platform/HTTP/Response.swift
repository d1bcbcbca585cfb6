/// An HTTP response with its complete body.
package struct Response: Sendable {
    package var statusCode: Int
    /// The header values, keyed by lowercase name.
    package var headers: [String: String]
    package var body: [UInt8]

    package init(statusCode: Int = 0, headers: [String: String] = [:], body: [UInt8] = []) {
        self.statusCode = statusCode
        self.headers = headers
        self.body = body
    }

    /// The `ETag` header, or nil if it is missing or unsafe to send in a request header.
    package var etag: String? {
        guard let value = headers["etag"], value.utf8.count < 256 else { return nil }
        return value.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? value : nil
    }
}
