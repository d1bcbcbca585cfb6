import FakeGitHub
import Testing

@Test(arguments: [(451, "dmca"), (403, "tos")])
func blockedRepositoryIsReportedWithItsStatusAndReason(statusCode: Int, reason: String) throws {
    let fixture = try CLIFixture()
    try fixture.run("ghcache sync collaborators:acme/widget --no-avatars")
    let repositoryID = try #require(fixture.github.serverState.findRepository("widget")).id
    fixture.github.updateOptions { $0.blockedRepositoryStatuses[repositoryID] = statusCode }
    let result = try fixture.run("ghcache sync --no-avatars", expectedStatus: 3)
    #expect(result.standardError.contains("blocked access to the repository (HTTP \(statusCode), reason: \(reason))"))
}

@Test func blockedRepositoryOfAPatternIsANote() throws {
    let fixture = try CLIFixture()
    let repositoryID = try #require(fixture.github.serverState.findRepository("widget")).id
    fixture.github.updateOptions { $0.blockedRepositoryStatuses[repositoryID] = 451 }
    try fixture.run("ghcache sync 'contributors:acme/*' --no-avatars && ghcache status --check")
    let warnings = try fixture.run("ghcache query contributors:acme/widget").standardError
    #expect(warnings.contains("GitHub has blocked access to the repository."))
}
