import Model
import Testing

@testable import CLI

@Suite struct SyncProblemDiagnosticTests {
    private func makeProblem(listProblem: ListProblem) throws -> SyncProblem {
        var problem = SyncProblem()
        let failure = ListFailure(source: try Source(parsing: "org:acme"), problem: listProblem, wasUntracked: false)
        problem.itemFailures = ItemFailures(lists: [failure], profileCount: 2, avatarCount: 0)
        return problem
    }

    @Test(arguments: [
        (false, "Set GHCACHE_TOKEN", "add --retry-token"),
        (true, "/etc/credstore/ghcache.token", "set GHCACHE_RETRY_TOKEN=1"),
    ])
    func rejectedTokenAdviceDependsOnIsService(isService: Bool, tokenAdvice: String, retryAdvice: String) {
        let problem = SyncProblem(stopReason: .tokenRejected(origin: "GHCACHE_TOKEN"))
        let nextSteps = problem.makeDiagnostics(isService: isService)[0].nextSteps
        #expect(nextSteps[0].contains(tokenAdvice))
        #expect(nextSteps[1].contains(retryAdvice))
    }

    @Test(arguments: [(false, "add --anonymous"), (true, "set GHCACHE_ANONYMOUS=1")])
    func missingTokenAdviceDependsOnIsService(isService: Bool, expectedText: String) {
        var problem = SyncProblem()
        problem.preconditionError = .tokenNoLongerAvailable
        #expect(problem.makeDiagnostics(isService: isService)[0].oneLineText.contains(expectedText))
    }

    @Test func unrecognizedProblemHasAGenericDiagnostic() {
        #expect(SyncProblem().makeDiagnostics(isService: false).map(\.cause) == ["The last sync failed."])
    }

    @Test func diagnosticsAreOrderedByImportance() throws {
        var problem = try makeProblem(listProblem: .notFound)
        problem.hookFailure = .unspecified
        problem.errorDetail = "disk I/O error"
        #expect(
            problem.makeDiagnostics(isService: false).map(\.cause) == [
                "1 source and 2 profiles failed.", "The --on-change command failed.", "disk I/O error",
            ])
    }

    @Test(arguments: [(ListProblem.notFound, ExitStatus.incomplete), (.needsToken, ExitStatus.authenticationError)])
    func listProblemDeterminesTheExitStatus(listProblem: ListProblem, expectedStatus: Int32) throws {
        #expect(
            try makeProblem(listProblem: listProblem).makeDiagnostics(isService: false)[0].exitStatus == expectedStatus)
    }

    @Test func daemonMessageListsFailedSourcesWithoutRetryAdvice() throws {
        let problem = try makeProblem(listProblem: .notFound)
        let message = problem.makeDaemonMessage(from: problem.makeDiagnostics(isService: true))
        #expect(message.hasPrefix("1 source and 2 profiles failed. org:acme: Not found on GitHub."))
    }
}
