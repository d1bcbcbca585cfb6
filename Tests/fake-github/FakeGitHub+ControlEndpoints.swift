import FakeGitHub
import Synchronization

extension FakeGitHub {
    /// Installs endpoints that let another process control the server:
    /// - `/churn` applies one change to each of the next `--churn` followers of `mona`.
    /// - `/depart` removes the middle follower and responds with its ID.
    /// - `/cost` responds with the request count and the points used since the previous `/cost` request.
    func installControlEndpoints(_ arguments: Arguments) {
        let followerIDs = serverState.listMemberIDs(of: .followers())
        let stepCounter = Atomic(0)
        let followerInjector = FollowerInjector(github: self, pagesPerNewFollower: arguments.pagesPerNewFollower)
        setInterceptor { [unowned self, churnCount = followerIDs.isEmpty ? 0 : arguments.churnCount] request in
            switch request.path {
            case "/churn":
                let (startStep, endStep) = stepCounter.add(churnCount, ordering: .relaxed)
                updateState { serverState in
                    for step in startStep..<endStep {
                        serverState.mutateFollower(
                            followerIDs[step % followerIDs.count], step: step, cycle: step / followerIDs.count)
                    }
                }
                return .respondWithIntegers([])
            case "/depart":
                return .respondWithIntegers(updateState { $0.removeMiddleFollower() })
            case "/cost":
                defer { resetStats() }
                return .respondWithIntegers([
                    stats.requestCount - 1, stats.usedPoints(for: .core) + stats.usedPoints(for: .graphql),
                ])
            default:
                if request.path.hasSuffix("/followers") { followerInjector?.recordPageRequest(to: self) }
                return .serve
            }
        }
    }
}

/// Modifies the follower list of `mona` during pagination. A random 1% of the followers are removed at startup, and one
/// is added back after every `pagesPerNewFollower` page requests.
private final class FollowerInjector: Sendable {
    private let pagesPerNewFollower: Int
    private let state: Mutex<(pageCount: Int, pendingIDs: [Int])>

    init?(github: FakeGitHub, pagesPerNewFollower: Int) {
        guard pagesPerNewFollower > 0 else { return nil }
        var random = SeededGenerator(seed: 1)
        let followerIDs = github.serverState.listMemberIDs(of: .followers()).shuffled(using: &random)
        let pendingCount = followerIDs.count / 100
        github.updateState { $0.setMembers(of: .followers(), to: followerIDs.dropLast(pendingCount)) }
        self.pagesPerNewFollower = pagesPerNewFollower
        state = Mutex((0, followerIDs.suffix(pendingCount)))
    }

    func recordPageRequest(to github: FakeGitHub) {
        let newFollowerID = state.withLock { state in
            state.pageCount += 1
            return state.pageCount.isMultiple(of: pagesPerNewFollower) ? state.pendingIDs.popLast() : nil
        }
        if let newFollowerID { github.updateState { $0.addMember(newFollowerID, to: .followers()) } }
    }
}

extension FakeAction {
    fileprivate static func respondWithIntegers(_ integers: [Int]) -> FakeAction {
        .respond(status: 200, body: Array(integers.map(String.init).joined(separator: " ").utf8))
    }
}

extension FakeServerState {
    /// Applies one of five changes to the follower `id`, selected by `id` and `cycle`. A follower that was removed in
    /// an earlier cycle is added back first.
    fileprivate mutating func mutateFollower(_ id: Int, step: Int, cycle: Int) {
        addMember(id, to: .followers())
        switch (id + cycle) % 5 {
        case 0: updateAccount(id) { $0.bio = "Now on project \(step)." }
        case 1: updateAccount(id) { $0.company = "Venture \(step)" }
        case 2: renameAccount(id, to: "renamed-\(step)")
        case 3: replaceAvatar(of: id)
        default: removeMember(id, from: .followers())
        }
    }

    /// Returns the ID of the removed follower as a single-element array, or an empty array if there are no followers.
    fileprivate mutating func removeMiddleFollower() -> [Int] {
        let followerIDs = listMemberIDs(of: .followers())
        guard !followerIDs.isEmpty else { return [] }
        let removedID = followerIDs[followerIDs.count / 2]
        removeMember(removedID, from: .followers())
        return [removedID]
    }
}
