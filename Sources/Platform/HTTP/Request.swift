import FoundationEssentials

/// An HTTP GET or POST request.
package struct Request: Sendable {
    package var url: URL
    package var headers: [String: String]
    /// The body of a POST request, or nil for a GET request.
    package var body: String?
    /// The maximum size of the response body after decompression.
    package var maxResponseByteCount: Int
    package var followsRedirects: Bool = false

    package init(url: URL, headers: [String: String] = [:], body: String? = nil, maxResponseByteCount: Int) {
        self.url = url
        self.headers = headers
        self.body = body
        self.maxResponseByteCount = maxResponseByteCount
    }
}
