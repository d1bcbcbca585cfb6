import Concurrency
import FakeGitHub
import GitHub
import HTTP
import Model
import Queries
import Query
import Store
import SyncEngine
import TestSupport
import Testing

/// A real cache file and a fake GitHub server on loopback, sharing one `TestClock`.
@SyncActor final class SyncFixture {
    let clock = TestClock()
    let github: FakeGitHub
    let directory: TemporaryDirectory
    let cache: CacheFile
    var settings: SyncSettings
    private(set) var events: [SyncEvent] = []

    init(_ configure: (inout FakeOptions) -> Void = { _ in }) throws {
        github = try FakeGitHub { [clock] options in
            options.now = { Double(clock.now.milliseconds) / 1000 }
            configure(&options)
        }
        directory = try TemporaryDirectory()
        cache = try CacheFile.openForWriting(at: directory["cache.db"])
        settings = SyncSettings(
            endpoint: try Endpoint(parsing: github.url), httpConfiguration: .init(userAgent: "test"), credential: nil)
        settings.fetchesAvatars = false
        setToken("secret")
    }

    deinit { github.stop() }

    func setToken(_ token: String?) { settings.credential = Credential(token, origin: "the test") }

    /// Syncs `sources`. The server's statistics are reset first, so they cover only this sync.
    @discardableResult
    func sync(_ sources: String..., waitsForQuota: Bool = false) async throws -> SyncReport {
        clock.advance(by: .minutes(2))
        github.resetStats()
        let syncer = Syncer(cache: cache, settings: settings, clock: clock) { [unowned self] in events.append($0) }
        return try await syncer.sync(sources.map(Source.init(parsing:)), waitsForQuota: waitsForQuota)
    }

    func listServerMembers(_ list: FakeList = .followers()) -> [Int] { github.serverState.listMemberIDs(of: list) }

    var reader: Reader { WriteBatch(cache).reader }

    func findList(_ name: String) throws -> TrackedList {
        try #require(try reader.findList(named: Source(parsing: name)))
    }

    /// Returns the IDs of the cached accounts that match the query `terms`.
    func queryCachedIDs(_ terms: String = "") throws -> [Int] {
        var ids: [Int] = []
        try QueryService(reader, at: .sample).search(
            SearchRequest(query: Query(parsing: [terms]), grouping: .ungrouped, sort: .id),
            groupLimit: 1
        )
        .forEachID(limit: nil) { ids.append($0) }
        return ids
    }

    /// Returns the history as sorted strings such as `left 12`.
    func readHistory() throws -> [String] {
        try reader.fetchChanges(HistoryFilter(), limit: nil).map { "\($0.kind) \($0.accountID)" }.sorted()
    }

    /// Expects the cached members, roles, profiles and avatars of the source `name` to match `list` on the server.
    func expectCacheMatchesServer(
        of list: FakeList = .followers(), as name: String = "followers:mona",
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let serverState = github.serverState
        #expect(try queryCachedIDs("in:" + name) == listServerMembers(list).sorted(), sourceLocation: sourceLocation)
        let roles = try reader.fetchRolesByAccountID(in: findList(name).id).compactMapValues { $0?.rawValue }
        #expect(roles == serverState.roles(in: list).mapValues(\.name), sourceLocation: sourceLocation)
        for serverAccount in listServerMembers(list).compactMap(serverState.findAccount(id:))
        where serverAccount.hasProfile {
            let account = try reader.findAccount(id: serverAccount.id)
            let profile = account?.profile
            let expected = [
                serverAccount.login, serverAccount.name, serverAccount.company, serverAccount.bio,
                serverAccount.location, "\(serverAccount.followerCount)",
            ].map { $0 == "" ? nil : $0 }
            let actual = [
                account?.login, profile?.name, profile?.company, profile?.bio, profile?.location,
                profile?.followerCount.map(String.init),
            ]
            #expect(actual == expected, sourceLocation: sourceLocation)
            #expect(account?.isGone == false, sourceLocation: sourceLocation)
            if settings.fetchesAvatars {
                #expect(
                    try reader.fetchAvatar(of: serverAccount.id) == serverAccount.avatar.encodedBytes,
                    sourceLocation: sourceLocation)
            }
        }
    }
}

extension FakeRequest {
    func isPage(_ number: Int) -> Bool { query["page"] == String(number) }
}
