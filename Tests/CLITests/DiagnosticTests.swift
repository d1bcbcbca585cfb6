import Glibc
import Model
import Posix
import Testing
import Text

@testable import CLI
@testable import SQLite

@Suite struct DiagnosticTests {
    private static let cases: [(error: any Error, expectedText: String, expectedStatus: Int32)] = [
        (UsageError("Cause.", fix: "Fix."), "Cause. Fix.", 2),
        (CacheError.notFound(path: "/c.db"), "No cache exists at /c.db. Run 'ghcache sync'", 1),
        (
            CacheError.schemaTooNew(path: "/c.db", version: 9, supportedVersion: 3),
            "format 9, but this version supports up to 3", 1
        ),
        (
            CacheError.sourceNotTracked(Source(kind: .org, target: "acme"), trackedSources: []),
            "run: ghcache sync org:acme", 2
        ),
        (SQLiteError(code: 5, message: "busy", path: "/c.db"), "Database /c.db is locked by another process.", 1),
        (SQLiteError(code: 11, message: "malformed", path: "/c.db"), "Database /c.db is corrupt.", 1),
        (SQLiteError(code: 26, message: "not a database", path: "/c.db"), "/c.db is not a ghcache database.", 1),
        (SystemError("/out", code: ENOSPC), "/out: No space left on device. Free some disk space", 1),
        (SystemError("/out", code: EACCES), "/out: Permission denied. Check the permissions", 1),
        (HookFailure.timedOut, "The --on-change command timed out", 3),
        (StopReason.secondaryRateLimit(until: Timestamp(seconds: 0)), "secondary rate limit", 3),
        (StopReason.tokenRejected(origin: "GH_TOKEN"), "rejected the token from GH_TOKEN", 4),
        (SyncPreconditionError.tokenOverPlainHTTP(host: "ghe.example"), "to ghe.example over plain HTTP", 2),
        (CancellationError(), "Unexpected error: CancellationError", 1),
    ]

    @Test(arguments: cases) func errorMapsToMessageAndExitStatus(
        error: any Error, expectedText: String, expectedStatus: Int32
    ) {
        let diagnostic = Diagnostic(for: error)
        #expect(diagnostic.oneLineText.contains(expectedText))
        #expect(diagnostic.exitStatus == expectedStatus)
    }

    @Test func untrackedLoginSuggestsASourceWithTheSameTarget() throws {
        let error = CacheError.sourceNotTracked(
            try Source(parsing: "acme"), trackedSources: [try Source(parsing: "org:acme")])
        #expect(Diagnostic(for: error).cause.hasSuffix("Did you mean org:acme?"))
    }

    @Test func suggestedCommandQuotesANumericOwnerAndThePath() {
        let diagnostic = Diagnostic(for: CacheError.needsMigration(path: "/a b.db", owner: "#1234"))
        #expect(diagnostic.nextSteps == ["Run: sudo -u '#1234' ghcache status --db '/a b.db'"])
    }
}
