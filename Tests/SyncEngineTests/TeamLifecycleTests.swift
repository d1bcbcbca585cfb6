import Concurrency
import FakeGitHub
import GitHub
import Model
import Queries
import Query
import Store
import SyncEngine
import TestSupport
import Testing

@SyncActor @Suite struct TeamLifecycleTests {
    private let fixture: SyncFixture

    init() throws { fixture = try SyncFixture() }

    /// Returns the history as sorted strings such as `left 12 maintainer`.
    private func readHistoryWithRoles() throws -> [String] {
        try fixture.readChanges().map { "\($0.kind) \($0.accountID) \($0.role?.rawValue ?? "null")" }.sorted()
    }

    /// Retires the secret team by accepting its absence with a token that cannot see it.
    private func hideSecretTeam() async throws {
        fixture.setToken("member")
        fixture.settings.acceptsDepartures = true
        try await fixture.sync("team:acme/*")
        fixture.settings.acceptsDepartures = false
        fixture.setToken("secret")
    }

    @Test(arguments: [true, false])
    func membersOfCreatedTeamHaveJoinedWithTheirRoles(usesGraphQL: Bool) async throws {
        fixture.settings.usesGraphQL = usesGraphQL
        try await fixture.sync("team:acme/*")
        fixture.github.updateState { serverState in
            serverState.createTeam("admins", isSecret: true, members: [1, 3])
            serverState.setRole(.maintainer, of: 3, in: .team("admins"))
        }
        try await fixture.sync()
        #expect(try readHistoryWithRoles() == ["joined 1 member", "joined 3 maintainer"])
    }

    @Test(arguments: ["team:acme/*", "team:acme/design"])
    func membersOfDeletedTeamHaveLeftWithTheirRoles(source: String) async throws {
        try await fixture.sync(source)
        let roles = fixture.github.serverState.roles(in: .team("design"))
        fixture.github.updateState { $0.deleteTeam("design") }
        fixture.settings.acceptsDepartures = source == "team:acme/design"
        #expect(try await fixture.sync().isComplete)
        #expect(try readHistoryWithRoles() == roles.map { "left \($0) \($1.name)" }.sorted())
    }

    @Test func deletedAccountHasNotLeftDeletedTeam() async throws {
        try await fixture.sync("team:acme/*")
        let ids = fixture.listServerMembers(.team("odd"))
        fixture.github.updateState { serverState in
            serverState.deleteAccount(ids[0])
            serverState.deleteTeam("odd")
        }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(ids[0])"] + makeHistory(.left, ids.dropFirst()))
    }

    @Test func teamThatBecomesVisibleRecordsNoChanges() async throws {
        fixture.setToken("member")
        try await fixture.sync("team:acme/*")
        fixture.setToken("secret")
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .team("security"), as: "team:acme/security")
        #expect(try fixture.readHistory() == [])
    }

    @Test func teamThatBecomesSecretRecordsNoChanges() async throws {
        fixture.setToken("member")
        try await fixture.sync("team:acme/*")
        for isSecret in [true, false] {
            fixture.github.updateState { $0.setSecret(isSecret, team: "design") }
            try await fixture.sync()
            #expect(try (fixture.findList("team:acme/design").retiredAt != nil) == isSecret)
        }
        #expect(try fixture.readHistory() == [])
    }

    @Test func teamThatFirstListingSkippedRecordsNoChanges() async throws {
        let fixture = try SyncFixture { $0.teamCount = 110 }
        let counter = AtomicCounter()
        fixture.github.setInterceptor { [github = fixture.github] request in
            if request.path.hasSuffix("/teams") && request.isPage(2) && counter.increment() == 1 {
                github.updateState { $0.deleteTeam("design") }
            }
            return .serve
        }
        try await fixture.sync("team:acme/*")
        try await fixture.sync()
        #expect(try fixture.readHistory() == [])
    }

    @Test func hiddenTeamHasItsLastKnownMembersInTheGap() async throws {
        try await fixture.sync("team:acme/*")
        try await hideSecretTeam()
        let checkpoint = fixture.makeCheckpoint()
        try await fixture.sync()
        #expect(
            try fixture.queryPastIDs("in:team:acme/security", at: checkpoint)
                == fixture.listServerMembers(.team("security")))
    }

    @Test func returningTeamRecordsExactlyTheChangesInTheGap() async throws {
        try await fixture.sync("org:acme", "team:acme/*")
        let ids = fixture.listServerMembers(.team("security"))
        try await hideSecretTeam()
        fixture.github.updateState { serverState in
            serverState.removeMember(ids[1], from: .team("security"))
            serverState.addMember(1, to: .team("security"))
            serverState.deleteAccount(ids[2])
        }
        try await fixture.sync("org:acme")
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(ids[2])", "joined 1", "left \(ids[1])"])
        try fixture.expectCacheMatchesServer(of: .team("security"), as: "team:acme/security")
        try fixture.cache.verifySearchIndex()
    }

    @Test(arguments: ["team:acme/*", "team:acme/ent:sre"])
    func enterpriseTeamIsSynced(source: String) async throws {
        fixture.github.updateState { _ = $0.createTeam("ent:sre", members: [1, 3]) }
        #expect(try await fixture.sync(source).isComplete)
        #expect(try fixture.queryCachedIDs("in:team:acme/ent:*") == [1, 3])
    }

    @Test func unreadableEnterpriseTeamHasNoteAndNoLaterJoins() async throws {
        try await fixture.sync("team:acme/*")
        fixture.github.updateState { serverState in
            serverState.createTeam("ent:sre", members: [1, 3])
            serverState.setServesMembers(false, team: "ent:sre")
        }
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.findList("team:acme/ent:sre").note == .unreadableEnterpriseTeam)
        fixture.github.updateState { $0.setServesMembers(true, team: "ent:sre") }
        try await fixture.sync()
        #expect(try fixture.readHistory() == [])
    }
}
