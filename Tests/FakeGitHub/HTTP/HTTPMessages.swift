/// A parsed HTTP request. Header names are lowercase.
struct HTTPRequest {
    var method: String
    var target: String
    var headers: [String: String] = [:]
    var body: [UInt8] = []
}

/// An HTTP response. Header names are lowercase.
struct HTTPResponse {
    var status: Int
    var headers: [String: String] = [:]
    var body: [UInt8] = []

    static let notFound: HTTPResponse = .makeError(404, "Not Found")
    static let authenticationRequired: HTTPResponse = .makeError(401, "Requires authentication")
    static let noContent: HTTPResponse = HTTPResponse(status: 204)

    static func makeHTML(_ status: Int, _ markup: String) -> HTTPResponse {
        HTTPResponse(status: status, headers: ["content-type": "text/html"], body: Array("<html>\(markup)</html>".utf8))
    }

    static func makeRedirect(_ status: Int, to location: String) -> HTTPResponse {
        var response = makeError(status, status == 301 ? "Moved Permanently" : "Found")
        response.headers["location"] = location
        return response
    }

    static func makeJSON(status: Int = 200, _ writeBody: (inout JSONWriter) -> Void) -> HTTPResponse {
        var json = JSONWriter()
        writeBody(&json)
        return HTTPResponse(
            status: status, headers: ["content-type": "application/json; charset=utf-8"], body: json.bytes)
    }

    static func makeJSONObject(status: Int = 200, _ writeFields: (inout JSONWriter) -> Void) -> HTTPResponse {
        makeJSON(status: status) { $0.writeObject(writeFields) }
    }

    static func makeError(_ status: Int, _ message: String) -> HTTPResponse {
        makeJSONObject(status: status) {
            $0.writeField("message", message)
            $0.writeField("documentation_url", "https://docs.github.com/rest")
            $0.writeField("status", String(status))
        }
    }

    /// Returns this response with `tag` as its ETag, or a 304 response if the `If-None-Match` header of `request`
    /// matches `tag`.
    func applyingETag(_ tag: String, isWeak: Bool, for request: FakeRequest) -> HTTPResponse {
        let quotedTag = "\"\(tag)\""
        if request.headers["if-none-match"]?.hasSuffix(quotedTag) == true {
            return HTTPResponse(status: 304, headers: ["etag": quotedTag])
        }
        var response = self
        response.headers["etag"] = isWeak ? "W/" + quotedTag : quotedTag
        return response
    }
}

/// A response and the way in which it is sent.
struct ResponseDelivery {
    /// Normal delivery, or a network fault to simulate.
    enum Mode {
        case complete
        case truncatedBody
        case infiniteBody
        case connectionReset
        case noResponse
    }

    var response: HTTPResponse
    var mode: Mode = .complete
}
