import Model
import Ownership
import Queries

/// The protocol state of one client connection. The caller reads and writes the messages.
final class Session {
    private enum LifecycleState { case uninitialized, running, shutDown }

    let cache: CacheReader
    private let serverVersion: String
    private let describeError: (any Error) -> String

    private(set) var hasReceivedExit: Bool = false
    private(set) var workspace: Workspace = Workspace()
    /// The name and capabilities of the client, or nil before `initialize`.
    private(set) var client: InitializeParams?
    private var state: LifecycleState = .uninitialized
    private var outgoingMessages: [OutgoingMessage] = []
    private var cacheVersion: CacheReader.Version?
    /// The error message of the last `queryCache(_:)` call, or nil if that call succeeded.
    private var lastQueryErrorMessage: String?
    /// The error message of the last diagnostics job, or nil if that job succeeded. Jobs are tracked separately,
    /// because their query can keep failing while other queries succeed.
    private var lastJobErrorMessage: String?

    /// `describeError` converts a cache error to a message for the user that includes the next step.
    init(cachePath: String, serverVersion: String, describeError: @escaping (any Error) -> String) {
        cache = CacheReader(path: cachePath)
        self.serverVersion = serverVersion
        self.describeError = describeError
    }

    var isShutDown: Bool { state == .shutDown }

    /// Removes and returns the messages that are waiting to be sent to the client.
    func drainOutgoingMessages() -> [OutgoingMessage] {
        defer { outgoingMessages = [] }
        return outgoingMessages
    }

    // MARK: Message dispatch

    func handleMessage(_ message: IncomingMessage, at now: ContinuousClock.Instant) {
        switch message.payload {
        case .response: return
        case .exit: hasReceivedExit = true
        case .invalidMessage(let error):
            outgoingMessages.append(.error(message.id, error))
            // The message may have been a change to any open document.
            handleLostUpdate(of: workspace.synchronizedURIs, cause: error)
        default:
            guard let id = message.id else { return handleNotification(message.payload, at: now) }
            do {
                let result = try handleRequest(message.payload)
                outgoingMessages.append(.result(id, result))
            } catch {
                outgoingMessages.append(.error(id, error))
            }
        }
    }

    private func handleRequest(_ request: IncomingMessage.Payload) throws(ResponseError) -> (any Encodable)? {
        switch (state, request) {
        case (.uninitialized, .initialize(let params)):
            state = .running
            client = params
            return InitializeResult(serverInfo: ["name": "ghcache", "version": serverVersion])
        case (.uninitialized, _): throw .notInitialized
        case (.shutDown, _): throw .alreadyShutDown
        case (_, .initialize): throw .alreadyInitialized
        case (_, .shutdown):
            state = .shutDown
            workspace = Workspace()
            return nil
        case (_, .completion(let params)): return try handleCompletion(params)
        case (_, .completionResolve(let item)): return handleCompletionResolve(item)
        case (_, .hover(let params)): return try handleHover(params)
        case (_, .codeAction(let params)): return try handleCodeAction(params)
        case (_, .invalidParams(let error)): throw error
        case (_, .unknownMethod(let method)): throw .methodNotFound(method)
        default: throw .notificationWithID
        }
    }

    private func handleNotification(_ notification: IncomingMessage.Payload, at now: ContinuousClock.Instant) {
        guard state == .running else { return }
        switch notification {
        case .initialized: checkCacheVersion(at: now)
        case .didOpen(let params):
            do {
                try workspace.openDocument(params.textDocument, diagnosticsDueTime: now)
            } catch {
                rejectTextUpdate(uri: params.textDocument.uri, error: error)
            }
        case .didChange(let params):
            do {
                try workspace.changeDocument(params, diagnosticsDueTime: now + OpenDocument.debounceInterval)
            } catch {
                if error != .documentNotOpen { rejectTextUpdate(uri: params.textDocument.uri, error: error) }
            }
        case .didClose(let params):
            workspace.closeDocument(uri: params.uri)
            clearDiagnostics(uri: params.uri)
        case .invalidTextUpdate(let error, let uri):
            let affectedURIs = workspace.synchronizedURIs.filter { uri == nil || $0 == uri }
            if affectedURIs.isEmpty { showMessage(error.message) }
            handleLostUpdate(of: affectedURIs, cause: error)
        case .invalidParams(let error): showMessage(error.message)
        default: break
        }
    }

    private func showMessage(_ text: String) { outgoingMessages.append(.showMessage(text)) }

    // MARK: Out-of-sync documents

    /// Marks the documents with `uris` as out of sync, and shows one message for all of them.
    private func handleLostUpdate(of uris: [String], cause: ResponseError) {
        guard !uris.isEmpty else { return }
        for uri in uris { invalidateDocument(uri: uri, error: .outOfSync) }
        showMessage(cause.message + " " + ResponseError.outOfSync.message)
    }

    private func rejectTextUpdate(uri: String, error: ResponseError) {
        invalidateDocument(uri: uri, error: error)
        showMessage(error.message)
    }

    private func invalidateDocument(uri: String, error: ResponseError) {
        guard let document = workspace.findDocument(uri: uri) else { return }
        document.invalidate(error: error)
        clearDiagnostics(uri: uri)
    }

    // MARK: Diagnostics

    /// Returns a job for the document whose diagnostics have been due the longest, or nil if none are due at `now`.
    func dequeueDiagnosticsJob(at now: ContinuousClock.Instant) -> DiagnosticsJob? {
        guard let (document, dueTime) = workspace.nextScheduledDocument, dueTime <= now else { return nil }
        document.beginDiagnosticsJob()
        return DiagnosticsJob(document, cachePath: cache.path)
    }

    /// Publishes the diagnostics in `output` if the document is unchanged and they differ from the published ones.
    ///
    /// If the job's cache query failed, the client keeps the stale-handle warnings that it is displaying. A document
    /// without such warnings still gets its syntax errors, which do not need a cache.
    func finishDiagnosticsJob(_ output: DiagnosticsJob.Output) {
        switch output.handleDiagnostics {
        case .success: lastJobErrorMessage = nil
        case .failure(let error): lastJobErrorMessage = reportCacheError(error)
        }
        guard let document = workspace.findDocument(uri: output.uri), document.syncError == nil,
            document.endDiagnosticsJob(fullParse: output.fullParse, parseRestartLines: output.parseRestartLines)
        else { return }
        var diagnostics = output.syntaxDiagnostics
        if case .success(let handleDiagnostics) = output.handleDiagnostics {
            diagnostics += handleDiagnostics
            document.hasHandleDiagnostics = !handleDiagnostics.isEmpty
        } else if document.hasHandleDiagnostics {
            return
        }
        guard document.publishedDiagnostics != diagnostics else { return }
        document.publishedDiagnostics = diagnostics
        outgoingMessages.append(
            .publishDiagnostics(.init(uri: output.uri, version: document.version, diagnostics: diagnostics)))
    }

    private func clearDiagnostics(uri: String) {
        outgoingMessages.append(.publishDiagnostics(.init(uri: uri, diagnostics: [])))
    }

    // MARK: Cache access

    /// Schedules diagnostics for all documents if the cache has changed since the last call.
    func checkCacheVersion(at now: ContinuousClock.Instant) {
        guard state == .running else { return }
        let version = queryCache { _, version in version }
        if version != cacheVersion { workspace.scheduleAllDiagnostics(dueTime: now) }
        cacheVersion = version
    }

    /// Runs `body` in a read transaction. If the cache cannot be read, reports the error and returns nil.
    func queryCache<Value>(_ body: (QueryService, CacheReader.Version) throws -> Value?) -> Value? {
        do {
            let value = try cache.withReadTransaction(body)
            lastQueryErrorMessage = nil
            return value
        } catch {
            lastQueryErrorMessage = reportCacheError(error)
            return nil
        }
    }

    /// Shows `error` to the user and returns its message. A persistent error is shown once, not on every keystroke.
    private func reportCacheError(_ error: any Error) -> String {
        let message = describeError(error)
        if message != lastQueryErrorMessage, message != lastJobErrorMessage { showMessage(message) }
        return message
    }
}
