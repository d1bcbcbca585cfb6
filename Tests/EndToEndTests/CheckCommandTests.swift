import FakeGitHub
import Glibc
import Posix
import TestSupport
import Testing

private let lockedCheckCommand = "ghcache check . --fetch --lock .github/handles.lock"

extension CLIFixture {
    fileprivate func writeFile(_ text: String, to name: String) throws {
        try File.createDirectory(File.parentDirectory(of: home[name]))
        try home.write(text.utf8, to: name)
    }

    fileprivate func renameAccount(_ id: Int, to login: String) {
        github.updateState { $0.updateAccount(id) { $0.login = login } }
    }
}

@Test func lockfileDetectsAndFixesReassignedLoginsWithAnEmptyCache() throws {
    let fixture = try CLIFixture()
    let firstMember = try fixture.findMember(at: 3, of: .members)
    let secondMember = try fixture.findMember(at: 4, of: .members)
    let thirdMember = try fixture.findMember(at: 5, of: .members)
    func makeCodeowners(_ firstLogin: String, _ secondLogin: String) -> String {
        "\u{FEFF}# @\(firstMember.login)\r\n/x\t@\(firstLogin)  @\(secondLogin) \r\n"
    }
    try fixture.writeFile(makeCodeowners(firstMember.login, secondMember.login), to: "CODEOWNERS")
    try fixture.run(lockedCheckCommand, expectedStatus: 1)
    try fixture.run("chmod 640 CODEOWNERS && \(lockedCheckCommand) --fix")

    // The first member takes the former login of the second, and the third takes the former login of the first.
    fixture.renameAccount(secondMember.id, to: "b-new")
    fixture.renameAccount(firstMember.id, to: secondMember.login)
    fixture.renameAccount(thirdMember.id, to: firstMember.login)
    #expect(
        try fixture.run("rm cache.db*; \(lockedCheckCommand)", expectedStatus: 1).lines == [
            "CODEOWNERS:2: @\(firstMember.login) now belongs to someone else; its former holder is @\(secondMember.login)",
            "CODEOWNERS:2: @\(secondMember.login) now belongs to someone else; its former holder is @b-new",
        ])
    try fixture.run("\(lockedCheckCommand) --fix && \(lockedCheckCommand)")
    #expect(try fixture.home.readBytes(of: "CODEOWNERS") == Array(makeCodeowners(secondMember.login, "b-new").utf8))
    #expect(FileStatus(path: fixture.home["CODEOWNERS"])?.permissions == 0o640)
    #expect(
        try fixture.run("cat .github/handles.lock").lines
            == ["b-new \(secondMember.id)", "\(secondMember.login.lowercased()) \(firstMember.id)"].sorted())
}

@Test func fetchReportsTheProblemOfEachInvalidTeam() throws {
    let fixture = try CLIFixture()
    try fixture.writeFile(
        "* @acme/core @acme/platform-storage\n* @acme/design\n* @acme/security\n* @acme/nope\n", to: "CODEOWNERS")
    #expect(
        try fixture.run("ghcache check . --fetch --in collaborators:acme/widget", expectedStatus: 1).lines == [
            "CODEOWNERS:2: @acme/design has no write access to acme/widget",
            "CODEOWNERS:3: @acme/security is a secret team, which GitHub does not accept as a code owner",
            "CODEOWNERS:4: @acme/nope is not a team of acme",
        ])
    #expect(try fixture.run("ghcache status --json").standardOutput.contains("team:") == false)
}

@Test(arguments: ["org:acme", "'team:acme/*'", "team:acme/core"])
func handlesHiddenFromTheActionsTokenAreUnverified(source: String) throws {
    let fixture = try CLIFixture()
    try fixture.writeFile(
        "* @acme/nope @\(try fixture.findMember(at: 0, of: .outsideCollaborators).login)\n", to: "CODEOWNERS")
    let command = "GHCACHE_TOKEN=ghs_actions ghcache check . --fetch --in " + source
    #expect(try fixture.run(command, expectedStatus: 3).standardError.contains("2 unverified"))
    try fixture.run(command + " --allow-unknown")
    try fixture.run("GHCACHE_TOKEN=bad ghcache check . --fetch --allow-unknown", expectedStatus: 4)
}

@Test func invalidFileDoesNotSuppressAnnotationsOfOtherFiles() throws {
    let fixture = try CLIFixture()
    try fixture.writeFile("admins:\n- mona\nmembers: [\n", to: "org.yaml")
    try fixture.writeFile("* @mona @never-was\n", to: "a,b/CODEOWNERS")
    try fixture.writeFile("Earlier\n", to: "summary")
    let result = try fixture.run(
        "GITHUB_STEP_SUMMARY=summary ghcache check . absent --fetch --format github", expectedStatus: 1)
    #expect(
        result.lines.first
            == "::error file=a%2Cb/CODEOWNERS,line=1,col=9,title=missing::@never-was is not an account on GitHub")
    #expect(result.standardError.contains("absent: No such file"))
    #expect(result.standardError.contains("org.yaml:3: Invalid YAML"))
    let summary = try fixture.home.readText(of: "summary")
    #expect(summary.hasPrefix("Earlier\n"))
    #expect(summary.contains("| a,b/CODEOWNERS:1 | missing | @never-was"))
}

@Test func fixIsAtomicPerFileAndResumableAfterSIGKILL() throws {
    let fixture = try CLIFixture()
    let member = try fixture.findMember(at: 3, of: .members)
    let paths = (10..<50).map { "\($0)/OWNERS" }
    let originalText = "approvers:\n- \(member.login)\n"
    let fixedText = "approvers:\n- renamed\n"
    try fixture.run("ghcache sync \(member.login)")
    fixture.renameAccount(member.id, to: "renamed")
    try fixture.run("ghcache sync")
    var random = SeededGenerator(seed: 13)
    try repeatUntilKilled(killCount: scaleIterationCount(3)) { _ in
        for path in paths { try fixture.writeFile(originalText, to: path) }
        try fixture.writeFile("\(member.login) \(member.id)\n", to: "lock")
        let arguments = [
            CLIFixture.executablePath, "check", fixture.home.path, "--fix", "--lock", fixture.home["lock"],
        ]
        let fixedCountRange = random.nextInteger(in: 1...20)..<paths.count
        let wasKilled = try fixture.spawn(arguments).killWhen {
            fixedCountRange.contains(try paths.map(fixture.home.readText).count { $0 == fixedText })
        }
        guard wasKilled else { return false }

        #expect(try Set(paths.map(fixture.home.readText)) == [originalText, fixedText])
        #expect(try fixture.spawn(arguments).waitUntilExit() == 0)
        #expect(try Set(paths.map(fixture.home.readText)) == [fixedText])
        #expect(try fixture.home.readText(of: "lock").contains("renamed \(member.id)\n"))
        return true
    }
}

@Test func accountIDInOneFileDetectsReassignmentInOtherFiles() throws {
    let fixture = try CLIFixture()
    let member = try fixture.findMember(at: 3, of: .members)
    let newHolder = try fixture.findMember(at: 4, of: .members)
    func makeNoreplyEmail(_ id: Int, _ login: String) -> String { "\(id)+\(login)@users.noreply.github.com\n" }
    try fixture.writeFile("* @\(member.login)\n", to: "CODEOWNERS")
    try fixture.writeFile(makeNoreplyEmail(member.id, member.login), to: "MAINTAINERS")
    fixture.renameAccount(member.id, to: "moved")
    fixture.renameAccount(newHolder.id, to: member.login)
    for _ in 1...2 {
        #expect(
            try fixture.run("\(lockedCheckCommand) --fix", expectedStatus: 1).lines.first
                == "CODEOWNERS:1: @\(member.login) now belongs to someone else; its former holder is @moved")
        #expect(try fixture.home.readText(of: ".github/handles.lock") == "")
    }

    try fixture.writeFile(makeNoreplyEmail(newHolder.id, member.login), to: "new-holder.txt")
    try fixture.run("ghcache check . new-holder.txt --fetch --lock .github/handles.lock --fix")
    #expect(try fixture.home.readText(of: "MAINTAINERS") == makeNoreplyEmail(member.id, "moved"))
    try fixture.writeFile(makeNoreplyEmail(member.id, member.login), to: "MAINTAINERS")
    #expect(try fixture.run(lockedCheckCommand, expectedStatus: 1).lines.map { $0.prefix(11) } == ["MAINTAINERS"])
}

@Test func organizationIsNotAValidCodeOwner() throws {
    let fixture = try CLIFixture()
    try fixture.writeFile("* @acme\n", to: "CODEOWNERS")
    try fixture.writeFile("@acme\n", to: "MAINTAINERS")
    #expect(
        try fixture.run("ghcache check . --fetch", expectedStatus: 1).lines
            == ["CODEOWNERS:1: @acme is an organization, which cannot be a code owner: name one of its teams"])
}

@Test func oversizedContributorListDoesNotSuggestAnotherToken() throws {
    let fixture = try CLIFixture()
    try fixture.writeFile("* @mona\n", to: "CODEOWNERS")
    let standardError = try fixture.run("ghcache check . --fetch --in contributors:acme/monolith --allow-unknown")
        .standardError
    #expect(standardError.contains("no more members for any token"))
    #expect(!standardError.contains("With a token"))
}
