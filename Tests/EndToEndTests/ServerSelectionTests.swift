import FakeGitHub
import Testing

/// Every command names the fake server as its proxy, so that a wrong choice of host cannot leave the machine.
@Suite struct ServerSelectionTests {
    private static let withoutURL = "https_proxy=$GHCACHE_API_URL GHCACHE_API_URL= "

    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    @Test func tokenForAnIgnoredHostIsNotSentToTheCachedServer() throws {
        try fixture.run("GHCACHE_TOKEN= ghcache sync mona --no-avatars")
        try fixture.run(Self.withoutURL + "GHCACHE_TOKEN= GH_HOST=other.invalid GH_ENTERPRISE_TOKEN=other ghcache sync")
        #expect(fixture.github.requestLog.allSatisfy { $0.request.token == nil })
    }

    @Test func workflowThatNamesAnotherHostWithATokenIsAmbiguous() throws {
        let variables = "GITHUB_ACTIONS=true GITHUB_API_URL=$GHCACHE_API_URL GH_HOST=other.invalid "
        let result = try fixture.run(variables + Self.withoutURL + "ghcache sync mona", expectedStatus: 2)
        #expect(result.standardError.contains("Set GHCACHE_API_URL"))
        #expect(fixture.github.stats.requestCount == 0)
    }

    @Test func statusOfAProxyIsReported() throws {
        fixture.github.setInterceptor { _ in .respond(status: 407) }
        let result = try fixture.run(Self.withoutURL + "GH_HOST=other.invalid ghcache sync mona", expectedStatus: 1)
        #expect(result.standardError.contains("the proxy requires authentication (HTTP 407)"))
    }
}
