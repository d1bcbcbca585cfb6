import Model
import TestSupport
import Testing

@testable import SyncEngine

private let kinds: [Source.Kind] = [.followers, .stargazers, .org, .team, .contributors]

extension ListSimulation {
    /// Adds, removes or deletes one account outside `changedIDs`. Returns the expected event, or nil if nothing
    /// changed.
    fileprivate mutating func applyRandomChange(excluding changedIDs: inout Set<Int>) -> String? {
        // A new star always sorts after the existing stars.
        let newAccountID =
            reconciler.traits.sortKey == .starredAt ? 401 + changedIDs.count : random.nextInteger(in: 1...400)
        let id =
            random.nextBool(percentTrue: 50) && serverMembers.count > 8
            ? random.pickElement(from: serverMembers) : newAccountID
        guard changedIDs.insert(id).inserted else { return nil }
        if let index = serverMembers.firstIndex(of: id) {
            serverMembers.remove(at: index)
            guard random.nextBool(percentTrue: 25) else { return "left \(id)" }
            deletedIDs.insert(id)
            return "accountNotFound \(id)"
        }
        let isSorted = reconciler.traits.sortKey != nil
        serverMembers.insert(
            id, at: isSorted ? serverMembers.count { $0 < id } : random.nextInteger(in: 0...serverMembers.count))
        return "joined \(id)"
    }

    fileprivate static func makeRandom(_ kind: Source.Kind, seed: Int) -> ListSimulation {
        var simulation = ListSimulation(kind, members: [], seed: seed)
        simulation.serverMembers = Set(
            (0..<simulation.random.nextInteger(in: 12...40)).map { _ in simulation.random.nextInteger(in: 1...400) }
        )
        .sorted()
        simulation.reconciler.hasToken = simulation.random.nextBool(percentTrue: 70)
        return simulation
    }

    /// Runs `passCount` passes while the list changes between requests, then two passes without changes. Returns the
    /// expected events.
    fileprivate mutating func runWithConcurrentChanges(passCount: Int) -> [String] {
        var changedIDs: Set<Int> = []
        var expectedEvents: [String] = []
        beforeRequest = { simulation in
            guard expectedEvents.count < 9, simulation.random.nextBool(percentTrue: 12) else { return }
            if let event = simulation.applyRandomChange(excluding: &changedIDs) { expectedEvents.append(event) }
        }
        for _ in 0..<passCount { runPass() }
        beforeRequest = { _ in }
        runPass()
        runPass()
        return expectedEvents
    }
}

@Test(arguments: kinds) func eachEventIsRecordedOnceDespiteConcurrentChanges(kind: Source.Kind) {
    var undetectableSkipCount = 0
    defer { #expect(undetectableSkipCount <= scaleIterationCount(2)) }
    for seed in 1...scaleIterationCount(400) {
        var simulation = ListSimulation.makeRandom(kind, seed: seed)
        simulation.runPass()
        simulation.runPass()
        let expectedEvents = simulation.runWithConcurrentChanges(passCount: 3)
        if simulation.hadUndetectableSkip {
            undetectableSkipCount += 1
            continue
        }
        #expect(simulation.events.sorted() == expectedEvents.sorted(), "seed \(seed)")
        #expect(simulation.members == Set(simulation.serverMembers), "seed \(seed)")
    }
}

@Test(arguments: kinds) func changesDuringBaselineRecordNoFalseEvents(kind: Source.Kind) {
    var undetectableSkipCount = 0
    defer { #expect(undetectableSkipCount <= scaleIterationCount(2)) }
    for seed in 1...scaleIterationCount(400) {
        var simulation = ListSimulation.makeRandom(kind, seed: seed)
        let expectedEvents = simulation.runWithConcurrentChanges(passCount: 2)
        if simulation.hadUndetectableSkip {
            undetectableSkipCount += 1
            continue
        }
        #expect(Set(simulation.events).isSubset(of: expectedEvents), "seed \(seed)")
        #expect(simulation.members == Set(simulation.serverMembers), "seed \(seed)")
        #expect(simulation.reconciler.state == .watching(unverifiedKeyRanges: []), "seed \(seed)")
    }
}

@Test(arguments: kinds + [.following, .collaborators, .outside])
func emptyResponseRemovesNoMembersUntilDeparturesAreAccepted(kind: Source.Kind) {
    var simulation = ListSimulation(kind, members: Array(1...6), seed: 1)
    simulation.runPass()
    simulation.firstEmptyPage = 1
    #expect(simulation.runPass() != nil)
    #expect(simulation.members.count == 6)
    simulation.firstEmptyPage = nil
    #expect(simulation.runPass() == nil)
    #expect(simulation.events == [])

    simulation.serverMembers = []
    simulation.reconciler.acceptsDepartures = true
    #expect(simulation.runPass() == nil)
    #expect(simulation.events.sorted() == (1...6).map { "left \($0)" })
}

@Test(arguments: [Source.Kind.followers, .stargazers, .org, .team], [2, 8, 10])
func truncatedListRemovesNoMembers(kind: Source.Kind, firstEmptyPage: Int) {
    var simulation = ListSimulation(kind, members: Array(1...39), seed: 1)
    simulation.runPass()
    simulation.firstEmptyPage = firstEmptyPage
    simulation.runPass()
    #expect(simulation.events == [])
}

@Test(arguments: [true, false]) func massRemovalWithoutCountRequiresSameIdentity(isSameIdentity: Bool) {
    var simulation = ListSimulation(.org, members: Array(1...30), seed: 1)
    simulation.runPass()
    simulation.serverMembers = [1, 2, 3]
    simulation.reconciler.wasLastScannedWithSameIdentity = isSameIdentity
    #expect(simulation.runPass() == (isSameIdentity ? nil : .unconfirmedMassRemoval(count: 27)))
    #expect(simulation.events.count == (isSameIdentity ? 27 : 0))
}

@Test(arguments: [Source.Kind.followers, .stargazers, .org], [6, 9])
func singleRemovalFromChangingListNeedsOneScan(kind: Source.Kind, leavingID: Int) {
    var simulation = ListSimulation(kind, members: Array(1...200), seed: 1)
    simulation.beforeRequest = {
        if $0.requestCount.isMultiple(of: 20) { $0.serverMembers.append(1000 + $0.requestCount) }
    }
    simulation.runPass()
    simulation.serverMembers.remove(at: leavingID - 1)
    let initialRequestCount = simulation.requestCount
    #expect(simulation.runPass() == nil)
    #expect(simulation.events.contains("left \(leavingID)"))
    #expect(simulation.events.contains { $0.hasPrefix("joined") })
    #expect(
        simulation.requestCount - initialRequestCount <= simulation.serverMembers.count / ListSimulation.pageSize + 7)
}

@Test func failedOrCappedListDoesNotBlockGoneAccount() {
    func makeList(_ id: Int, problem: ListProblem? = nil, note: ListNote? = nil) -> TrackedList {
        var list = TrackedList(id: id, source: Source(kind: .org, target: "acme"))
        list.problem = problem
        list.note = note
        list.memberCount = 15
        return list
    }
    let lists = [makeList(1), makeList(2, problem: .reducedVisibility), makeList(3, note: .capped)]
    func countGoneAccounts(_ missingCount: Int, inLists listIDs: [Int]) -> Int {
        let missingAccounts = (1...missingCount).map {
            MissingAccount(id: $0, availability: AccountAvailability(), wasRemovedFromList: false, listIDs: listIDs)
        }
        return Reconciler.findGoneAccounts(among: missingAccounts, lists: lists).count
    }
    #expect(
        [
            countGoneAccounts(1, inLists: []), countGoneAccounts(1, inLists: [2, 3]),
            countGoneAccounts(1, inLists: [1, 2]), countGoneAccounts(12, inLists: [2]),
        ] == [1, 1, 0, 0])
}
