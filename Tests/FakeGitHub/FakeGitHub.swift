import Synchronization

/// A fake GitHub server on the loopback interface. The API and the avatar host use separate ports.
///
/// The prefix of the token determines the caller:
/// - `member`: a member of `acme` who is not an owner, `FakeServerState.memberID`
/// - `weak`: a user who is not a member, `FakeServerState.nonMemberID`
/// - `billing`: a billing manager of `acme`, who sees only what a non-member sees
/// - `sso`: `mona`, not authorized for the organization's single sign-on
/// - `ghs_app`: a GitHub App that can read members and repositories
/// - `ghs_actions`: a GitHub Actions workflow, whose collaborator lists have only the direct collaborators
/// - `bad`: an invalid token, which gets a 401 response
/// - anything else: `mona`, an owner
package final class FakeGitHub: Sendable {
    package typealias Interceptor = @Sendable (FakeRequest) -> FakeAction

    private let apiServer: HTTPServer
    private let avatarServer: HTTPServer
    private let dispatcher: RequestDispatcher

    /// Starts the server, which runs until `stop()` is called.
    package init(_ configure: (inout FakeOptions) -> Void = { _ in }) throws(SocketError) {
        var options = FakeOptions()
        configure(&options)
        apiServer = try HTTPServer(port: options.port)
        avatarServer = try HTTPServer(port: options.port == 0 ? 0 : options.port &+ 1)
        dispatcher = RequestDispatcher(options: options, avatarBaseURL: avatarServer.url)
        apiServer.start { [dispatcher] in dispatcher.handleRequest(FakeRequest($0, isForAvatarHost: false)) }
        avatarServer.start { [dispatcher] in dispatcher.handleRequest(FakeRequest($0, isForAvatarHost: true)) }
    }

    package var url: String { apiServer.url }
    package var avatarURL: String { avatarServer.url }
    /// A snapshot of the accounts, lists, teams and repositories on the server.
    package var serverState: FakeServerState { dispatcher.sharedState.withLock { $0.serverState } }
    package var stats: FakeStats { dispatcher.sharedState.withLock { $0.stats } }
    package var requestLog: [FakeRequestLogEntry] { dispatcher.sharedState.withLock { $0.log } }

    /// Modifies the server state atomically. `body` runs under a lock, so it must not call any member of this server.
    @discardableResult
    package func updateState<Value: Sendable>(_ body: (inout FakeServerState) -> Value) -> Value {
        dispatcher.sharedState.withLock { body(&$0.serverState) }
    }

    package func updateOptions(_ body: (inout FakeOptions) -> Void) {
        dispatcher.sharedState.withLock { body(&$0.options) }
    }

    /// Sets a closure that is called for each request before the server state is read. `interceptor` may call any
    /// method of this server except `stop()`.
    package func setInterceptor(_ interceptor: Interceptor?) {
        dispatcher.sharedState.withLock { $0.interceptor = interceptor }
    }

    /// Imposes a secondary rate limit on the API for the next `seconds` seconds.
    package func imposeSecondaryRateLimit(seconds: Double, status: Int = 403, sendsRetryAfter: Bool = true) {
        let endTime = dispatcher.sharedState.withLock { $0.options }.serverTime + seconds
        dispatcher.sharedState.withLock {
            $0.rateLimiter.secondaryLimit = SecondaryRateLimit(
                endTime: endTime, status: status, sendsRetryAfter: sendsRetryAfter)
        }
    }

    /// Clears `requestLog` and `stats`. The used quota is not reset.
    package func resetStats() {
        dispatcher.sharedState.withLock {
            $0.log = []
            $0.stats = FakeStats()
        }
    }

    /// Closes all sockets and waits for all threads to exit. Further calls have no effect.
    package func stop() {
        dispatcher.cancelDelays()
        apiServer.stop()
        avatarServer.stop()
        setInterceptor(nil)
    }
}
