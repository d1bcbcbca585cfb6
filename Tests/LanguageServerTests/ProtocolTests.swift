import FakeGitHub
import Model
import Store
import TestSupport
import Testing

@testable import LanguageServer

struct ProtocolTests {
    private let fixture: CacheFixture

    init() throws { fixture = try .makeWithRenamedAccount() }

    @Test func requestsAreHandledOnlyBetweenInitializeAndShutdown() throws {
        let client = try TestClient(cachePath: fixture.cache.path, shouldInitialize: false)
        #expect(try client.openDocument("notes.md", "@mona") == [])
        #expect(try client.sendRequest("hover", at: 0, 1).error.code == -32002)
        #expect(try client.sendRequest("initialize", [:]).result.serverInfo.name == "ghcache")
        #expect(try client.sendRequest("initialize", [:]).error.code == -32600)
        #expect(try client.sendRequest("hover", at: 0, 1).error.code == -32602)
        #expect(try client.sendRequest("shutdown") == ["jsonrpc": "2.0", "id": 5, "result": .null])
        #expect(try client.sendRequest("hover", at: 0, 1).error.code == -32600)
        try client.sendNotification("exit", .null)
        #expect(client.session.hasReceivedExit)
        #expect(client.session.isShutDown)
    }

    @Test(arguments: [
        ("{", JSON.null, -32700), ("", .null, -32700), (String(repeating: "[", count: 100_000), .null, -32700),
        ("[]", .null, -32600), ("7", .null, -32600), (#"{"id":0}"#, 0, -32600),
        (#"{"id":[],"method":"shutdown"}"#, .null, -32600), (#"{"id":1e400,"method":"shutdown"}"#, .null, -32600),
        (#"{"id":"é","method":"no/such"}"#, "é", -32601), (#"{"id":"7","method":"textDocument/hover"}"#, "7", -32602),
    ])
    func invalidMessageGetsErrorAndSessionContinues(body: String, expectedID: JSON, expectedCode: Int) throws {
        let client = try TestClient(fixture)
        let responses = try client.sendBytes(makeFrame(Array(body.utf8)))
        #expect(responses.map(\.id) == [expectedID])
        #expect(responses.map(\.error.code) == [.number(expectedCode)])
        #expect(try client.requestCompletionTexts("@mon") == ["@mona"])
    }

    @Test func unknownNotificationsAndResponsesAreIgnored() throws {
        let client = try TestClient(fixture)
        #expect(try client.sendNotification("$/cancelRequest", ["id": 1]) == [])
        #expect(try client.sendBytes(makeFrame(Array(#"{"id":1,"result":null}"#.utf8))) == [])
    }

    @Test func outOfBoundsPositionGetsInvalidParamsError() throws {
        let client = try TestClient(fixture)
        try client.openDocument("notes.md", "@mona\n")
        for (line, character) in [(2, 0), (-1, 0), (0, -1), (.max, .max)] {
            #expect(try client.sendRequest("hover", at: line, character).error.code == -32602)
            #expect(try client.sendRequest("completion", at: line, character).error.code == -32602)
        }
    }

    @Test func columnPastEndOfLineIsClamped() throws {
        let client = try TestClient(fixture)
        try client.openDocument("notes.md", "@mona\n")
        #expect(try client.sendRequest("hover", at: 0, 999).result.range == .range(0, 0..<5))
    }

    @Test func oversizedMessageGetsErrorWithoutID() throws {
        let client = try TestClient(cachePath: fixture.cache.path, maxMessageBytes: 1000)
        let request: JSON = ["id": 1, "method": "shutdown", "params": [.string(String(repeating: "x", count: 5000))]]
        let responses = try client.sendBytes(makeFrame(request.encodeToBytes()))
        #expect(responses.map(\.id) == [.null])
        #expect(responses.map(\.error.code) == [-32600])
    }

    @Test(arguments: [
        (JSON.range(0, 0..<0), 5000), (.object(["start": .position(0, 3), "end": .position(0, 1)]), 1),
        (.string("here"), 1),
    ])
    func lostChangeDisablesDocumentUntilFullTextUpdate(range: JSON, textLength: Int) throws {
        let client = try TestClient(cachePath: fixture.cache.path, maxMessageBytes: 1000)
        try client.openDocument("notes.md", "@hana")
        let messages = try client.changeDocument(range, to: String(repeating: "x", count: textLength))
        #expect(messages.suffix(2).map(\.method) == ["textDocument/publishDiagnostics", "window/showMessage"])
        try client.changeDocument(.range(0, 0..<0), to: "@hana")
        #expect(try client.sendRequest("hover", at: 0, 1).error.code == -32803)
        #expect(try client.collectDiagnostics() == [])
        try client.changeDocument(.null, to: "@hana")
        #expect(try client.collectDiagnostics().joined().map(\.code) == ["renamed"])
    }

    @Test func missingCacheIsReportedOnceAndOpenedWhenCreated() throws {
        let directory = try TemporaryDirectory()
        let client = try TestClient(cachePath: directory["cache.db"])
        #expect(try client.sendNotification("initialized", [:]).map(\.method) == ["window/showMessage"])
        try client.openDocument("notes.md", "@mon")
        let params: JSON = ["textDocument": ["uri": client.uri], "position": .position(0, 4)]
        let request: JSON = ["id": 9, "method": "textDocument/completion", "params": params]
        #expect(try client.sendBytes(makeFrame(request.encodeToBytes())).map(\.result.items) == [[]])
        try fixture.cache.checkpointWAL(timeout: .seconds(5))
        try directory.write(fixture.directory.readBytes(of: "cache.db"), to: "cache.db")
        #expect(try client.requestCompletionTexts("@mon") == ["@mona"])
    }

    @Test func everyRandomRequestGetsExactlyOneResponse() throws {
        var random = SeededGenerator(seed: 1)
        try fixture.addAccounts((20..<30).map { Account.makeRandom($0, using: &random) }, to: "team:acme/core")
        let client = try TestClient(fixture)
        for id in 0..<scaleIterationCount(1500) {
            let (method, params) = random.generateMessage()
            let isRequest = !method.contains("/did")
            let message: JSON = ["id": isRequest ? .number(id) : .null, "method": .string(method), "params": params]
            if random.nextBool(percentTrue: 15) {
                _ = try client.sendBytes(makeFrame(random.corruptBytes(message.encodeToBytes())))
            } else {
                let messages = try client.sendBytes(makeFrame(message.encodeToBytes()))
                try #require(messages.count { $0.id == .number(id) } == (isRequest ? 1 : 0))
                try #require(!messages.contains { $0.params.message.stringValue.contains("Error") }, "\(messages)")
            }
            if random.nextBool(percentTrue: 10) { _ = try client.collectDiagnostics() }
        }
        #expect(try client.requestCompletionTexts("@mona", in: "last.md").first == "@mona")
    }
}

extension SeededGenerator {
    /// Returns a random method, with parameters that contain the fields of every supported method.
    fileprivate mutating func generateMessage() -> (method: String, params: JSON) {
        let fileName = pickElement(from: [
            "a.md", "a.rst", "CODEOWNERS", "OWNERS", "org.yaml", "COMMIT_EDITMSG", "%zz \0", "",
        ])
        let fragments = [
            "@", "@hana", "@user2", "@acme/", "@acme/core", " ", "\n", "\r", "`", "```\n", "- ", "approvers:\n- hana",
            "Co-authored-by: ", "11+hana@users.noreply.github.com", "😀", "_", "\u{FEFF}",
        ]
        let document: JSON = [
            "uri": "file:///project/\(fileName)", "text": .string(nextText(from: fragments)), "version": 1,
        ]
        let range: JSON = [
            "start": nextBool(percentTrue: 50) ? .position(0, 0) : generatePosition(), "end": generatePosition(),
        ]
        let change: JSON = [
            "range": nextBool(percentTrue: 70) ? range : .null, "text": .string(nextText(from: fragments)),
        ]
        let handleData: JSON = [
            "name": .string(nextText(from: fragments, maxFragmentCount: 2)),
            "id": pickElement(from: [.null, 11, 25, .number(.min)]),
        ]
        let method = pickElement(from: [
            "didOpen", "didChange", "didChange", "completion", "completion", "hover", "codeAction",
        ])
        let params: JSON = [
            "textDocument": document, "position": generatePosition(), "range": range, "contentChanges": [change],
            "label": "", "data": handleData,
        ]
        return (
            nextBool(percentTrue: 90)
                ? "textDocument/" + method : pickElement(from: ["completionItem/resolve", "textDocument/didClose"]),
            params
        )
    }

    private mutating func generatePosition() -> JSON {
        nextBool(percentTrue: 90)
            ? .position(nextInteger(in: 0...1), nextInteger(in: 0...14))
            : .position(pickElement(from: [-1, 0, .max]), pickElement(from: [.min, 0, .max]))
    }
}
