import FoundationEssentials
import Glibc
import Posix
import SQLite
import TestSupport
import Testing

/// A headless Chromium with one tab, driven through the DevTools protocol on a pair of pipes.
final class Chromium {
    private struct Request<Parameters: Encodable>: Encodable {
        let id: Int
        let method: String
        let params: Parameters
        let sessionId: String?
    }

    private struct MessageHeader: Decodable {
        let id: Int?
        let method: String?
    }

    private struct Response<Result: Decodable>: Decodable { let result: Result }
    private struct RemoteObject<Value: Decodable>: Decodable { let value: Value }
    private struct EmptyObject: Codable {}

    private struct EvaluateParams: Encodable {
        let expression: String
        let returnByValue = true
        let awaitPromise = true
    }

    private static let launchScript: String = """
        exec chromium --headless --remote-debugging-pipe --user-data-dir="$HOME" --no-sandbox --no-first-run \
        --disable-gpu --disable-dev-shm-usage --disable-background-networking --disable-component-update \
        --host-resolver-rules='MAP * ~NOTFOUND' "$@" 3<&0 4>&1 </dev/null >/dev/null
        """

    /// Uncaught exceptions and browser log entries, such as Content-Security-Policy violations.
    private(set) var consoleErrors: [String] = []
    private let directory: TemporaryDirectory
    private let process: Subprocess
    private let requestPipe: File
    private let responsePipe: File
    private var readBuffer: [UInt8] = []
    private var lastRequestID: Int = 0
    private var loadEventCount: Int = 0
    private var sessionID: String?

    init(width: Int = 1400, isScriptingEnabled: Bool = true) throws {
        directory = try TemporaryDirectory()
        let input = try File.makePipe(named: "Chromium")
        let output = try File.makePipe(named: "Chromium")
        requestPipe = input.writer
        responsePipe = output.reader
        let path = ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin"
        try #require(
            path.split(separator: ":").contains { FileStatus(path: $0 + "/chromium") != nil }, "Install chromium.")
        process = try Subprocess(
            ["/bin/sh", "-c", Self.launchScript, "sh", "--window-size=\(width),900"],
            environment: ["HOME": directory.path, "PATH": path], standardInput: input.reader,
            standardOutput: output.writer)
        let target: [String: String] = try callMethod("Target.createTarget", ["url": "about:blank"])
        struct AttachToTargetParams: Encodable {
            let targetId: String?
            let flatten = true
        }
        let attachResult: [String: String] = try callMethod(
            "Target.attachToTarget", AttachToTargetParams(targetId: target["targetId"]))
        sessionID = attachResult["sessionId"]
        for domain in ["Page", "Runtime", "Log"] { try sendCommand(domain + ".enable", EmptyObject()) }
        try sendCommand("Emulation.setScriptExecutionDisabled", ["value": !isScriptingEnabled])
    }

    deinit {
        sessionID = nil
        // The process is killed if it does not respond to the close command.
        if (try? sendCommand("Browser.close", EmptyObject())) == nil { process.sendSignal(SIGKILL) }
        process.waitUntilExit()
    }

    /// Writes `html` to a file, opens it, and waits for its load event.
    func loadPage(_ html: String, at fragment: String = "") throws {
        let name = "page-\(loadEventCount).html"
        let expectedLoadEventCount = loadEventCount + 1
        try directory.write(html.utf8, to: name)
        try sendCommand("Page.navigate", ["url": "file://" + directory[name] + fragment])
        while try loadEventCount < expectedLoadEventCount
            || !evaluate("location.href.includes('\(name)') && document.readyState == 'complete'")
        {
            _ = try readMessage()
        }
    }

    /// Returns the value of the JavaScript `expression`, awaiting it if it is a promise.
    func evaluate<Value: Decodable>(_ expression: String) throws -> Value {
        let response: Response<RemoteObject<Value>> = try callMethod(
            "Runtime.evaluate", EvaluateParams(expression: expression))
        return response.result.value
    }

    /// Runs `statements` and waits two frames, so that the resulting events are handled and the page is rendered.
    func runScript(_ statements: String) throws {
        let awaitFrame = "await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));"
        let _: Bool = try evaluate("(async () => { \(statements); \(awaitFrame) \(awaitFrame) return true })()")
    }

    /// Returns the text of each visible element that matches `selector`.
    func getVisibleTexts(_ selector: String) throws -> [String] {
        try evaluate(
            "[...document.querySelectorAll(`\(selector)`)].filter((e) => e.checkVisibility()).map((e) => e.textContent)"
        )
    }

    private func sendCommand(_ method: String, _ parameters: some Encodable) throws {
        let _: EmptyObject = try callMethod(method, parameters)
    }

    private func callMethod<Result: Decodable>(_ method: String, _ parameters: some Encodable) throws -> Result {
        lastRequestID += 1
        try requestPipe.write(
            JSONEncoder().encode(Request(id: lastRequestID, method: method, params: parameters, sessionId: sessionID))
                + [0])
        while true {
            let (id, message) = try readMessage()
            guard id == lastRequestID else { continue }
            let response = try? JSONDecoder().decode(Response<Result>.self, from: message)
            return try #require(response, "\(String(decoding: message, as: UTF8.self))").result
        }
    }

    private func readMessage() throws -> (id: Int?, message: Data) {
        while !readBuffer.contains(0) {
            let chunk =
                responsePipe.waitUntilReadable(timeout: .seconds(120)) ? try responsePipe.readAvailableBytes() : []
            guard !chunk.isEmpty else { throw SystemError("Chromium", code: ETIMEDOUT) }
            readBuffer += chunk
        }
        let message = Data(readBuffer.prefix { $0 != 0 })
        readBuffer.removeFirst(message.count + 1)
        let header = try JSONDecoder().decode(MessageHeader.self, from: message)
        switch header.method {
        case "Page.loadEventFired": loadEventCount += 1
        case "Runtime.exceptionThrown", "Log.entryAdded": consoleErrors.append(String(decoding: message, as: UTF8.self))
        default: break
        }
        return (header.id, message)
    }
}
