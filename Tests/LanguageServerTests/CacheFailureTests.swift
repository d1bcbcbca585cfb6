import Model
import TestSupport
import Testing

@testable import LanguageServer

/// Tests diagnostics when the cache query fails.
struct CacheFailureTests {
    private let fixture: CacheFixture
    private let client: TestClient

    init() throws {
        fixture = try .makeWithRenamedAccount()
        client = try TestClient(fixture)
        try client.openDocument("notes.md", "@hana")
        _ = try client.collectDiagnostics()
    }

    /// Edits the document, runs a diagnostics job whose query fails, and returns the methods that the server sends.
    private func runFailingJob() throws -> [JSON] {
        try client.changeDocument(.range(0, 5..<5), to: " ")
        let document = try client.session.workspace.requireDocument(uri: client.uri.stringValue)
        document.beginDiagnosticsJob()
        client.session.finishDiagnosticsJob(
            DiagnosticsJob(document, cachePath: fixture.directory["missing.db"]).run(at: .sample))
        return try client.drainMessages().map(\.method)
    }

    @Test func failedQueryShowsMessageAndKeepsDiagnostics() throws {
        #expect(try runFailingJob() == ["window/showMessage"])
    }

    @Test func repeatedFailureIsReportedOnceEvenIfOtherQueriesSucceed() throws {
        _ = try runFailingJob()
        try #require(try client.sendRequest("hover", at: 0, 1).result != .null)
        #expect(try runFailingJob() == [])
    }

    @Test func failureAfterRecoveryIsReportedAgain() throws {
        _ = try runFailingJob()
        try client.changeDocument(.null, to: "@hana")
        #expect(try client.collectDiagnostics().joined().map(\.code) == ["renamed"])
        #expect(try runFailingJob() == ["window/showMessage"])
    }

    @Test func syntaxErrorsArePublishedWithoutCache() throws {
        let client = try TestClient(cachePath: fixture.directory["missing.db"])
        try client.openDocument("OWNERS", "approvers:\n- two words\n")
        #expect(try client.collectDiagnostics().joined().map(\.severity) == [1])
    }
}
