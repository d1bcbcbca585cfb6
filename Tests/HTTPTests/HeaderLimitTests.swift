import FakeGitHub
import HTTP
import Testing

@Test func tooManyHeadersAreNotReportedAsTheSizeLimit() async throws {
    let server = try FakeGitHub()
    defer { server.stop() }
    let headers = Dictionary(uniqueKeysWithValues: (0...200).map { ("x-header-\($0)", "value") })
    server.setInterceptor { _ in .respond(status: 200, headers: headers) }
    let error = await #expect(throws: TransportError.self) { try await sendRequest(server.url) }
    #expect(error?.reason == "the response has more than 200 headers")
}
