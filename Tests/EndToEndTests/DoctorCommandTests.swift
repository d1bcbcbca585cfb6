import FakeGitHub
import FoundationEssentials
import Model
import TestSupport
import Testing

private struct Finding: Decodable {
    let check: String
    let status: String
    let message: String
}

@Suite struct DoctorCommandTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try installSystemctl(printing: "LoadState=not-found")
    }

    private func installSystemctl(printing properties: String) throws {
        try fixture.run(
            "mkdir -p bin; printf '#!/bin/sh\\nprintf \"%%s\\\\n\" \(properties)\\n' >bin/systemctl; chmod +x bin/systemctl"
        )
    }

    /// Returns the findings by check name. `environment` consists of shell assignments.
    private func runDoctor(_ environment: String = "", expectedStatus: Int32 = 0) throws -> [String: Finding] {
        let output = try fixture.run(
            "PATH=~/bin:$PATH \(environment) ghcache doctor --json", expectedStatus: expectedStatus
        ).standardOutput
        let findings = try JSONDecoder().decode([Finding].self, from: Data(output.utf8))
        return Dictionary(findings.map { ($0.check, $0) }) { first, _ in first }
    }

    private func syncOrganization() throws {
        try fixture.run(
            "ghcache sync org:acme 'team:acme/*' collaborators:acme/widget stargazers:acme/widget --no-avatars")
    }

    @Test func conformingServerRefutesNoAssumption() throws {
        try syncOrganization()
        let findings = try runDoctor()
        #expect(findings.values.filter { $0.status != "ok" }.map(\.check) == ["not-probed"])
        #expect(findings.values.count { $0.message.hasPrefix("Confirmed") } >= Assumption.allCases.count - 3)
    }

    @Test func everyAssumptionIsProbedOrNamedAsNotProbed() throws {
        let findings = try runDoctor("GHCACHE_ANONYMOUS=1")
        let unprobedText = try #require(findings["not-probed"]?.message)
        for assumption in Assumption.allCases.map(\.rawValue) {
            #expect((findings[assumption] != nil) != unprobedText.contains(assumption), "\(assumption)")
        }
    }

    /// Each case replaces the responses whose path contains `path`.
    @Test(arguments: [
        ("missing-account", "/user/2147483647", 404, "<html>"),
        ("membership-checks", "/core/memberships/", 404, #"{"message":"Not Found","documentation_url":""}"#),
        ("search-limit", "/search/users", 422, #"{"message":"Too far","documentation_url":""}"#),
        ("avatar-images", "/u/", 200, "<html>"),
    ])
    func contradictingResponseRefutesTheAssumption(check: String, path: String, status: Int, body: String) throws {
        try fixture.run("ghcache sync team:acme/core --no-avatars")
        fixture.github.setInterceptor { request in
            request.path.contains(path) ? .respond(status: status, body: Array(body.utf8)) : .serve
        }
        let isError = try #require(Assumption(rawValue: check)).affectsCorrectness
        #expect(try runDoctor(expectedStatus: isError ? 1 : 0)[check]?.message.hasPrefix("Refuted") == true)
    }

    @Test func serverWithoutPathsByIDRefutesThem() throws {
        fixture.github.updateOptions { $0.servesListsByID = false }
        #expect(try runDoctor()["paths-by-id"]?.status == "warning")
    }

    @Test func outputHasNoTokenProfileTextOrSecretTeam() throws {
        let secretTeam = try #require(fixture.github.serverState.teams.first { $0.isSecret })
        try fixture.run("ghcache sync 'team:acme/*' team:acme/\(secretTeam.slug) search:mona --no-avatars")
        let profileTexts = try fixture.run("ghcache query --format '{login}\\n{name}\\n{bio}'").lines.filter {
            $0.count > 5
        }
        let output = try runDoctor().values.map { $0.check + " " + $0.message }.joined(separator: "\n")
        #expect(output.contains("team:acme/[private]"))
        #expect(
            (profileTexts + ["mona", "secret-token", "acme/" + secretTeam.slug]).filter { output.contains($0) } == [])
    }

    @Test func outputOmitsTheStandardErrorOfTheTokenCommand() throws {
        let findings = try runDoctor(
            "GHCACHE_TOKEN= GHCACHE_TOKEN_COMMAND='echo vault-$((6*7)) >&2; false'", expectedStatus: 1)
        #expect(!findings.values.contains { $0.message.contains("vault-42") })
    }

    @Test func serverWithoutGraphQLRefutesNothing() throws {
        try fixture.run("ghcache sync org:acme --no-avatars")
        fixture.github.setInterceptor { $0.path.hasSuffix("graphql") ? .respondWithError(404, "Not Found") : .serve }
        #expect(try runDoctor().values.filter { $0.message.hasPrefix("Refuted") }.map(\.check) == [])
    }

    @Test func doctorDoesNotChangeTheCache() throws {
        try syncOrganization()
        let checksum = try fixture.run("cksum cache.db").standardOutput
        _ = try runDoctor("GHCACHE_TOKEN=bad", expectedStatus: 1)
        #expect(try fixture.run("cksum cache.db").standardOutput == checksum)
    }

    @Test func weakerTokenIsAWarningForEachLimitedSource() throws {
        try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars")
        #expect(try runDoctor("GHCACHE_TOKEN=member")["team:acme/*"]?.status == "warning")
        #expect(try runDoctor("GHCACHE_TOKEN=weak", expectedStatus: 1)["org:acme"]?.status == "warning")
    }

    @Test func missingSingleSignOnIsAnErrorWithoutTheAuthorizationURL() throws {
        try fixture.run("ghcache sync 'team:acme/*' --no-avatars")
        let findings = try runDoctor("GHCACHE_TOKEN=sso", expectedStatus: 1)
        #expect(findings["single-sign-on"]?.status == "error")
        #expect(!findings.values.contains { $0.message.contains("authorization_request") })
    }

    @Test(arguments: [
        ("GHCACHE_TOKEN=bad", "token"), ("GHCACHE_TOKEN= GHCACHE_TOKEN_COMMAND='exit 1'", "token"),
        ("GHCACHE_TOKEN=", "token"),
    ])
    func unusableTokenIsAnError(environment: String, check: String) throws {
        try fixture.run("ghcache sync mona --no-avatars")
        #expect(try runDoctor(environment, expectedStatus: 1)[check]?.status == "error")
    }

    @Test func expiringTokenIsAWarningInDoctorAndStatus() throws {
        fixture.github.updateOptions { $0.tokenExpiryTimes["secret-token"] = $0.now() + 3.5 * 86_400 }
        try fixture.run("ghcache sync mona --no-avatars")
        #expect(try runDoctor()["token-expiry"]?.status == "warning")
        #expect(try fixture.run("ghcache status --check").standardError.contains("expires in 3 days"))
    }

    @Test func unreadableCacheIsAnErrorAndTheServerIsStillChecked() throws {
        try fixture.run("yes | head -c 9000 >cache.db")
        let findings = try runDoctor(expectedStatus: 1)
        #expect(findings["cache"]?.status == "error")
        #expect(findings["api"]?.status == "ok")
    }

    @Test(arguments: [("active", "ok"), ("inactive", "warning"), ("failed", "error")])
    func stateOfAnEnabledUnitIsReported(activeState: String, status: String) throws {
        try installSystemctl(printing: "LoadState=loaded UnitFileState=enabled ActiveState=" + activeState)
        #expect(try runDoctor(expectedStatus: status == "error" ? 1 : 0)["system-unit"]?.status == status)
    }
}
