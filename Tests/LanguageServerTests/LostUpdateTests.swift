import TestSupport
import Testing

@testable import LanguageServer

/// Tests that the server computes no edits from text that a lost `didOpen` or `didChange` may have made stale.
struct LostUpdateTests {
    private static let validParams: String = """
        "params":{"textDocument":{"uri":"file:///project/notes.md"},"contentChanges":[{"text":"x"}]}
        """

    private static let lostUpdates: [String] = [
        #"{"method":"textDocument/didChange",\#(validParams)"#,
        #"{"method":"textDocument/didChange",\#(validParams)}"# + String(repeating: " ", count: 1000),
        #"[{"method":"textDocument/didChange",\#(validParams)}]"#,
        #"{"id":7,"method":"textDocument/didChange",\#(validParams)}"#,
        #"{"id":[],"method":"textDocument/didChange",\#(validParams)}"#,
        #"{"method":"textDocument/didChange","params":{}}"#,
        #"{"method":"textDocument/didOpen",\#(validParams)}"#,
    ]

    private let fixture: CacheFixture
    private let client: TestClient

    init() throws {
        fixture = try .makeWithRenamedAccount()
        client = try TestClient(cachePath: fixture.cache.path, maxMessageBytes: 1000)
        try client.openDocument("other.md", "@hana")
        try client.openDocument("notes.md", "@hana")
    }

    @Test(arguments: lostUpdates)
    func lostUpdateDisablesEdits(body: String) throws {
        let messages = try client.sendBytes(makeFrame(Array(body.utf8)))
        #expect(messages.suffix(2).map(\.method) == ["textDocument/publishDiagnostics", "window/showMessage"])
        #expect(try client.sendRequest("completion", at: 0, 3).error.code == -32803)
        let params: JSON = ["textDocument": ["uri": client.uri], "range": .range(0, 0..<5)]
        #expect(try client.sendRequest("textDocument/codeAction", params).error.code == -32803)
    }

    @Test func invalidJSONInvalidatesAllDocumentsAndNotifiesOnce() throws {
        let messages = try client.sendBytes(makeFrame(Array("{".utf8)))
        #expect(messages.count { $0.method == "textDocument/publishDiagnostics" } == 2)
        #expect(messages.count { $0.method == "window/showMessage" } == 1)
        #expect(try client.sendBytes(makeFrame(Array("{".utf8))).map(\.error.code) == [-32700])
    }

    @Test func invalidChangeWithURIInvalidatesOnlyThatDocument() throws {
        try client.changeDocument("not a range", to: "x")
        #expect(try client.collectDiagnostics().joined().map(\.code) == ["renamed"])
    }

    @Test func reopeningRestoresDocument() throws {
        _ = try client.sendBytes(makeFrame(Array("{".utf8)))
        #expect(try client.requestCompletionTexts("@mon", in: "notes.md") == ["@mona"])
    }
}
