import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import Testing

@SyncActor @Suite struct PatternTests {
    @Test(arguments: [true, false])
    func teamPatternSyncsRolesAndParents(usesGraphQL: Bool) async throws {
        let fixture = try SyncFixture { $0.memberCount = 150 }
        fixture.settings.usesGraphQL = usesGraphQL
        fixture.github.updateState { $0.createTeam("everyone", members: $0.listMemberIDs(of: .members)) }
        #expect(try await fixture.sync("org:acme", "team:acme/*").isComplete)
        let serverState = fixture.github.serverState
        try fixture.expectCacheMatchesServer(of: .members, as: "org:acme")
        for team in serverState.teams {
            try fixture.expectCacheMatchesServer(of: .team(team.slug), as: "team:acme/" + team.slug)
            let list = try fixture.findList("team:acme/" + team.slug)
            #expect(list.entity?.parentTeamID == team.parentID)
            #expect(list.entity?.isSecret == team.isSecret)
            #expect(list.parentPattern?.name == "team:acme/*")
        }

        fixture.settings.maxAge = .days(1)
        try await fixture.sync()
        #expect(fixture.github.stats.usedPoints(for: .core) == 0)
        // One point each for the teams, the organization's statuses, and the statuses of `odd`, who are not members.
        #expect(fixture.github.stats.usedPoints(for: .graphql) == (usesGraphQL ? 3 : 0))
        #expect(try fixture.readHistory() == [])
    }

    @Test func teamBatchSizeShrinksUntilRequestsSucceed() async throws {
        let fixture = try SyncFixture {
            $0.teamCount = 60
            $0.maxGraphQLBatchSize = 15
        }
        #expect(try await fixture.sync("team:acme/*").isComplete)
        #expect(try fixture.reader.fetchLists().allSatisfy(\.isComplete))
        #expect(try fixture.reader.fetchLists().count == fixture.github.serverState.teams.count)
        let largeTeamPaths = fixture.github.serverState.teams.filter {
            fixture.listServerMembers(.team($0.slug)).count > 100
        }
        .map {
            "/\($0.id)/members"
        }
        let paths = fixture.github.requestLog.map(\.request.path).filter { $0.hasSuffix("/members") }
        #expect(paths.allSatisfy { largeTeamPaths.contains(where: $0.hasSuffix) })
        #expect(fixture.github.requestLog.contains { $0.statusCode == 502 })
    }

    @Test func patternFollowsTeamCreationRenameAndDeletion() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("team:acme/*")
        let designerIDs = fixture.listServerMembers(.team("design"))
        fixture.github.updateState { serverState in
            serverState.createTeam("new", members: [1])
            serverState.renameTeam("core", to: "kernel")
            serverState.deleteTeam("design")
        }
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.queryCachedIDs("in:team:acme/new") == [1])
        #expect(try fixture.findList("team:acme/core").name == "team:acme/kernel")
        #expect(try fixture.findList("team:acme/design").retiredAt != nil)
        #expect(try fixture.readHistory() == ["joined 1"] + makeHistory(.left, designerIDs))
        #expect(
            try fixture.reader.fetchLists(withCurrentOrFormerMember: designerIDs[0]).contains {
                $0.name == "team:acme/design"
            })
    }

    @Test(arguments: [true, false])
    func possiblyHiddenTeamsAreNotRetired(hasReducedVisibility: Bool) async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("team:acme/*")
        if hasReducedVisibility {
            fixture.setToken("member")
        } else {
            fixture.github.setInterceptor {
                $0.path.hasSuffix("/teams") ? .respond(status: 200, body: Array("[]".utf8)) : .serve
            }
        }
        for _ in 0..<2 { try await fixture.sync() }
        #expect(try fixture.findList("team:acme/security").problem == .possiblyHidden)
        try fixture.expectCacheMatchesServer(of: .team("security"), as: "team:acme/security")

        fixture.settings.acceptsDepartures = true
        #expect(try await fixture.sync("team:acme/*").isComplete)
        #expect(try fixture.findList("team:acme/security").retiredAt != nil)
        fixture.setToken("owner")
        fixture.github.setInterceptor(nil)
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .team("security"), as: "team:acme/security")
        #expect(try fixture.readHistory() == [])
    }

    @Test func repositoryPatternMatchesPublicNonForks() async throws {
        let fixture = try SyncFixture()
        #expect(try await fixture.sync("contributors:acme/*", "contributors:acme/docs").isComplete)
        #expect(
            try fixture.reader.fetchLists().map(\.source.slug).sorted() == [
                "docs", "monolith", "placeholder", "widget",
            ])
        #expect(try fixture.findList("contributors:acme/monolith").note == .tooLarge)

        let docsID = try #require(fixture.github.serverState.findRepository("docs")?.id)
        fixture.github.updateState { $0.updateRepository(docsID) { $0.isPrivate = true } }
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.findList("contributors:acme/docs").parentPattern == nil)
        try fixture.expectCacheMatchesServer(of: .contributors(to: docsID), as: "contributors:acme/docs")
    }

    @Test(arguments: [true, false])
    func promotionIsRecordedAndDepartureIsNotDemotion(usesGraphQL: Bool) async throws {
        let fixture = try SyncFixture()
        fixture.settings.usesGraphQL = usesGraphQL
        try await fixture.sync("org:acme", "team:acme/*")
        let github = fixture.github
        let promotedID = try #require(github.serverState.listMemberIDs(of: .team("odd"), as: .member).first)
        let ownerID = try #require(
            github.serverState.listMemberIDs(of: .members, as: .owner).first { $0 != FakeServerState.viewerID })
        github.updateState { $0.setRole(.maintainer, of: promotedID, in: .team("odd")) }
        github.setInterceptor { request in
            if request.query["role"] == "admin" { github.updateState { $0.removeMember(ownerID, from: .members) } }
            return .serve
        }
        for _ in 0..<2 { try await fixture.sync() }
        #expect(try fixture.readHistory() == ["changed \(promotedID)", "left \(ownerID)"])
        let change = try fixture.reader.fetchChanges(HistoryFilter(accountID: promotedID), limit: 1).first
        #expect(
            [change?.source?.name, change?.field?.rawValue, change?.oldValue, change?.newValue] == [
                "team:acme/odd", "role", "member", "maintainer",
            ])
    }

    @Test func dataHiddenFromTokenIsUnknownUntilAccessible() async throws {
        let fixture = try SyncFixture()
        fixture.setToken("weak")
        let report = try await fixture.sync("org:acme", "team:acme/*", "outside:acme", "collaborators:acme/widget")
        #expect(
            Set(report.listFailures.map(\.problem)) == [
                .accessDenied(requiredAccess: .members), .accessDenied(requiredAccess: .owners),
                .accessDenied(requiredAccess: .writers),
            ])
        #expect(
            try fixture.reader.fetchRolesByAccountID(in: fixture.findList("org:acme").id).values.allSatisfy {
                $0 == nil
            })

        fixture.setToken("owner")
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.readHistory() == [])
        try fixture.expectCacheMatchesServer(of: .collaborators, as: "collaborators:acme/widget")
        try fixture.expectCacheMatchesServer(of: .outsideCollaborators, as: "outside:acme")
        let grants = try fixture.reader.fetchTeamGrants(of: fixture.findList("collaborators:acme/widget"))
        #expect(grants?.map { "\($0.slug) \($0.role)" }.sorted() == ["core write", "design read", "platform maintain"])
    }
}
