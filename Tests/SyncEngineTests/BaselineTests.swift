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

@SyncActor @Suite struct BaselineTests {
    private let fixture: SyncFixture

    init() throws { fixture = try SyncFixture() }

    @Test(arguments: ["secret", "secret-rotated"])
    func tenArrivalsInEmptyListHaveJoinedForSameViewer(token: String) async throws {
        fixture.removeOutsideCollaborators()
        try await fixture.sync("outside:acme")
        let ids = fixture.addOutsideCollaborators(count: 10)
        fixture.setToken(token)
        try await fixture.sync()
        #expect(try fixture.readHistory() == makeHistory(.joined, ids))
        #expect(fixture.notices == [])
    }

    @Test func tenArrivalsInEmptyListAreReportedBaselineForAnotherViewer() async throws {
        fixture.removeOutsideCollaborators()
        try await fixture.sync("outside:acme")
        fixture.addOutsideCollaborators(count: 10)
        fixture.setToken("ghs_app")
        try await fixture.sync()
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.notices == [.newBaseline(Source(parsing: "outside:acme"), .wasEmpty)])
    }

    @Test func followersOfFormerlyPrivateProfileAreReportedBaseline() async throws {
        fixture.github.updateState { $0.updateAccount(1) { $0.isPrivate = true } }
        try await fixture.sync("followers:mona")
        fixture.github.updateState { $0.updateAccount(1) { $0.isPrivate = false } }
        try await fixture.sync()
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.notices == [.newBaseline(Source(parsing: "followers:mona"), .wasEmpty)])
    }

    @Test func listThatFallsBelowPaginationLimitIsReportedBaseline() async throws {
        fixture.github.updateOptions { $0.maxStargazerCount = 200 }
        try await fixture.sync("stargazers:acme/widget")
        fixture.github.updateOptions { $0.maxStargazerCount = 40_000 }
        try await fixture.sync()
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.notices == [.newBaseline(Source(parsing: "stargazers:acme/widget"), .wasCapped)])
    }

    @Test(arguments: [
        ("org:acme", "billing", ListNote.publicOnly),
        ("collaborators:acme/widget", "ghs_actions", .directCollaboratorsOnly),
    ])
    func partialListHasNoteUntilStrongerTokenTakesBaseline(source: String, token: String, note: ListNote) async throws {
        fixture.setToken(token)
        try await fixture.sync(source)
        #expect(try fixture.findList(source).note == note)
        fixture.setToken("ghs_app")
        try await fixture.sync()
        #expect(try fixture.findList(source).isComplete)
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.notices == [.newBaseline(Source(parsing: source), .visibilityIncreased)])
    }

    @Test(arguments: [
        ("org:acme", "billing", FakeList.members), ("collaborators:acme/widget", "ghs_actions", .collaborators),
    ])
    func weakerTokenRemovesNoMembers(source: String, token: String, list: FakeList) async throws {
        try await fixture.sync(source)
        fixture.setToken(token)
        try await fixture.sync()
        #expect(try fixture.findList(source).problem == .reducedVisibility)
        #expect(try fixture.readHistory() == [])
        try fixture.expectCacheMatchesServer(of: list, as: source)
    }

    @Test func acceptedShortCollaboratorListRecordsNoDepartures() async throws {
        try await fixture.sync("collaborators:acme/widget")
        fixture.setToken("ghs_actions")
        fixture.settings.acceptsDepartures = true
        try await fixture.sync("collaborators:acme/widget")
        #expect(try fixture.queryCachedIDs() == fixture.github.serverState.listDirectMemberIDs(of: .collaborators))
        #expect(try fixture.readHistory() == [])
    }

    @Test(arguments: ["secret", "ghs_actions"])
    func collaboratorsOfPersonalRepositoryAreComplete(token: String) async throws {
        fixture.setToken(token)
        try await fixture.sync("collaborators:mona/dotfiles")
        #expect(try fixture.findList("collaborators:mona/dotfiles").isComplete)
    }

    @Test func emptyCollaboratorListIsNotBaseline() async throws {
        fixture.github.setInterceptor {
            $0.path.hasSuffix("/collaborators") ? .respond(status: 200, body: Array("[]".utf8)) : .serve
        }
        try await fixture.sync("collaborators:mona/dotfiles")
        #expect(try fixture.findList("collaborators:mona/dotfiles").note == .directCollaboratorsOnly)
        fixture.github.setInterceptor(nil)
        try await fixture.sync()
        #expect(try fixture.readHistory() == [])
    }

    @Test func outsideCollaboratorsAreNotTakenFromNonMemberToken() async throws {
        fixture.setToken("ghs_actions")
        fixture.github.setInterceptor {
            $0.path.hasSuffix("/outside_collaborators") ? .respond(status: 200, body: Array("[]".utf8)) : .serve
        }
        try await fixture.sync("outside:acme")
        #expect(try fixture.findList("outside:acme").problem == .accessDenied(requiredAccess: .owners))
    }

    @Test func returningAccountHasNotJoinedListWhoseBaselineOmittedIt() async throws {
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("org:acme")
        fixture.github.updateState { $0.deleteAccount(id) }
        try await fixture.sync("org:acme", "team:acme/core")
        fixture.github.updateState { $0.restoreAccount(id) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)", "returned \(id)"])
    }

    @Test func returningAccountHasJoinedListThatOmittedItWhileVisible() async throws {
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("org:acme", "team:acme/odd")
        try await fixture.sync()
        fixture.github.updateState { $0.deleteAccount(id) }
        try await fixture.sync()
        fixture.github.updateState { serverState in
            serverState.restoreAccount(id)
            serverState.addMember(id, to: .team("odd"))
        }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)", "joined \(id)", "returned \(id)"])
    }

    @Test func eTagIsClearedOnlyOnPagesWithTheExactAccountID() throws {
        let listID = try fixture.cache.write { writer in
            let listID = try writer.trackSource(Source(parsing: "org:acme"), origin: .user)
            for (number, accountID) in [(1, 12), (2, 112)] {
                var page = ListPage()
                page.accountIDs = [accountID]
                page.etag = "etag"
                try writer.savePage(page, number: number, of: listID)
            }
            try writer.clearETags(ofPagesContaining: 12, in: listID)
            return listID
        }
        #expect(try [1, 2].map { try fixture.reader.findPage($0, of: listID)?.etag } == [nil, "etag"])
    }
}
