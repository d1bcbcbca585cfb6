import FoundationEssentials
import HTTP
import Testing

/// Sends one request to `url` with a new client. `configureRequest` can modify the request first.
func sendRequest(
    _ url: String, trusting certificatePath: String? = nil, _ configureRequest: (inout Request) -> Void = { _ in }
) async throws -> Response {
    let client = try HTTPClient(.init(userAgent: "test", caCertificatePath: certificatePath))
    defer { client.close() }
    var request = try Request(url)
    configureRequest(&request)
    return try await client.send(request)
}

/// Returns the kind of `TransportError` that `send` throws, or nil if `send` succeeds.
func captureErrorKind(of send: () async throws -> Response) async throws -> TransportError.Kind? {
    do {
        _ = try await send()
        return nil
    } catch let error as TransportError {
        return error.kind
    }
}

extension Request {
    init(_ url: String) throws { self.init(url: try #require(URL(string: url)), maxResponseByteCount: 1 << 20) }
}
