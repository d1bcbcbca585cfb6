import Model
import Store
import TestSupport
import Testing

@Suite struct CheckDataAgeTests {
    private let fixture: CLIFixture
    private let cache: CacheFixture

    /// `org:acme` and its team are 200 days old, and `followers:mona` is current.
    init() throws {
        fixture = try CLIFixture()
        cache = try CacheFixture()
        let longAgo = Timestamp.now - .days(200)
        try cache.addAccounts([.mona, .makeSample(2, "both")], to: "org:acme", at: longAgo)
        try cache.addAccounts([.makeSample(2, "both"), .makeSample(3, "fan")], to: "followers:mona", at: .now)
    }

    private func runCheck(_ text: String, _ flags: String = "", expectedStatus: Int32) throws
        -> CLIFixture.CommandResult
    {
        try fixture.run(
            "echo '* \(text)' >CODEOWNERS; ghcache check CODEOWNERS --db \(cache.cache.path) \(flags)",
            expectedStatus: expectedStatus)
    }

    @Test func oldProfileDoesNotValidateAHandle() throws {
        let summary = try runCheck("@mona @fan", expectedStatus: 3).standardError
        #expect(summary.contains("synced 200 days ago"))
        #expect(summary.contains("over 30 days old: @mona\n"))
    }

    @Test func oldSourceDoesNotAffectAHandleWithCurrentData() throws {
        #expect(try runCheck("@fan @both", expectedStatus: 0).standardError.contains("synced just now"))
    }

    @Test(arguments: ["@both", "@fan"])
    func oldListProvesNeitherMembershipNorAbsence(handle: String) throws {
        #expect(try runCheck(handle, "--in org:acme", expectedStatus: 3).standardOutput == "")
    }

    @Test func membershipInOneCurrentListIsSufficient() throws {
        #expect(try runCheck("@both", "--in org:acme --in followers:mona", expectedStatus: 0).standardOutput == "")
    }

    @Test func oldRenameIsReportedButNotApplied() throws {
        try cache.addAccounts([.makeSample(1, "lisa")], to: "org:acme", at: .now - .days(100))
        #expect(try runCheck("@mona", "--fix", expectedStatus: 1).standardOutput.contains("@lisa"))
        #expect(try fixture.home.readText(of: "CODEOWNERS") == "* @mona\n")
    }

    @Test func oldDeletionRemainsAProblem() throws {
        try cache.markAccountGone(1, at: .now - .days(100))
        #expect(try runCheck("@mona", expectedStatus: 1).lines.count == 1)
    }
}
