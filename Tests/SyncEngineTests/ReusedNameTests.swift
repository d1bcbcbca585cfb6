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

@SyncActor @Suite struct ReusedNameTests {
    private let fixture: SyncFixture
    private let coreIDs: [Int]
    private let oddIDs: [Int]
    /// A time after the first sync, and before any rename.
    private let checkpoint: Timestamp

    init() async throws {
        fixture = try SyncFixture()
        try await fixture.sync("team:acme/*")
        coreIDs = fixture.listServerMembers(.team("core"))
        oddIDs = fixture.listServerMembers(.team("odd"))
        checkpoint = fixture.makeCheckpoint()
    }

    private func applyAndSync(_ change: (inout FakeServerState) -> Void) async throws {
        fixture.github.updateState(change)
        try await fixture.sync()
    }

    private func replaceCoreWithOdd() async throws {
        try await applyAndSync { serverState in
            serverState.deleteTeam("core")
            serverState.renameTeam("odd", to: "core")
        }
    }

    @Test(arguments: ["in:team:acme/core", "in:team:acme/co*"])
    func nameAndPatternResolveToHolderAtThatTime(term: String) async throws {
        try await replaceCoreWithOdd()
        #expect(try fixture.queryPastIDs(term, at: checkpoint) == coreIDs)
        #expect(try fixture.queryPastIDs(term, at: fixture.makeCheckpoint()) == oddIDs)
    }

    @Test func swappedSlugsResolveToHolderInEachPeriod() async throws {
        var checkpoints = [checkpoint]
        for _ in 0..<2 {
            try await applyAndSync { serverState in
                for (slug, newSlug) in [("core", "temporary"), ("odd", "core"), ("temporary", "odd")] {
                    serverState.renameTeam(slug, to: newSlug)
                }
            }
            checkpoints.append(fixture.makeCheckpoint())
        }
        #expect(
            try checkpoints.map { try fixture.queryPastIDs("in:team:acme/core", at: $0) } == [coreIDs, oddIDs, coreIDs])
    }

    @Test func laterNameThatNoListHadResolvesToItsCurrentHolder() async throws {
        try await applyAndSync { $0.renameTeam("core", to: "kernel") }
        #expect(try fixture.queryPastIDs("in:team:acme/kernel", at: checkpoint) == coreIDs)
    }

    @Test func nameBetweenDeletionAndReuseIsRetired() async throws {
        try await applyAndSync { $0.deleteTeam("core") }
        let retiredAt = try #require(try fixture.findList("team:acme/core").retiredAt)
        let timestamp = fixture.makeCheckpoint()
        try await applyAndSync { $0.renameTeam("odd", to: "core") }
        #expect(throws: CacheError.sourceRetired(try Source(parsing: "team:acme/core"), at: retiredAt)) {
            try fixture.queryPastIDs("in:team:acme/core", at: timestamp)
        }
    }

    @Test(arguments: ["in:team:acme/co*", "in:team:globex/co*", "in:team:acme/core", "in:team:globex/core"])
    func bothNamesOfRenamedOrganizationResolve(term: String) async throws {
        try await applyAndSync { $0.renameAccount(FakeServerState.organizationID, to: "globex") }
        #expect(try fixture.queryPastIDs(term, at: checkpoint) == coreIDs)
    }
}
