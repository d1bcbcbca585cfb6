import CCurl
import FoundationEssentials

/// The libcurl easy handle and partial response of one request.
/// After the transfer is enqueued, only the client's event loop accesses it.
final class Transfer: @unchecked Sendable {
    private static let maxHeaderCount = 200

    let easyHandle: UnsafeMutableRawPointer
    var continuation: CheckedContinuation<Response, any Error>?
    private let curl: LazyCurl
    private let maxResponseByteCount: Int
    private var headerList: UnsafeMutablePointer<curl_slist>?
    private var response = Response()

    init(_ request: Request, configuration: HTTPClient.Configuration, curl: LazyCurl) throws {
        guard let easyHandle = curl.easy_init() else {
            throw TransportError(kind: .interrupted, reason: "out of memory")
        }
        self.easyHandle = easyHandle
        self.curl = curl
        maxResponseByteCount = request.maxResponseByteCount
        for (name, value) in request.headers { headerList = curl.slist_append(headerList, "\(name): \(value)") }
        setOptions(for: request, configuration: configuration)
        installCallbacks()
    }

    deinit {
        curl.easy_cleanup(easyHandle)
        curl.slist_free_all(headerList)
    }

    /// Converts the completion `code` of the transfer to a response or a `TransportError`.
    func makeResult(for code: CURLcode) -> Result<Response, any Error> {
        let reason = String(cString: curl.easy_strerror(code))
        switch code {
        case CURLE_OK:
            response.statusCode = lazy_curl_get_long(easyHandle, CURLINFO_RESPONSE_CODE)
            return .success(response)
        case CURLE_WRITE_ERROR:
            let reason =
                response.headers.count > Self.maxHeaderCount
                ? "the response has more than \(Self.maxHeaderCount) headers"
                : "the response exceeds \(maxResponseByteCount >> 20) MB"
            return .failure(TransportError(kind: .responseTooLarge, reason: reason))
        case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
            return .failure(TransportError(kind: .untrustedCertificate, reason: reason))
        default:
            let tunnelStatusCode = lazy_curl_get_long(easyHandle, CURLINFO_HTTP_CONNECTCODE)
            if tunnelStatusCode >= 300 {
                let cause = tunnelStatusCode == 407 ? "requires authentication" : "refused the connection"
                let reason = "the proxy \(cause) (HTTP \(tunnelStatusCode))"
                return .failure(TransportError(kind: .unreachable, reason: reason))
            }
            let wasRequestSent = lazy_curl_get_long(easyHandle, CURLINFO_REQUEST_SIZE) > 0
            return .failure(TransportError(kind: wasRequestSent ? .interrupted : .unreachable, reason: reason))
        }
    }

    private func setOptions(for request: Request, configuration: HTTPClient.Configuration) {
        let stringOptions: [(CURLoption, String?)] = [
            (CURLOPT_URL, request.url.absoluteString), (CURLOPT_USERAGENT, configuration.userAgent),
            (CURLOPT_PROTOCOLS_STR, "http,https"), (CURLOPT_REDIR_PROTOCOLS_STR, "http,https"),
            (CURLOPT_ACCEPT_ENCODING, "gzip"), (CURLOPT_COPYPOSTFIELDS, request.body),
            (CURLOPT_CAINFO, configuration.caCertificatePath), (CURLOPT_NOPROXY, request.url.isLoopback ? "*" : nil),
        ]
        for (option, value) in stringOptions {
            if let value { lazy_curl_set_string(easyHandle, option, value) }
        }
        let integerOptions: [(CURLoption, Int)] = [
            (CURLOPT_NOSIGNAL, 1), (CURLOPT_CONNECTTIMEOUT, 10), (CURLOPT_TIMEOUT, configuration.timeoutSeconds),
            (CURLOPT_LOW_SPEED_LIMIT, 1), (CURLOPT_LOW_SPEED_TIME, 15), (CURLOPT_MAXREDIRS, 5),
            (CURLOPT_FOLLOWLOCATION, request.followsRedirects ? 1 : 0),
            // Wait for the first connection to negotiate HTTP/2 instead of opening a connection for each request.
            (CURLOPT_PIPEWAIT, request.url.scheme == "https" ? 1 : 0),
        ]
        for (option, value) in integerOptions { lazy_curl_set_long(easyHandle, option, value) }
        lazy_curl_set_pointer(easyHandle, CURLOPT_HTTPHEADER, headerList)
    }

    private func installCallbacks() {
        lazy_curl_set_pointer(easyHandle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
        lazy_curl_set_pointer(easyHandle, CURLOPT_HEADERDATA, Unmanaged.passUnretained(self).toOpaque())
        lazy_curl_set_callback(easyHandle, CURLOPT_WRITEFUNCTION) { bytes, _, byteCount, context in
            Transfer.forwardCallback(bytes, byteCount: byteCount, context: context) { $0.appendBody($1) }
        }
        lazy_curl_set_callback(easyHandle, CURLOPT_HEADERFUNCTION) { bytes, _, byteCount, context in
            Transfer.forwardCallback(bytes, byteCount: byteCount, context: context) { $0.parseHeaderLine($1) }
        }
    }

    /// Passes the data of a libcurl callback to `handler`, along with the transfer that `context` points to.
    /// Returns `byteCount` if `handler` succeeds, or 0, which makes libcurl abort the transfer.
    private static func forwardCallback(
        _ bytes: UnsafeMutablePointer<CChar>?, byteCount: Int, context: UnsafeMutableRawPointer?,
        handler: (Transfer, UnsafeRawBufferPointer) -> Bool
    ) -> Int {
        guard let context else { return 0 }
        let transfer = Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue()
        return handler(transfer, UnsafeRawBufferPointer(start: bytes, count: byteCount)) ? byteCount : 0
    }

    /// Returns false if the body now exceeds `maxResponseByteCount`.
    private func appendBody(_ bytes: UnsafeRawBufferPointer) -> Bool {
        response.body.append(contentsOf: bytes.bindMemory(to: UInt8.self))
        return response.body.count <= maxResponseByteCount
    }

    /// Returns false if the response now has more than `maxHeaderCount` headers.
    private func parseHeaderLine(_ line: UnsafeRawBufferPointer) -> Bool {
        // A status line starts a new response. Earlier headers came from a redirect or a proxy's CONNECT response.
        if line.starts(with: "HTTP/".utf8) { response.headers = [:] }
        guard let colonIndex = line.firstIndex(of: UInt8(ascii: ":")) else { return true }
        let name = String(decoding: line[..<colonIndex], as: UTF8.self).lowercased()
        let valueBytes = line[(colonIndex + 1)...].drop { $0 <= 0x20 }.prefix { $0 != 0x0D && $0 != 0x0A }
        response.headers[name] = String(decoding: valueBytes, as: UTF8.self)
        return response.headers.count <= Self.maxHeaderCount
    }
}
