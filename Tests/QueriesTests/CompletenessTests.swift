import Model
import Queries
import Query
import Store
import TestSupport
import Testing

private let organization = Source(kind: .org, target: "acme")
private let teamPattern = Source(kind: .team, target: "acme/*")
private let accounts = (1...4).map { Account.makeSample($0, "user\($0)") }

private func makeTimestamp(day: Int) -> Timestamp { .sample + .days(day) }

extension CacheFixture {
    fileprivate static func makeOrganization() throws -> CacheFixture {
        let fixture = try CacheFixture()
        try fixture.addAccounts(accounts, to: "org:acme", roles: [1: .owner, 2: .member, 3: .member, 4: .member])
        try fixture.addAccounts([accounts[0]], to: "team:acme/core", roles: [1: .maintainer])
        try fixture.setTeam("acme/core")
        return fixture
    }

    fileprivate func markSynced(_ source: String, day: Int, note: ListNote? = nil) throws {
        try updateList(source) { try $0.markSynced($1.id, note: note, credentialKey: nil, at: makeTimestamp(day: day)) }
    }

    fileprivate func expandTeams(day: Int, visibility: OrganizationVisibility) throws {
        try cache.write { writer in
            let subscriptionID = try writer.addSubscription(for: teamPattern, origin: .user)
            try writer.markExpanded(subscriptionID, pages: [], visibility: visibility, at: makeTimestamp(day: day))
        }
    }

    fileprivate func assessSearch(_ terms: String, grouping: Grouping? = nil, asOfDay: Int? = nil, today: Int = 0)
        throws -> Completeness
    {
        let request = SearchRequest(
            query: try Query(parsing: [terms]), grouping: grouping, asOf: asOfDay.map(makeTimestamp))
        let queries = QueryService(reader, at: makeTimestamp(day: today))
        return try queries.search(request, groupLimit: 10).assessCompleteness()
    }

    fileprivate func assessChanges(sinceDay: Int, untilDay: Int? = nil, today: Int) throws -> [Completeness.Reason] {
        var filter = HistoryFilter(since: makeTimestamp(day: sinceDay))
        filter.until = untilDay.map(makeTimestamp)
        let queries = QueryService(reader, at: makeTimestamp(day: today))
        return try queries.assessCompleteness(
            ofChangesMatching: filter, sources: [organization], lists: reader.resolveLists(matching: organization)
        ).gaps.map(\.reason)
    }
}

@Suite struct CompletenessTests {
    private let fixture: CacheFixture

    init() throws { fixture = try CacheFixture.makeOrganization() }

    @Test(arguments: ["", "user1", "in:org:acme -in:team:acme/*", "in:org:acme -role:owner", "-role:maintainer"])
    func completeDataHasNoGap(terms: String) throws { #expect(try fixture.assessSearch(terms).gaps == []) }

    @Test(arguments: [ListNote.publicOnly, .capped, .nearCap, .searchCapped, .membersHidden, .tooLarge])
    func noteIsAGap(note: ListNote) throws {
        try fixture.markSynced("org:acme", day: 0, note: note)
        #expect(try fixture.assessSearch("in:org:acme").gaps == [.init(.note(note), in: organization)])
    }

    @Test(arguments: [
        ("", true), ("user1", true), ("in:org:acme", true), ("in:team:acme/core OR language:go", true),
        ("in:team:acme/core", false),
    ])
    func gapIsReportedOnlyIfTheSearchUsesTheList(terms: String, isReported: Bool) throws {
        try fixture.markSynced("org:acme", day: 0, note: .publicOnly)
        #expect(try fixture.assessSearch(terms).gaps.isEmpty != isReported)
    }

    @Test(arguments: [
        ("-in:org:acme", true), ("in:org:acme -role:owner", true), ("-role:owner", true),
        ("language:go OR -in:org:acme", true), ("in:org:acme", false), ("role:owner", false),
        ("in:org:acme -in:team:acme/core", false), ("in:org:acme -language:go", false),
    ])
    func onlyNegationOverThePartialListIsUnsupported(terms: String, isUnsupported: Bool) throws {
        try fixture.markSynced("org:acme", day: 0, note: .publicOnly)
        #expect(try fixture.assessSearch(terms).isResultUnsupported == isUnsupported)
    }

    @Test func negationOverAFailingListIsUnsupported() throws {
        try fixture.updateList("team:acme/core") {
            try $0.markListFailed($1.id, problem: .noLongerVisible, at: .sample)
        }
        #expect(try fixture.assessSearch("-in:team:acme/core").isResultUnsupported)
    }

    @Test(arguments: [("-in:team:acme/*", true), ("-in:team:acme/c*", true), ("-in:team:acme/core", false)])
    func hiddenSecretTeamsInvalidateOnlyANegatedPattern(terms: String, isUnsupported: Bool) throws {
        try fixture.expandTeams(day: 0, visibility: .member)
        #expect(try fixture.assessSearch(terms).isResultUnsupported == isUnsupported)
    }

    @Test func hiddenSecretTeamsAreReportedWhenGroupingByTeam() throws {
        try fixture.expandTeams(day: 0, visibility: .member)
        #expect(try fixture.assessSearch("in:org:acme", grouping: .team).gaps.map(\.reason) == [.secretTeamsHidden])
    }

    @Test func hiddenSecretTeamsDoNotAffectASearchOfTheOrganization() throws {
        try fixture.expandTeams(day: 0, visibility: .member)
        #expect(try fixture.assessSearch("user1").gaps == [])
    }

    @Test func negatedPatternThatIsNotTrackedIsUnsupported() throws {
        try fixture.addAccounts([accounts[1]], to: "team:globex/core")
        let expectedGap = Completeness.Gap(
            .patternNotTracked, in: Source(kind: .team, target: "globex/*"), invalidatesResult: true)
        #expect(try fixture.assessSearch("in:org:acme -in:team:globex/*").gaps == [expectedGap])
    }

    @Test(arguments: [("role:maintainer", false), ("-role:maintainer", true)])
    func unknownRoleIsAGap(roleTerm: String, isUnsupported: Bool) throws {
        try fixture.addAccounts([accounts[1]], to: "team:acme/core")
        let expectedGap = Completeness.Gap(
            .unknownRoles, in: Source(kind: .team, target: "acme/core"), invalidatesResult: isUnsupported)
        #expect(try fixture.assessSearch("in:team:acme/core " + roleTerm).gaps == [expectedGap])
    }

    @Test func forgottenMemberOnlyWarns() throws {
        try fixture.cache.write { try $0.forgetAccount(2) }
        #expect(try fixture.assessSearch("-in:org:acme").gaps == [.init(.forgottenMember, in: organization)])
    }

    @Test func forgottenFormerMemberAffectsOnlyThePast() throws {
        try fixture.removeMembers([2], from: "org:acme", at: makeTimestamp(day: 1))
        try fixture.markSynced("org:acme", day: 2)
        try fixture.cache.write { try $0.forgetAccount(2) }
        #expect(try fixture.assessSearch("in:org:acme", today: 2).gaps == [])
        #expect(try fixture.assessSearch("in:org:acme", asOfDay: 0, today: 2).gaps.map(\.reason) == [.forgottenMember])
    }

    /// The two queries select the two SQL plans of `fetchProfileAge`.
    @Test(arguments: ["in:org:acme", "in:team:acme/core"])
    func unfetchedProfileOfAMemberIsAGap(terms: String) throws {
        let member = Member(identity: Account.makeSample(9, "new").identity)
        for source in ["org:acme", "team:acme/core"] { try fixture.addMembers([member], to: source) }
        #expect(try fixture.assessSearch(terms).gaps == [.init(.profilesNotFetched)])
    }

    @Test(arguments: ["in:org:acme", "in:team:acme/core"])
    func unfetchedProfileOfAnotherListIsNoGap(terms: String) throws {
        try fixture.addMembers([Member(identity: Account.makeSample(9, "new").identity)], to: "followers:user1")
        #expect(try fixture.assessSearch(terms).gaps == [])
    }

    @Test func ageIsThatOfTheOldestListUsed() throws {
        try fixture.addAccounts([.makeSample(9, "new")], to: "followers:user1", at: makeTimestamp(day: 200))
        #expect(try fixture.assessSearch("", today: 200).syncedAt == .sample)
        #expect(try fixture.assessSearch("in:followers:user1", today: 200).syncedAt == makeTimestamp(day: 200))
    }

    @Test(arguments: ["org:acme", "team:acme/core"])
    func ageIncludesTheProfiles(source: String) throws {
        try fixture.markSynced(source, day: 20)
        #expect(try fixture.assessSearch("in:" + source, today: 20).syncedAt == .sample)
    }

    @Test(arguments: [(7, false), (8, true)])
    func dataIsStaleAfterSevenDays(today: Int, isStale: Bool) throws {
        #expect(try fixture.assessSearch("", today: today).isStale == isStale)
    }

    @Test(arguments: [
        (StopReason.tokenRejected(origin: "GH_TOKEN"), true), (.quotaExhausted(.core, until: .sample), false),
    ])
    func failedSyncIsAGapUnlessItWasRateLimited(stopReason: StopReason, isReported: Bool) throws {
        try fixture.cache.write { try $0.setJSON(for: .syncProblem, to: SyncProblem(stopReason: stopReason)) }
        #expect(try fixture.assessSearch("").gaps.isEmpty != isReported)
    }

    /// The list is synced on days 0, 1, 40 and 41.
    @Test(arguments: [(0, nil), (3, nil), (4, 1), (39, 1), (40, nil), (43, nil), (44, 41)] as [(Int, Int?)])
    func pastInstantNeedsASyncInThePrecedingTwoDays(asOfDay: Int, lastSyncDay: Int?) throws {
        for day in [1, 40, 41] { try fixture.markSynced("org:acme", day: day) }
        let expectedGaps = lastSyncDay.map {
            [
                Completeness.Gap(
                    .notSynced(lastSyncedAt: makeTimestamp(day: $0)), in: organization, invalidatesResult: true)
            ]
        }
        #expect(try fixture.assessSearch("in:org:acme", asOfDay: asOfDay, today: 60).gaps == expectedGaps ?? [])
    }

    @Test(arguments: [(0, false), (1, true), (2, false)])
    func pastInstantHasTheNoteOfThatTime(asOfDay: Int, isPartial: Bool) throws {
        try fixture.markSynced("org:acme", day: 1, note: .publicOnly)
        try fixture.markSynced("org:acme", day: 2)
        #expect(try fixture.assessSearch("in:org:acme", asOfDay: asOfDay, today: 2).gaps.isEmpty != isPartial)
    }

    @Test func instantAtWhichATeamWasHiddenIsUnsupported() throws {
        try fixture.retireSource("team:acme/core", at: makeTimestamp(day: 1))
        try fixture.setTeam("acme/core")
        try fixture.markSynced("team:acme/core", day: 2)
        let completeness = try fixture.assessSearch("in:team:acme/core", asOfDay: 1, today: 2)
        #expect(completeness.gaps.map(\.reason) == [.hidden(since: makeTimestamp(day: 1))])
        #expect(completeness.isResultUnsupported)
    }

    @Test func negatedPatternIsUnsupportedBeforeAnOwnerExpandedIt() throws {
        try fixture.expandTeams(day: 0, visibility: .member)
        try fixture.expandTeams(day: 2, visibility: .owner)
        #expect(try fixture.assessSearch("-in:team:acme/*", asOfDay: 1, today: 2).isResultUnsupported)
        #expect(try !fixture.assessSearch("-in:team:acme/*", today: 2).isResultUnsupported)
    }

    @Test func laterWeakerTokenDoesNotMakeAnEarlierInstantPartial() throws {
        try fixture.expandTeams(day: 2, visibility: .member)
        try fixture.expandTeams(day: 3, visibility: .owner)
        #expect(try fixture.assessSearch("-in:team:acme/*", asOfDay: 1, today: 3).gaps == [])
        #expect(
            try fixture.assessSearch("-in:team:acme/*", asOfDay: 2, today: 3).gaps.map(\.reason) == [.secretTeamsHidden]
        )
    }

    @Test(arguments: [
        (ListProblem.invalidRows, "-in:team:acme/core", true), (.invalidRows, "in:team:acme/core", false),
        (.possiblyHidden, "in:team:acme/core", true),
    ])
    func failureAtAPastInstantIsReportedAfterRecovery(problem: ListProblem, terms: String, isUnsupported: Bool) throws {
        try fixture.updateList("team:acme/core") {
            try $0.markListFailed($1.id, problem: problem, at: makeTimestamp(day: 1))
        }
        try fixture.markSynced("team:acme/core", day: 2)
        let completeness = try fixture.assessSearch(terms, asOfDay: 1, today: 2)
        #expect(completeness.gaps.count == 1)
        #expect(completeness.isResultUnsupported == isUnsupported)
    }

    @Test(arguments: [("in:org:globex", true), ("in:team:globex/core", false)])
    func groupingByTeamNeedsAllTeamsUnlessTheQuerySelectsTeams(terms: String, isReported: Bool) throws {
        for source in ["org:globex", "team:globex/core"] { try fixture.addAccounts([accounts[1]], to: source) }
        #expect(
            try fixture.assessSearch(terms, grouping: .team).gaps.map(\.reason)
                == (isReported ? [.patternNotTracked] : []))
    }

    @Test func forgottenFormerMemberIsAGapInAQueryForFormerMembers() throws {
        try fixture.removeMembers([2], from: "org:acme")
        try fixture.cache.write { try $0.forgetAccount(2) }
        #expect(try fixture.assessSearch("is:former", today: 1).gaps.map(\.reason) == [.forgottenMember])
    }

    @Test(arguments: [(0, true), (2, false)])
    func noteThatEndedAffectsOnlyAPeriodThatIncludesIt(sinceDay: Int, isReported: Bool) throws {
        try fixture.markSynced("org:acme", day: 0, note: .publicOnly)
        for day in [1, 3] { try fixture.markSynced("org:acme", day: day) }
        let expectedReasons: [Completeness.Reason] = isReported ? [.partialEarlier(until: makeTimestamp(day: 1))] : []
        #expect(try fixture.assessChanges(sinceDay: sinceDay, today: 3) == expectedReasons)
    }

    @Test func periodWithoutASyncNamesTheLastSync() throws {
        #expect(try fixture.assessChanges(sinceDay: 2, today: 3) == [.notSynced(lastSyncedAt: .sample)])
    }

    @Test func pastPeriodInsideAGapNamesTheLastSync() throws {
        try fixture.markSynced("org:acme", day: 40)
        #expect(try fixture.assessChanges(sinceDay: 10, untilDay: 20, today: 40) == [.notSynced(lastSyncedAt: .sample)])
    }

    @Test func periodWithASyncHasNoGap() throws {
        try fixture.markSynced("org:acme", day: 40)
        #expect(try fixture.assessChanges(sinceDay: 10, today: 40) == [])
    }

    @Test func periodBeforeTheFirstSyncIsReported() throws {
        #expect(try fixture.assessChanges(sinceDay: -5, today: 0) == [.historyStartsLater(since: .sample)])
    }
}
