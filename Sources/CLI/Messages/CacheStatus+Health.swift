import Messages
import Model
import Queries
import Text

extension CacheStatus {
    static let defaultMaxAge: Duration = .days(1)

    /// Returns one line for each cause that makes `status --check` fail. A source is outdated if its last successful
    /// sync is more than `maxAge` old.
    func makeFailureLines(maxAge: Duration, at now: Timestamp) -> [String] {
        guard !groups.isEmpty else { return ["No source is tracked. Run: ghcache sync SOURCE"] }
        let cacheLines = [
            syncProblemCause.map { "The last sync was incomplete: " + $0 },
            daemonProblem.map { "The daemon's last pass was incomplete: " + $0 },
            hookFailure?.diagnostic.oneLineText,
        ]
        return cacheLines.compactMap(\.self) + groups.flatMap { $0.makeFailureLines(maxAge: maxAge, at: now) }
    }

    /// Returns nil unless the last token has expired or expires within a week.
    func makeTokenExpiryWarning(at now: Timestamp) -> String? {
        guard let tokenExpiresAt, TokenExpiry.needsWarning(expiresAt: tokenExpiresAt, at: now) else { return nil }
        let expiryText =
            tokenExpiresAt > now
            ? "expires in " + (tokenExpiresAt - now).humanReadable : "expired " + tokenExpiresAt.formatAge(at: now)
        return "The token \(expiryText). Replace it, or set GHCACHE_TOKEN_COMMAND."
    }
}

extension ListGroup {
    fileprivate func makeFailureLines(maxAge: Duration, at now: Timestamp) -> [String] {
        let listFailures = lists.compactMap { list in list.problem.map { (list.source, list.parentPattern, $0) } }
        let failures = subscription?.problem.map { [(source, nil, $0)] } ?? listFailures
        let problemLines = ListProblem.makeMessageLines(for: failures)
        guard let syncedAt else {
            return problemLines.isEmpty ? ["\(source.name): The first sync has not finished."] : problemLines
        }
        guard now - syncedAt > maxAge else { return problemLines }
        let ageText = "Last synced \(syncedAt.formatAge(at: now)); the maximum age is \(maxAge.humanReadable)."
        return problemLines + ["\(source.name): \(ageText)"]
    }
}
