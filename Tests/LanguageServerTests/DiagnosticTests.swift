import Model
import TestSupport
import Testing

@testable import LanguageServer

struct DiagnosticTests {
    private let fixture: CacheFixture
    private let client: TestClient

    init() throws {
        fixture = try .makeWithRenamedAccount()
        client = try TestClient(fixture)
    }

    private func requestCodeActions(at range: JSON, only kinds: JSON = .null) throws -> [JSON] {
        let params: JSON = ["textDocument": ["uri": client.uri], "range": range, "context": ["only": kinds]]
        return try client.sendRequest("textDocument/codeAction", params).result.elements
    }

    @Test func renamedLoginGetsDiagnosticAndQuickFixInUTF16Columns() throws {
        try client.openDocument("CODEOWNERS", "# owners\r/é😀 @mona @hana @unknown\r\n")
        let expectedDiagnostic: JSON = [
            "range": .range(1, 11..<16), "severity": 2, "code": "renamed", "source": "ghcache",
            "message": "@hana was renamed to @hana-dev",
        ]
        #expect(try client.collectDiagnostics(after: .zero) == [[expectedDiagnostic]])
        let expectedChanges: JSON = .object([
            client.uri.stringValue: [["range": .range(1, 12..<16), "newText": "hana-dev"]]
        ])
        #expect(try requestCodeActions(at: .range(1, 13..<13)).map(\.edit.changes) == [expectedChanges])
        #expect(try requestCodeActions(at: .range(1, 5..<10)).isEmpty)
        #expect(try requestCodeActions(at: .range(1, 13..<13), only: ["refactor"]).isEmpty)
    }

    @Test func reassignedLoginGetsDiagnosticWithoutQuickFix() throws {
        try fixture.addAccounts([.makeSample(99, "hana")], to: "org:acme", at: .sample + .seconds(120))
        try client.openDocument("notes.md", "@hana")
        #expect(try client.collectDiagnostics().joined().map(\.code) == ["reassigned"])
        #expect(try requestCodeActions(at: .range(0, 0..<5)).isEmpty)
    }

    @Test func syncRepublishesOnlyChangedDiagnostics() throws {
        try client.openDocument("notes.md", "@mona")
        #expect(try client.collectDiagnostics() == [[]])
        try fixture.addAccounts([.makeSample(50, "newcomer")], to: "org:acme")
        #expect(try client.collectDiagnostics() == [])
        try fixture.renameAccount(.mona, to: "lisa")
        #expect(try client.collectDiagnostics().joined().map(\.message) == ["@mona was renamed to @lisa"])
        #expect(client.session.workspace.nextScheduledDocument == nil)
    }

    @Test func diagnosticsAreDebounced() throws {
        try client.openDocument("notes.md", "@han")
        #expect(try client.collectDiagnostics() == [[]])
        try client.changeDocument(.range(0, 4..<4), to: "a")
        #expect(try client.collectDiagnostics(after: .milliseconds(100)) == [])
        try client.changeDocument(.range(0, 5..<5), to: "-dev")
        #expect(try client.collectDiagnostics() == [[]])
    }

    @Test func editDuringJobIsHandledAndDiscardsJobOutput() throws {
        try client.openDocument("notes.md", "@hana")
        let job = try #require(client.session.dequeueDiagnosticsJob(at: client.now))
        try client.changeDocument(.null, to: "@mon")
        #expect(try client.sendRequest("completion", at: 0, 4).result.items.elements.map(\.label) == ["@mona"])
        client.session.finishDiagnosticsJob(job.run(at: .sample))
        #expect(try client.drainMessages() == [])
        #expect(try client.collectDiagnostics() == [[]])
    }

    @Test func ownersFileResolvesAliasesAndReportsSyntaxErrors() throws {
        try fixture.directory.write("aliases:\n  hana: [mona]\n".utf8, to: "OWNERS_ALIASES")
        try client.openDocument(fixture.directory["my%20tool/OWNERS"], "approvers:\n- hana\n- two words\n")
        #expect(try client.collectDiagnostics().joined().map(\.message) == ["'two words' is not a login."])
    }

    @Test func diagnosticCountIsLimited() throws {
        try client.openDocument("notes.md", String(repeating: "@hana\n", count: 1500))
        let diagnostics = Array(try client.collectDiagnostics().joined())
        #expect(diagnostics.count == 1001)
        #expect(diagnostics.last?.message.stringValue.contains("ghcache check") == true)
    }

    @Test func closingDocumentClearsDiagnostics() throws {
        try client.openDocument("notes.md", "@hana")
        let messages = try client.sendNotification("textDocument/didClose", ["textDocument": ["uri": client.uri]])
        #expect(messages.map(\.params.diagnostics) == [[]])
        #expect(try client.collectDiagnostics() == [])
    }
}
