import Arguments
import Model
import Ownership
import Queries
import TestSupport
import Testing

@testable import CLI

@Suite struct CheckOutcomeTests {
    private let cache: CacheFixture

    /// In the cache, `mona` is valid, `deleted` is gone, and any other login is unverified.
    init() throws {
        cache = try CacheFixture([.mona, .makeSample(2, "deleted")])
        try cache.markAccountGone(2)
    }

    private func runCheck(
        _ text: String, fileName: String = "CODEOWNERS", flags: String = "", fetchDiagnostic: Diagnostic? = nil
    ) throws -> CheckOutcome {
        try cache.directory.write(text.utf8, to: fileName)
        let options = try CheckOptions(Arguments(commandLine: "check '\(cache.directory[fileName])' \(flags)"))
        var service = try CheckService(
            paths: options.paths, sources: [], lockfilePath: nil, shouldFix: false, environment: [:])
        let result = try service.run(cache: CacheReader(path: cache.directory["cache.db"]), lookupResult: nil)
        return CheckOutcome(options: options, result: result, fetchDiagnostic: fetchDiagnostic)
    }

    @Test(arguments: [
        ("* @mona", "", 0), ("* @deleted", "", 1), ("* @uncached", "", 3), ("", "", 3), ("* @deleted @uncached", "", 1),
        ("* @uncached", "--allow-unknown", 0), ("* @deleted", "--allow-unknown", 1),
    ])
    func handlesDetermineTheExitStatus(text: String, flags: String, expectedStatus: Int) throws {
        #expect(try runCheck(text, flags: flags).exitStatus == Int32(expectedStatus))
    }

    @Test(arguments: [(3, "", 3), (3, "--allow-unknown", 0), (4, "--allow-unknown", 4)])
    func allowUnknownSuppressesOnlyAnIncompleteFetch(fetchStatus: Int, flags: String, expectedStatus: Int) throws {
        let diagnostic = Diagnostic("The fetch failed.", exitStatus: Int32(fetchStatus))
        #expect(try runCheck("* @mona", flags: flags, fetchDiagnostic: diagnostic).exitStatus == Int32(expectedStatus))
    }

    @Test func parseErrorFailsTheCheck() throws {
        #expect(
            try runCheck("members: [\n", fileName: "org.yaml", flags: "--allow-unknown").exitStatus
                == ExitStatus.failure)
    }

    @Test func problemIsAnErrorAnnotation() throws {
        let annotation = try #require(try runCheck("\n* @deleted").annotations.first)
        #expect(
            annotation.hasPrefix("::error file=\(cache.directory["CODEOWNERS"]),line=2,col=3,title=gone::@deleted "))
    }

    @Test func unverifiedHandleIsAWarningAnnotation() throws {
        let properties = "file=\(cache.directory["CODEOWNERS"]),line=1,col=3,title=unverified"
        #expect(
            try runCheck("* @uncached").annotations == [
                "::warning \(properties)::@uncached is unverified: the account is not in the cache"
            ])
    }

    @Test func annotationPercentEncodesThePath() throws {
        let annotation = try #require(try runCheck("@deleted", fileName: "a,b:c%.txt").annotations.first)
        #expect(annotation.contains("/a%2Cb%3Ac%25.txt,line=1"))
    }

    @Test func summaryCountsProblemsAndUnverifiedHandles() throws {
        #expect(
            try runCheck("* @mona @deleted @uncached").summaryLine.hasPrefix(
                "3 handles in 1 file: 1 problem, 1 unverified."))
    }
}
