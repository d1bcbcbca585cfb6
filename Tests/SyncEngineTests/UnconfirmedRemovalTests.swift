import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import Testing

/// Tests for responses that falsely suggest removals, and for real removals that must still be recorded.
@SyncActor @Suite struct UnconfirmedRemovalTests {
    @Test(arguments: [true, false])
    func privateProfileRecordsNoMembershipChanges(isPrivateAtFirst: Bool) async throws {
        let fixture = try SyncFixture()
        for isPrivate in [isPrivateAtFirst, true, false] {
            fixture.github.updateState { $0.updateAccount(1) { $0.isPrivate = isPrivate } }
            try await fixture.sync("followers:mona")
        }
        try fixture.expectCacheMatchesServer()
        #expect(try fixture.readHistory() == [])
    }

    @Test(
        arguments: [("followers:mona", 2), ("org:acme", 1), ("org:acme", 2), ("collaborators:acme/widget", 1)],
        [true, false])
    func spuriousEmptyPageRecordsNoMembershipChanges(emptyPage: (source: String, page: Int), isFirstSync: Bool)
        async throws
    {
        let fixture = try SyncFixture {
            $0.followerCount = 108
            $0.memberCount = 108
        }
        if !isFirstSync { try await fixture.sync(emptyPage.source) }
        fixture.github.setInterceptor {
            $0.isPage(emptyPage.page) ? .respond(status: 200, body: Array("[]".utf8)) : .serve
        }
        try await fixture.sync(emptyPage.source)
        fixture.github.setInterceptor(nil)
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.readHistory() == [])
    }

    @Test func validationErrorOnLaterPageIsNotTreatedAsCap() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("followers:mona")
        fixture.github.setInterceptor { $0.isPage(2) ? .respondWithError(422, "Validation Failed") : .serve }
        #expect(try await fixture.sync().listFailures.count == 1)
        fixture.github.setInterceptor(nil)
        let id = fixture.github.updateState { $0.createAccount("newcomer") }
        fixture.github.updateState { $0.addMember(id, to: .followers()) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["joined \(id)"])
    }

    @Test func accountDeletedDuringListFailureIsRestoredToList() async throws {
        let fixture = try SyncFixture()
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("team:acme/core")
        fixture.github.updateState { $0.deleteAccount(id) }
        fixture.github.setInterceptor { $0.path.hasSuffix("/members") ? .respond(status: 503) : .serve }
        try await fixture.sync()
        fixture.github.updateState { $0.restoreAccount(id) }
        fixture.github.setInterceptor(nil)
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")
        #expect(try fixture.readHistory() == ["gone \(id)", "returned \(id)"])
    }

    @Test func demotionRequiresConfirmationByRoleQuery() async throws {
        let fixture = try SyncFixture()
        let id = fixture.listServerMembers(.team("core"))[2]
        fixture.github.updateState { $0.setRole(.maintainer, of: id, in: .team("core")) }
        try await fixture.sync("team:acme/core")
        fixture.github.setInterceptor {
            $0.query["role"] == "maintainer" ? .respond(status: 200, body: Array("[]".utf8)) : .serve
        }
        #expect(try await fixture.sync().changeCounts == [:])
        fixture.github.setInterceptor(nil)
        fixture.github.updateState { $0.setRole(.member, of: id, in: .team("core")) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["changed \(id)"])
    }

    @Test func acceptDeparturesResolvesReducedVisibilityAndDeletedOwner() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("org:acme", "contributors:acme/*")
        fixture.setToken("weak")
        fixture.github.setInterceptor {
            ["/user/2", "/users/acme"].contains($0.path) ? .respondWithError(404, "Not Found") : .serve
        }
        #expect(Set(try await fixture.sync().listFailures.map(\.problem)) == [.reducedVisibility, .noLongerVisible])
        fixture.settings.acceptsDepartures = true
        try await fixture.sync("org:acme", "contributors:acme/*")
        fixture.settings.acceptsDepartures = false
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.queryCachedIDs() == fixture.listServerMembers(.publicMembers).sorted())
    }

    @Test func massRemovalIsAcceptedAfterSuccessfulScanWithSameToken() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("org:acme")
        fixture.setToken("rotated")
        try await fixture.sync()
        let leavingIDs = fixture.listServerMembers(.members).filter { $0 > 20 }
        fixture.github.updateState { serverState in
            for id in leavingIDs { serverState.removeMember(id, from: .members) }
        }
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.readHistory() == leavingIDs.map { "left \($0)" }.sorted())
    }

    @Test func acceptDeparturesRecordsUnconfirmedRemovals() async throws {
        let fixture = try SyncFixture { $0.followerCount = 12 }
        try await fixture.sync("followers:mona")
        fixture.github.updateState { $0.setMembers(of: .followers(), to: []) }
        #expect(try await fixture.sync().listFailures.map(\.problem) == [.unconfirmedMassRemoval(count: 12)])
        fixture.settings.acceptsDepartures = true
        #expect(try await fixture.sync("followers:mona").changeCounts == [.left: 12])
    }

    @Test func deletedAccountIsGoneDespiteCappedAndFailedLists() async throws {
        let fixture = try SyncFixture { $0.maxStargazerCount = 200 }
        let id = fixture.listServerMembers(.stargazers)[5]
        fixture.github.updateState { $0.addMember(id, to: .team("core")) }
        try await fixture.sync("stargazers:acme/widget", "team:acme/core")
        fixture.github.updateState { $0.deleteAccount(id) }
        fixture.github.setInterceptor { $0.path.hasSuffix("/members") ? .respond(status: 503) : .serve }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)"])
        #expect(try !fixture.queryCachedIDs().contains(id))
    }

    @Test func changesBeforeFirstProfileFetchAreRecorded() async throws {
        let fixture = try SyncFixture()
        fixture.settings.usesGraphQL = false
        let deletedID = fixture.listServerMembers()[3]
        let renamedID = fixture.listServerMembers()[4]
        let paths = [deletedID, renamedID].map { "/user/\($0)" }
        fixture.github.setInterceptor { paths.contains($0.path) ? .respond(status: 503) : .serve }
        try await fixture.sync("followers:mona")
        fixture.github.setInterceptor(nil)
        fixture.github.updateState { serverState in
            serverState.deleteAccount(deletedID)
            serverState.renameAccount(renamedID, to: "new-name")
        }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(deletedID)", "renamed \(renamedID)"])
    }

    @Test func joinAfterEarlierRestorationIsRecorded() async throws {
        let fixture = try SyncFixture()
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("org:acme", "team:acme/core")
        fixture.github.updateState { $0.deleteAccount(id) }
        try await fixture.sync()
        fixture.github.updateState { serverState in
            serverState.restoreAccount(id)
            serverState.removeMember(id, from: .team("core"))
        }
        for _ in 0..<2 { try await fixture.sync() }
        fixture.github.updateState { $0.addMember(id, to: .team("core")) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)", "joined \(id)", "returned \(id)"])
    }

    @Test func rowSkippedByAnonymousBaselineIsNotRecordedAsJoin() async throws {
        let fixture = try SyncFixture {
            $0.followerCount = 150
            $0.anonymousQuota = 5000
        }
        fixture.setToken(nil)
        let github = fixture.github
        let leavingID = fixture.listServerMembers()[5]
        github.setInterceptor { request in
            if request.isPage(2) { github.updateState { $0.removeMember(leavingID, from: .followers()) } }
            return .serve
        }
        try await fixture.sync("followers:mona")
        let newAccountID = github.updateState { $0.createAccount("newcomer") }
        github.updateState { $0.addMember(newAccountID, to: .followers()) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["joined \(newAccountID)", "left \(leavingID)"])
    }

    @Test(arguments: ["<html>Not Found</html>", #"{"message":"no route"}"#])
    func nonGitHub404DoesNotMarkAccountGone(body: String) async throws {
        let fixture = try SyncFixture()
        fixture.settings.usesGraphQL = false
        try await fixture.sync("mona")
        fixture.github.setInterceptor { _ in .respond(status: 404, body: Array(body.utf8)) }
        #expect(try await fixture.sync().profiles.failedCount == 1)
        #expect(try fixture.readHistory() == [])
    }

    @Test func visibilityIsDetectedForEveryTokenType() async throws {
        let fixture = try SyncFixture()
        for token in ["ghs_actions1", "ghs_app1", "member", "ghs_app2"] {
            fixture.setToken(token)
            #expect(try await fixture.sync("org:acme").isComplete, "\(token)")
        }
        fixture.setToken("ghs_actions2")
        #expect(try await fixture.sync().listFailures.map(\.problem) == [.reducedVisibility])
        fixture.setToken("sso")
        guard case .needsSingleSignOn(let authorizationURL) = try await fixture.sync().listFailures.first?.problem
        else {
            throw ListProblem.unspecified
        }
        #expect(authorizationURL?.contains("/sso") == true)
        #expect(try fixture.readHistory() == [])
        try fixture.expectCacheMatchesServer(of: .members, as: "org:acme")
    }
}
