import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import Testing

@SyncActor @Suite struct HistoryTests {
    @Test(arguments: [true, false])
    func eachChangeKindIsRecordedOnce(usesGraphQL: Bool) async throws {
        let fixture = try SyncFixture { $0.followerCount = 150 }
        fixture.settings.usesGraphQL = usesGraphQL
        try await fixture.sync("followers:mona")
        let ids = fixture.listServerMembers()
        let newAccountID = fixture.github.updateState { serverState in
            serverState.removeMember(ids[140], from: .followers())
            serverState.renameAccount(ids[1], to: "renamed")
            serverState.updateAccount(ids[2]) { $0.company = "Elsewhere" }
            serverState.updateAccount(ids[3]) { $0.followerCount += 1 }
            serverState.deleteAccount(ids[4])
            let newAccountID = serverState.createAccount("newcomer")
            serverState.addMember(newAccountID, to: .followers())
            return newAccountID
        }
        try await fixture.sync()
        try fixture.expectCacheMatchesServer()
        let expected = [
            "changed \(ids[2])", "gone \(ids[4])", "joined \(newAccountID)", "left \(ids[140])", "renamed \(ids[1])",
        ]
        #expect(try fixture.readHistory() == expected)

        fixture.github.updateState { $0.restoreAccount(ids[4]) }
        if !fixture.listServerMembers().contains(ids[4]) {
            fixture.github.updateState { $0.addMember(ids[4], to: .followers()) }
        }
        try await fixture.sync()
        #expect(try fixture.readHistory() == expected + ["returned \(ids[4])"])
    }

    @Test func deletedAccountInTwoListsRecordsGoneWithoutLeft() async throws {
        let fixture = try SyncFixture()
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("org:acme", "team:acme/core")
        fixture.github.updateState { $0.deleteAccount(id) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)"])

        fixture.github.updateState { $0.restoreAccount(id) }
        for list in [FakeList.members, .team("core")] { fixture.github.updateState { $0.addMember(id, to: list) } }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)", "returned \(id)"])
    }

    @Test func deletedAccountRecordsNothingWhileUnsyncedListContainsIt() async throws {
        let fixture = try SyncFixture()
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("org:acme", "team:acme/core")
        fixture.github.updateState { $0.deleteAccount(id) }
        try await fixture.sync("team:acme/core")
        #expect(try fixture.readHistory() == [])
        try fixture.cache.write { _ = try $0.eraseList(fixture.findList("org:acme").id) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["gone \(id)"])
    }

    @Test func staleListRowDoesNotRestoreGoneAccount() async throws {
        let fixture = try SyncFixture()
        let id = fixture.listServerMembers(.team("core"))[2]
        try await fixture.sync("team:acme/core")
        fixture.github.updateState { $0.deleteAccount(id) }
        try await fixture.sync()
        let body = Array(#"[{"id":\#(id),"login":"stale"}]"#.utf8)
        fixture.github.setInterceptor { $0.isPage(1) ? .respond(status: 200, body: body) : .serve }
        try await fixture.sync("followers:mona")
        #expect(try fixture.readHistory() == ["gone \(id)"])
    }

    @Test(arguments: ["[]", "[null]", #"[{"id":5}]"#])
    func defectiveFirstScanIsNotUsedAsBaseline(body: String) async throws {
        let fixture = try SyncFixture()
        fixture.github.setInterceptor { $0.isPage(1) ? .respond(status: 200, body: Array(body.utf8)) : .serve }
        try await fixture.sync("followers:mona")
        #expect(try !fixture.findList("followers:mona").isComplete)
        fixture.github.setInterceptor(nil)
        try await fixture.sync()
        try fixture.expectCacheMatchesServer()
        #expect(try fixture.readHistory() == [])
    }

    @Test func addingTokenAfterInterruptedSyncRescansList() async throws {
        let fixture = try SyncFixture()
        fixture.setToken(nil)
        fixture.github.setInterceptor {
            $0.path.hasPrefix("/user/") && $0.token == nil
                ? .respondWithError(403, "rate limit", headers: ["retry-after": "600"]) : .serve
        }
        #expect(try await fixture.sync("org:acme").stopReason != nil)
        fixture.clock.advance(by: .minutes(10))
        fixture.setToken("member")
        try await fixture.sync("org:acme")
        try fixture.expectCacheMatchesServer(of: .members, as: "org:acme")
    }

    @Test func newPageAfterFullPageIsFetched() async throws {
        let fixture = try SyncFixture { $0.followerCount = 200 }
        try await fixture.sync("followers:mona")
        try await fixture.sync()
        #expect(fixture.github.stats.usedPoints(for: .core) == 0)
        let id = fixture.github.updateState { $0.createAccount("newcomer") }
        fixture.github.updateState { $0.addMember(id, to: .followers()) }
        try await fixture.sync()
        #expect(try fixture.readHistory() == ["joined \(id)"])
    }

    @Test(arguments: [true, false])
    func rowSkippedAtPageBoundaryRecordsNoChange(isFirstSync: Bool) async throws {
        let fixture = try SyncFixture { $0.followerCount = 150 }
        if !isFirstSync { try await fixture.sync("followers:mona") }
        let github = fixture.github
        let leavingID = fixture.listServerMembers()[5]
        let counter = AtomicCounter()
        github.setInterceptor { request in
            if request.isPage(2) && counter.increment() == 1 {
                github.updateState { $0.removeMember(leavingID, from: .followers()) }
            }
            return .serve
        }
        try await fixture.sync("followers:mona")
        try await fixture.sync()
        try fixture.expectCacheMatchesServer()
        #expect(try fixture.readHistory() == (isFirstSync ? [] : ["left \(leavingID)"]))
    }

    @Test func switchingTokenAndAPIRecordsNoChanges() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("org:acme", "team:acme/odd")
        let previousProfiles = try fixture.queryCachedIDs().map { try fixture.reader.findAccount(id: $0)?.profile }
        fixture.setToken("another")
        fixture.settings.usesGraphQL = false
        try await fixture.sync()
        #expect(
            try fixture.queryCachedIDs().map { try fixture.reader.findAccount(id: $0)?.profile } == previousProfiles)
        #expect(try fixture.readHistory() == [])
    }

    @Test func tokenVisibilityChangeRecordsNoMembershipChanges() async throws {
        let fixture = try SyncFixture()
        fixture.setToken("weak")
        try await fixture.sync("org:acme")
        #expect(try fixture.findList("org:acme").note == .publicOnly)
        #expect(try fixture.queryCachedIDs().count == 40)
        fixture.setToken("strong")
        try await fixture.sync("org:acme", "stargazers:acme/widget")
        fixture.setToken("weak")
        #expect(try await fixture.sync().listFailures.count == 2)
        #expect(try fixture.findList("stargazers:acme/widget").problem == .accessDenied(requiredAccess: .collaborators))
        try fixture.expectCacheMatchesServer(of: .members, as: "org:acme")
        try fixture.expectCacheMatchesServer(of: .stargazers, as: "stargazers:acme/widget")
        #expect(try fixture.readHistory() == [])
    }

    @Test(arguments: ["[]", #"[{"login":"no-id"}]"#])
    func pageWithMissingRowsRemovesNoMembers(body: String) async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("followers:mona")
        let leavingID = fixture.listServerMembers()[0]
        fixture.github.updateState { $0.removeMember(leavingID, from: .followers()) }
        fixture.github.setInterceptor { $0.isPage(1) ? .respond(status: 200, body: Array(body.utf8)) : .serve }
        #expect(try await fixture.sync().listFailures.count == 1)
        #expect(try fixture.queryCachedIDs().count == fixture.listServerMembers().count + 1)
        #expect(try fixture.readHistory() == [])
    }

    @Test func cappedListKeepsMembersAndHasNote() async throws {
        let fixture = try SyncFixture { $0.maxStargazerCount = 200 }
        try await fixture.sync("stargazers:acme/widget")
        let leavingID = fixture.listServerMembers(.stargazers)[0]
        fixture.github.updateState { $0.removeMember(leavingID, from: .stargazers) }
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.queryCachedIDs().count == 201)
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.findList("stargazers:acme/widget").note != nil)
    }

    @Test(arguments: [true, false])
    func reassignedLoginResolvesToNewHolder(isNewHolderSeenFirst: Bool) async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("mona", "team:acme/odd")
        let newHolderID = fixture.github.updateState { serverState in
            serverState.renameAccount(1, to: "lisa")
            let id = serverState.createAccount("Mona")
            serverState.addMember(id, to: .team("odd"))
            return id
        }
        if !isNewHolderSeenFirst { try await fixture.sync("user:mona") }
        try await fixture.sync("team:acme/odd")
        #expect(try fixture.reader.findAccountID(login: "mona") == newHolderID)
        try await fixture.sync()
        #expect(try fixture.reader.findAccountID(login: "mona") == newHolderID)
        #expect(try fixture.reader.findAccountID(login: "lisa") == 1)
    }

    @Test(arguments: [true, false])
    func avatarAtSameURLIsReplacedOnlyByValidImage(usesGraphQL: Bool) async throws {
        let fixture = try SyncFixture()
        fixture.settings.fetchesAvatars = true
        fixture.settings.usesGraphQL = usesGraphQL
        try await fixture.sync("team:acme/core")
        let previousAvatar = try fixture.reader.fetchAvatar(of: 1)
        fixture.github.updateState { $0.replaceAvatar(of: 1) }
        for action in [
            FakeAction.respond(status: 200, body: Array("<html>Sign in</html>".utf8)), .truncateBody, .sendInfiniteBody,
        ] {
            fixture.github.setInterceptor { $0.kind == .avatar && $0.path == "/u/1" ? action : .serve }
            try await fixture.sync()
            #expect(previousAvatar != nil)
            #expect(try fixture.reader.fetchAvatar(of: 1) == previousAvatar)
        }
        fixture.github.setInterceptor(nil)
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")
        #expect(try fixture.readHistory() == ["changed 1"])
        #expect(!fixture.github.stats.wasTokenSentToAvatarHost)
    }
}
