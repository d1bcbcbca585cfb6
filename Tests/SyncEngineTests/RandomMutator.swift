import FakeGitHub
import Synchronization
import TestSupport

/// Applies random changes to the fake server from any thread.
/// Between two calls of `stopAndCollectEvents()`, each account changes at most once and no team is both created and
/// deleted, so the expected events are exactly the difference between the two server states.
final class RandomMutator: Sendable {
    private struct State {
        var random: SeededGenerator
        var snapshot: FakeServerState
        var changedIDs: Set<Int> = []
        var deletedIDs: [Int] = []
        var createdTeamIDs: [Int] = []
        /// The slugs of deleted and renamed teams, which other teams may take.
        var releasedSlugs: [String] = []
        var isActive = false
    }

    private static let fixedLists: [String: FakeList] = [
        "followers:mona": .followers(), "org:acme": .members, "stargazers:acme/widget": .stargazers,
        "collaborators:acme/widget": .collaborators,
    ]

    private let github: FakeGitHub
    private let state: Mutex<State>

    init(_ github: FakeGitHub, seed: Int) {
        self.github = github
        state = Mutex(State(random: SeededGenerator(seed: UInt64(seed)), snapshot: github.serverState))
    }

    /// Returns the lists on the server, keyed by source name.
    static func makeListsByName(in serverState: FakeServerState) -> [String: FakeList] {
        fixedLists.merging(serverState.teams.map { ("team:acme/" + $0.slug, .team($0.slug)) }) { $1 }
    }

    /// Returns the label that identifies a team in events. Unlike a slug, the label is never changed or reused.
    static func makeLabel(teamID: Int) -> String { "team#\(teamID)" }

    func nextInteger(in range: ClosedRange<Int>) -> Int { state.withLock { $0.random.nextInteger(in: range) } }

    func start() { state.withLock { $0.isActive = true } }

    func applyRandomChange() {
        state.withLock { state in
            guard state.isActive else { return }
            var serverState = github.serverState
            if state.random.nextBool(percentTrue: 25) {
                Self.changeTeam(in: &serverState, &state)
            } else {
                Self.changeAccount(in: &serverState, &state)
            }
            github.updateState { [serverState] in $0 = serverState }
        }
    }

    /// Stops applying changes, and returns the sorted events since the previous call as `kind id label` strings.
    func stopAndCollectEvents() -> [String] {
        state.withLock { state in
            let oldState = state.snapshot
            let newState = github.serverState
            let ids = state.changedIDs
            state.snapshot = newState
            state.changedIDs = []
            state.isActive = false
            let accountEvents = Self.diffAccounts(of: ids, from: oldState, to: newState)
            return (accountEvents + Self.diffLists(from: oldState, to: newState)).sorted()
        }
    }

    private static func changeAccount(in serverState: inout FakeServerState, _ state: inout State) {
        let teams = serverState.teams.filter { state.snapshot.findTeam(id: $0.id) != nil }.map {
            FakeList.team($0.slug)
        }
        let list = state.random.pickElement(from: [
            .followers(), .members, .stargazers, state.random.pickElement(from: teams),
        ])
        let action = state.random.nextInteger(in: 0...7)
        let candidates =
            switch action {
            case 0: serverState.listDirectMemberIDs(of: list).count > 2 ? serverState.listDirectMemberIDs(of: list) : []
            case 1: serverState.listAccounts(after: 2).prefix(300).filter { $0.type == "User" }.map(\.id)
            case 2: state.deletedIDs
            case 3: serverState.listDirectMemberIDs(of: list)
            default: serverState.listMemberIDs(of: state.random.pickElement(from: [.followers(), .members]))
            }
        guard !candidates.isEmpty else { return }
        let id = state.random.pickElement(from: candidates)
        guard
            ![FakeServerState.viewerID, FakeServerState.memberID, FakeServerState.nonMemberID].contains(id),
            state.changedIDs.insert(id).inserted
        else { return }

        let randomSuffix = state.random.nextInteger(in: 0...999_999_999)
        switch action {
        case 0: serverState.removeMember(id, from: list)
        case 1: serverState.addMember(id, to: list)
        case 2:
            serverState.restoreAccount(id)
            state.deletedIDs.removeAll { $0 == id }
        case 3:
            guard let role = serverState.roles(in: list)[id] else { return }
            let privilegedRole: FakeRole = list == .members ? .owner : .maintainer
            serverState.setRole(role == .member ? privilegedRole : .member, of: id, in: list)
        case 4: serverState.renameAccount(id, to: "renamed\(randomSuffix)")
        case 5: serverState.updateAccount(id) { $0.bio = "bio\(randomSuffix)" }
        case 6:
            serverState.deleteAccount(id)
            state.deletedIDs.append(id)
        default: serverState.updateAccount(id) { $0.followerCount += 1 }
        }
    }

    private static func changeTeam(in serverState: inout FakeServerState, _ state: inout State) {
        switch state.random.nextInteger(in: 0...2) {
        case 0: createTeam(in: &serverState, &state)
        case 1:
            let oldSlug = state.random.pickElement(from: serverState.teams).slug
            serverState.renameTeam(oldSlug, to: takeSlug(&state))
            state.releasedSlugs.append(oldSlug)
        default: deleteTeam(in: &serverState, &state)
        }
    }

    /// Returns the most recently released slug, or sometimes a new one.
    private static func takeSlug(_ state: inout State) -> String {
        let releasedSlug = state.random.nextBool(percentTrue: 75) ? state.releasedSlugs.popLast() : nil
        return releasedSlug ?? "team\(state.random.nextInteger(in: 0...999_999_999))"
    }

    /// Creates a team that may include a deleted account, which is invisible in the team until it is restored.
    private static func createTeam(in serverState: inout FakeServerState, _ state: inout State) {
        let visibleIDs = serverState.listMemberIDs(of: .members).filter { !state.changedIDs.contains($0) }
        let memberIDs = visibleIDs.shuffled(using: &state.random).prefix(3) + state.deletedIDs.prefix(1)
        let isSecret = state.random.nextBool(percentTrue: 30)
        state.createdTeamIDs.append(
            serverState.createTeam(takeSlug(&state), isSecret: isSecret, members: Array(memberIDs)))
        state.changedIDs.formUnion(memberIDs)
    }

    /// Deletes a team that was created before the snapshot, and none of whose members has changed since.
    private static func deleteTeam(in serverState: inout FakeServerState, _ state: inout State) {
        let teams = state.createdTeamIDs.filter { state.snapshot.findTeam(id: $0) != nil }.compactMap(
            serverState.findTeam(id:))
        for team in teams {
            let memberIDs = serverState.listMemberIDs(of: .team(team.slug))
            guard state.changedIDs.isDisjoint(with: memberIDs) else { continue }
            state.changedIDs.formUnion(memberIDs)
            state.releasedSlugs.append(team.slug)
            return serverState.deleteTeam(team.slug)
        }
    }

    private static func diffAccounts(of ids: Set<Int>, from oldState: FakeServerState, to newState: FakeServerState)
        -> [String]
    {
        ids.compactMap { id in
            switch (oldState.findAccount(id: id), newState.findAccount(id: id)) {
            case (nil, nil): nil
            case (nil, _): "returned \(id) "
            case (_, nil): "gone \(id) "
            case (let old?, let new?) where old.login != new.login: "renamed \(id) "
            case (let old?, let new?): old.bio != new.bio ? "changed \(id) " : nil
            }
        }
    }

    /// Returns the expected membership events. A team that does not exist in a state has no members in it.
    private static func diffLists(from oldState: FakeServerState, to newState: FakeServerState) -> [String] {
        let oldLists = makeListsByLabel(in: oldState)
        let newLists = makeListsByLabel(in: newState)
        return Set(oldLists.keys).union(newLists.keys).flatMap { label -> [String] in
            let oldIDs = Set(oldLists[label].map(oldState.listMemberIDs) ?? [])
            let newIDs = Set(newLists[label].map(newState.listMemberIDs) ?? [])
            let oldRoles = oldLists[label].map(oldState.roles) ?? [:]
            let newRoles = newLists[label].map(newState.roles) ?? [:]
            let joinedIDs = newIDs.subtracting(oldIDs).filter { oldState.findAccount(id: $0) != nil }
            let departedIDs = oldIDs.subtracting(newIDs).filter { newState.findAccount(id: $0) != nil }
            let roleChangedIDs = oldIDs.intersection(newIDs).filter { oldRoles[$0] != newRoles[$0] }
            return [("joined", joinedIDs), ("left", departedIDs), ("changed", roleChangedIDs)].flatMap { kind, ids in
                ids.map { "\(kind) \($0) \(label)" }
            }
        }
    }

    private static func makeListsByLabel(in serverState: FakeServerState) -> [String: FakeList] {
        fixedLists.merging(serverState.teams.map { (makeLabel(teamID: $0.id), .team($0.slug)) }) { $1 }
    }
}
