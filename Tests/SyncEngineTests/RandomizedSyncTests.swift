import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import TestSupport
import Testing

@SyncActor @Test(arguments: 1...scaleIterationCount(3))
func historyRecordsEachEventOnceDespiteFaults(seed: Int) async throws {
    let fixture = try SyncFixture {
        $0.followerCount = 230
        $0.memberCount = 120
        $0.seed = UInt64(seed)
        $0.quota = 100_000
    }
    fixture.removeOutsideCollaborators()
    let mutator = RandomMutator(fixture.github, seed: seed)
    try await fixture.sync(
        "followers:mona", "org:acme", "team:acme/*", "stargazers:acme/widget", "collaborators:acme/widget",
        "outside:acme")
    var eventCount = 0
    var pastStates = [(timestamp: fixture.makeCheckpoint(), serverState: fixture.github.serverState)]
    for round in 0..<3 {
        let lastChangeID = try fixture.reader.fetchLastSequenceNumber()
        let roundStart = fixture.serverTime
        mutator.start()
        for _ in 0..<3 { try await syncWithFaults(fixture, mutator) }
        // Cancelled requests may still reach the interceptor, and must not change the server any further.
        fixture.github.setInterceptor(nil)
        let expectedEvents = mutator.stopAndCollectEvents()

        fixture.setToken("owner\(mutator.nextInteger(in: 0...999_999))")
        fixture.clock.advance(by: .hours(2))
        #expect(try await fixture.sync().isComplete)
        let recordedEvents = try readEvents(in: fixture, after: lastChangeID)
        #expect(recordedEvents == expectedEvents, "\(Array(recordedEvents.difference(from: expectedEvents)))")
        let timestamps =
            try [roundStart] + fixture.readChanges(after: lastChangeID).map(\.timestamp) + [fixture.makeCheckpoint()]
        #expect(timestamps == timestamps.sorted())
        eventCount += expectedEvents.count
        pastStates.append((fixture.makeCheckpoint(), fixture.github.serverState))
        try await refillEmptyList(fixture, round: round)
    }

    let lists = RandomMutator.makeListsByName(in: fixture.github.serverState)
    #expect(eventCount > 10)
    #expect(try Set(fixture.reader.fetchLists().map(\.name)) == Set(lists.keys + ["outside:acme"]))
    for (name, list) in lists { try fixture.expectCacheMatchesServer(of: list, as: name) }
    #expect(try Set(fixture.queryCachedIDs()) == Set(lists.values.flatMap(fixture.listServerMembers)))
    for (timestamp, serverState) in pastStates { try expectPastMatches(serverState, in: fixture, at: timestamp) }
    try fixture.cache.verifySearchIndex()
}

/// Returns the changes after `sequenceNumber` in the format of `RandomMutator.stopAndCollectEvents()`.
@SyncActor private func readEvents(in fixture: SyncFixture, after sequenceNumber: Int) throws -> [String] {
    var events = try fixture.readChanges(after: sequenceNumber).filter { $0.source == nil }.map {
        "\($0.kind) \($0.accountID) "
    }
    for list in try fixture.reader.fetchLists(includingRetired: true) {
        let label = list.source.kind == .team ? RandomMutator.makeLabel(teamID: list.entity?.id ?? 0) : list.name
        let filter = HistoryFilter(listIDs: [list.id], afterSequenceNumber: sequenceNumber)
        let changes = try fixture.reader.fetchChanges(filter, limit: nil).filter { $0.source != nil }
        events += changes.map { "\($0.kind) \($0.accountID) \(label)" }
    }
    return events.sorted()
}

/// Expects each list name and the team pattern to have had, at `timestamp`, the members in `serverState`.
@SyncActor private func expectPastMatches(
    _ serverState: FakeServerState, in fixture: SyncFixture, at timestamp: Timestamp
) throws {
    for (name, list) in RandomMutator.makeListsByName(in: serverState) {
        let expectedIDs = serverState.listMemberIDs(of: list).sorted()
        #expect(try fixture.queryPastIDs("in:" + name, at: timestamp) == expectedIDs, "\(name)")
    }
    let matchingTeams = serverState.teams.filter { $0.slug.contains("o") }
    let expectedIDs = Set(matchingTeams.flatMap { serverState.listMemberIDs(of: .team($0.slug)) }).sorted()
    guard !matchingTeams.isEmpty else { return }
    #expect(try fixture.queryPastIDs("in:team:acme/*o*", at: timestamp) == expectedIDs)
}

/// Fills the empty list `outside:acme` and empties it again, each time with a new token of the same viewer.
@SyncActor private func refillEmptyList(_ fixture: SyncFixture, round: Int) async throws {
    let lastChangeID = try fixture.reader.fetchLastSequenceNumber()
    let ids = fixture.addOutsideCollaborators(count: 12, loginPrefix: "vendor\(round)")
    fixture.setToken("owner-refill\(round)")
    try await fixture.sync("outside:acme")
    fixture.removeOutsideCollaborators()
    fixture.setToken("owner-drain\(round)")
    fixture.settings.acceptsDepartures = true
    try await fixture.sync("outside:acme")
    fixture.settings.acceptsDepartures = false
    let expectedEvents = (makeHistory(.joined, ids) + makeHistory(.left, ids)).map { $0 + " outside:acme" }
    #expect(try readEvents(in: fixture, after: lastChangeID) == expectedEvents)
}

/// Runs a sync with a random token and API, injected faults, concurrent server changes, and possibly a cancellation or a
/// wrong clock.
@SyncActor private func syncWithFaults(_ fixture: SyncFixture, _ mutator: RandomMutator) async throws {
    for _ in 0..<mutator.nextInteger(in: 0...6) { mutator.applyRandomChange() }
    let tokenPrefixes = ["secret", "secret", "secret", "member", "weak", "billing", "ghs_app", "ghs_actions"]
    // A token that expires during the sync is replaced with one of the same viewer, or sometimes of another.
    let firstPrefix = tokenPrefixes[mutator.nextInteger(in: 0...7)]
    let secondPrefix = mutator.nextInteger(in: 0...2) > 0 ? firstPrefix : tokenPrefixes[mutator.nextInteger(in: 0...7)]
    let firstToken = firstPrefix + String(mutator.nextInteger(in: 0...999_999))
    let secondToken = secondPrefix + String(mutator.nextInteger(in: 0...999_999))
    fixture.setTokenCommand("[ $n = 1 ] && echo \(firstToken) || echo \(secondToken)")
    try fixture.directory.write([], to: "runs")
    defer { fixture.settings.tokenProvider = nil }
    let expiryRequestNumber = mutator.nextInteger(in: 1...60)
    let clockShift: Duration = [.zero, .zero, .days(-30), .days(30)][mutator.nextInteger(in: 0...3)]
    fixture.shiftLocalClock(by: clockShift)
    defer { fixture.shiftLocalClock(by: .zero - clockShift) }
    fixture.settings.usesGraphQL = mutator.nextInteger(in: 0...4) > 0
    let counter = AtomicCounter()
    let cancellationRequestNumber = mutator.nextInteger(in: 1...90)
    let (interruptions, interruptionContinuation) = AsyncStream<Void>.makeStream()
    fixture.github.setInterceptor { [github = fixture.github] request in
        let requestNumber = counter.increment()
        if requestNumber == cancellationRequestNumber { interruptionContinuation.yield() }
        if requestNumber == expiryRequestNumber { github.updateOptions { $0.tokenExpiryTimes[firstToken] = 0 } }
        if mutator.nextInteger(in: 0...9) == 0 { mutator.applyRandomChange() }
        let faults: [FakeAction] = [
            .resetConnection, .truncateBody, .respond(status: 503), .respond(status: 404, body: Array("<html>".utf8)),
            .exceedResourceLimits(Set(request.accountIDs.prefix(3) + request.teamIDs.prefix(1))),
        ]
        return faults.dropFirst(mutator.nextInteger(in: 0...39)).first ?? .serve
    }
    let syncTask = Task {
        defer { interruptionContinuation.finish() }
        return try await fixture.sync()
    }
    for await _ in interruptions { syncTask.cancel() }
    if case .failure(let error) = await syncTask.result { #expect(error is CancellationError) }
}
