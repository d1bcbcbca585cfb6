import Model
import SQLite
import TestSupport
import Testing

@testable import Store

/// Each test edits the released cache of format 2 into a state that version 0.2 can produce, and then migrates it.
@Suite struct HistoryMigrationTests {
    /// A time after the fixture's last sync, in milliseconds.
    private static let laterTime = 1_799_500_000_000
    private static let coreListID = 1
    private static let organizationListID = 2
    private static let collaboratorsListID = 3
    private static let oddListID = 7

    private let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    private func migrate(format: Int = 2, after script: String = "") throws -> CacheFile {
        let path = try directory.copyReleasedCache(format: format)
        try Connection(path: path, isReadOnly: false).execute(script: script)
        return try CacheFile.openForWriting(at: path)
    }

    @Test(arguments: [(-1, coreListID), (0, oddListID)])
    func reusedSlugChangesHolderWhenFormerHolderWasRetired(offset: Int, expectedListID: Int) throws {
        let cache = try migrate(
            after: """
                UPDATE lists SET retired_at = \(Self.laterTime) WHERE id = \(Self.coreListID);
                UPDATE lists SET subject = 'acme/core' WHERE id = \(Self.oddListID);
                INSERT INTO aliases VALUES ('acme/odd', \(Self.oddListID));
                """)
        let holder = try cache.read { try $0.fetchNameHistory() }.findHolder(
            of: Source(kind: .team, target: "acme/core"), at: Timestamp(milliseconds: Self.laterTime + offset))
        #expect(holder?.id == expectedListID)
    }

    @Test func teamThatWasRetiredAndFoundAgainHasItsMembersInBetween() throws {
        let cache = try migrate(
            after: """
                INSERT INTO past_members SELECT *, \(Self.laterTime), 'retired' FROM members WHERE list_id = \(Self.coreListID);
                UPDATE members SET since = \(Self.laterTime + 1000) WHERE list_id = \(Self.coreListID);
                """)
        let memberships = try cache.read {
            try $0.fetchMembershipAttributes(of: 1, asOf: Timestamp(milliseconds: Self.laterTime + 500))
        }
        #expect(memberships.count { $0.listID == Self.coreListID } == 1)
    }

    @Test(arguments: [("grant_pages", ListNote?.none), ("NULL", .directCollaboratorsOnly)])
    func collaboratorListIsPartialUnlessItsTeamsWereReadable(grantPages: String, expectedNote: ListNote?) throws {
        let cache = try migrate(after: "UPDATE lists SET grant_pages = \(grantPages)")
        #expect(try cache.read { try $0.findList(id: Self.collaboratorsListID)?.note } == expectedNote)
    }

    @Test func pastJoinAndDepartureGetTheirRoles() throws {
        let cache = try migrate(
            after: """
                INSERT INTO past_members VALUES
                    (\(Self.oddListID), 1, NULL, NULL, 'member', \(Self.laterTime), \(Self.laterTime + 10), 'new_role'),
                    (\(Self.oddListID), 1, NULL, NULL, 'maintainer', \(Self.laterTime + 10), \(Self.laterTime + 20), 'left');
                INSERT INTO history (at, kind, account_id, list_id) VALUES
                    (\(Self.laterTime + 1), 'joined', 1, \(Self.oddListID)), (\(Self.laterTime + 21), 'left', 1, \(Self.oddListID));
                """)
        let changes = try cache.read { try $0.fetchChanges(HistoryFilter(accountID: 1), limit: 2) }
        #expect(changes.map(\.role) == [.maintainer, .member])
    }

    @Test(arguments: [(1, Bool?.none), (2, false)])
    func busyIsKnownOnlyIfFormatStoredStatuses(format: Int, expectedValue: Bool?) throws {
        let account = try #require(try migrate(format: format).read { try $0.findAccount(id: 1) })
        #expect(account.isBusyIfKnown(at: .sample) == expectedValue)
    }

    @Test func longPeriodWithoutEvidenceOfASyncBecomesAGap() throws {
        let resumeTime = Self.laterTime + Duration.days(30).milliseconds
        let cache = try migrate(after: "UPDATE lists SET synced_at = \(resumeTime) WHERE id = \(Self.coreListID)")
        let timestamp = Timestamp(milliseconds: Self.laterTime)
        let gaps = try cache.read { try $0.fetchGaps(of: $0.fetchLists(), overlapping: timestamp...timestamp) }
        let lastChange = try #require(try cache.read { try $0.findLastChange() })
        let expectedGap = ListGap(
            listID: Self.coreListID, reason: .notSynced, since: lastChange.timestamp,
            until: Timestamp(milliseconds: resumeTime))
        #expect(gaps == [expectedGap])
    }

    @Test func noteAndForgottenMemberBecomeOpenGaps() throws {
        let cache = try migrate(
            after: """
                UPDATE lists SET note = 'capped' WHERE id = \(Self.coreListID);
                INSERT INTO forgotten SELECT min(account_id) FROM members WHERE list_id = \(Self.coreListID);
                """)
        let gaps = try cache.read { try $0.fetchOpenGaps(of: $0.fetchLists()) }
        #expect(Set(gaps.filter { $0.listID == Self.coreListID }.map(\.reason)) == [.note(.capped), .forgottenMember])
    }

    @Test(arguments: [("'owner'", OrganizationVisibility.nonMember), ("role", .member)])
    func memberListWithOnlyOwnersIsPartial(roleExpression: String, visibility: OrganizationVisibility) throws {
        let cache = try migrate(
            after: """
                UPDATE lists SET view = 1 WHERE id = \(Self.organizationListID);
                UPDATE members SET role = \(roleExpression) WHERE list_id = \(Self.organizationListID);
                """)
        #expect(try cache.read { try $0.findList(id: Self.organizationListID) }?.visibility == visibility)
    }
}
