import FoundationEssentials
import Model
import TestSupport
import Testing

@testable import LanguageServer

/// An in-process LSP client that exchanges encoded messages with a `Session` and uses a manual clock.
final class TestClient {
    let session: Session
    private(set) var now: ContinuousClock.Instant = .now
    /// The URI of the most recently opened document.
    private(set) var uri: JSON = ""
    private var reader: FrameReader
    private var lastRequestID: Int = 0

    init(cachePath: String, maxMessageBytes: Int = Limits.maxMessageBytes, shouldInitialize: Bool = true) throws {
        session = Session(cachePath: cachePath, serverVersion: "1") { "\($0)" }
        reader = FrameReader(maxBodyBytes: maxMessageBytes)
        guard shouldInitialize else { return }
        let formats: JSON = ["markdown"]
        let capabilities: JSON = [
            "hover": ["contentFormat": formats], "completion": ["completionItem": ["documentationFormat": formats]],
        ]
        try sendRequest("initialize", ["capabilities": ["textDocument": capabilities]])
    }

    convenience init(_ fixture: CacheFixture) throws {
        try self.init(cachePath: fixture.cache.path)
        try sendNotification("initialized", [:])
    }

    /// Sends `bytes` and returns the messages that the server sends in response.
    func sendBytes(_ bytes: [UInt8]) throws -> [JSON] {
        reader.append(bytes)
        while let frame = try reader.readFrame() { session.handleMessage(IncomingMessage(frame), at: now) }
        return try drainMessages()
    }

    @discardableResult
    func sendNotification(_ method: String, _ params: JSON) throws -> [JSON] {
        let notification: JSON = ["jsonrpc": "2.0", "method": .string(method), "params": params]
        return try sendBytes(makeFrame(notification.encodeToBytes()))
    }

    /// Sends a request and returns the response message.
    @discardableResult
    func sendRequest(_ method: String, _ params: JSON = .null) throws -> JSON {
        lastRequestID += 1
        let id = JSON.number(lastRequestID)
        let request: JSON = ["jsonrpc": "2.0", "id": id, "method": .string(method), "params": params]
        return try #require(try sendBytes(makeFrame(request.encodeToBytes())).first { $0.id == id })
    }

    /// Sends the request `textDocument/<method>` for a position in the current document.
    func sendRequest(_ method: String, at line: Int, _ character: Int) throws -> JSON {
        try sendRequest(
            "textDocument/" + method, ["textDocument": ["uri": uri], "position": .position(line, character)])
    }

    @discardableResult
    func openDocument(_ path: String, _ text: String) throws -> [JSON] {
        uri = .string("file://" + (path.hasPrefix("/") ? path : "/project/" + path))
        return try sendNotification(
            "textDocument/didOpen", ["textDocument": ["uri": uri, "version": 1, "text": .string(text)]])
    }

    /// Replaces `range` in the current document, or the full text if `range` is null.
    @discardableResult
    func changeDocument(_ range: JSON, to text: String) throws -> [JSON] {
        let changes: JSON = [["range": range, "text": .string(text)]]
        return try sendNotification(
            "textDocument/didChange", ["textDocument": ["uri": uri, "version": 2], "contentChanges": changes])
    }

    /// Opens `text` and returns the completion items at its `|` marker, or at its end if it has no marker.
    func requestCompletions(_ text: String, in path: String = "COMMIT_EDITMSG") throws -> [JSON] {
        try openDocument(path, text.replacing("|", with: ""))
        let lines = text.prefix { $0 != "|" }.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return try sendRequest("completion", at: lines.count - 1, lines.last?.utf16.count ?? 0).result.items.elements
    }

    /// Returns the `newText` of each item from `requestCompletions(_:in:)`.
    func requestCompletionTexts(_ text: String, in path: String = "COMMIT_EDITMSG") throws -> [String] {
        try requestCompletions(text, in: path).map(\.textEdit.newText.stringValue)
    }

    /// Advances the clock by `delay`, runs the jobs that are due, and returns each published list of diagnostics.
    func collectDiagnostics(after delay: Duration = .seconds(1)) throws -> [[JSON]] {
        now += delay
        session.checkCacheVersion(at: now)
        while let job = session.dequeueDiagnosticsJob(at: now) { session.finishDiagnosticsJob(job.run(at: .sample)) }
        let notifications = try drainMessages().filter { $0.method == "textDocument/publishDiagnostics" }
        return notifications.map(\.params.diagnostics.elements)
    }

    /// Removes and decodes the server's pending messages, and verifies their framing.
    func drainMessages() throws -> [JSON] {
        try session.drainOutgoingMessages().map { message in
            let frame = try message.encodeFrame()
            let body = frame.drop { $0 != UInt8(ascii: "{") }
            #expect(frame == makeFrame(body))
            return try JSONDecoder().decode(JSON.self, from: Data(body))
        }
    }
}
