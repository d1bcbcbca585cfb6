/// The data on a fake server: the generated accounts and all changes made to them, and the lists, teams and
/// repositories.
package struct FakeServerState: Sendable {
    /// The ID of `mona`, the default authenticated user.
    package static let viewerID: Int = 1
    /// The ID of `acme`.
    package static let organizationID: Int = 2
    /// The ID of the user that the token `member` authenticates. This user is in the team `core` and in no secret team.
    package static let memberID: Int = 3
    /// The ID of the user that the token `weak` authenticates. This user is not a member of `acme`.
    package static let nonMemberID: Int = 12
    /// The ID of the user that the token `billing` authenticates. This user has the same access as a non-member.
    package static let billingManagerID: Int = nonMemberID
    /// The ID of `acme/widget`.
    package static let repositoryID: Int = 4_200

    package internal(set) var teams: [FakeTeam] = []
    package internal(set) var repositories: [HostedRepository] = [
        HostedRepository(id: repositoryID, ownerID: organizationID, name: "widget")
    ]
    /// The `starred_at` Unix timestamp of each account. An account has the same timestamp for all repositories that it
    /// has starred.
    package private(set) var starTimestampsByAccountID: [Int: Int] = [:]
    let accountGenerator: AccountGenerator
    var assignedRoles: [FakeList: [Int: FakeRole]] = [:]
    private var lastTeamOrRepositoryID = 700
    private var accountOverrides: [Int: FakeAccount] = [:]
    /// The IDs of the accounts from `createAccount`, in ascending order. They are greater than all generated IDs.
    private var createdIDs: [Int] = []
    private var deletedIDs: Set<Int> = [] {
        didSet { activeLists = lists.mapValues(removingDeletedIDs) }
    }
    /// The explicitly set lists. They include deleted accounts, so that a restored account regains its position.
    private var lists: [FakeList: [Int]] = [:]
    /// A cache of `lists` without the deleted accounts, so that serving a page does not filter up to a million IDs.
    private var activeLists: [FakeList: [Int]] = [:]

    init(accountGenerator: AccountGenerator) {
        self.accountGenerator = accountGenerator
    }

    // MARK: Reading

    package func findAccount(id: Int) -> FakeAccount? {
        guard !deletedIDs.contains(id), var account = loadStoredAccount(id) else { return nil }
        if let ids = activeLists[.followers(of: id)] { account.followerCount = ids.count }
        if let ids = activeLists[.following(of: id)] { account.followingCount = ids.count }
        if account.isPrivate {
            account.followerCount = 0
            account.followingCount = 0
        }
        return account
    }

    package func findAccount(login: String) -> FakeAccount? {
        let lowercasedLogin = login.lowercased()
        let overriddenIDs = accountOverrides.values.filter { $0.login.lowercased() == lowercasedLogin }.map(\.id)
            .sorted(by: >)
        let candidateIDs = overriddenIDs + [accountGenerator.findID(ofLogin: lowercasedLogin)].compactMap { $0 }
        return candidateIDs.compactMap(findAccount(id:)).first { $0.login.lowercased() == lowercasedLogin }
    }

    /// Returns the accounts that `/users?since=` lists: all non-bot accounts with an ID above `sinceID`, sorted by ID.
    package func listAccounts(after sinceID: Int = 0) -> some Sequence<FakeAccount> {
        sequence(state: sinceID) { cursor in
            while let id = accountGenerator.findNextID(after: cursor) ?? createdIDs.first(where: { $0 > cursor }) {
                cursor = id
                if let account = findAccount(id: id), account.type != "Bot" { return account }
            }
            return nil
        }
    }

    /// Returns the account IDs in `list`, in the order in which GitHub returns them.
    package func listMemberIDs(of list: FakeList) -> [Int] {
        switch list {
        case .publicMembers: listMemberIDs(of: .members).filter(Set(listDirectMemberIDs(of: list)).contains)
        case .team(let slug): Set(findSubtree(of: slug).flatMap { listDirectMemberIDs(of: .team($0.slug)) }).sorted()
        case .collaborators(let repositoryID): computePermissions(on: repositoryID).keys.sorted()
        case .outsideCollaborators: outsideCollaboratorIDs
        case .followers, .following, .members, .contributors, .stargazers: listDirectMemberIDs(of: list)
        }
    }

    /// Returns the IDs that were added directly to `list`, without inherited members. Only these IDs can be removed
    /// from `list`.
    package func listDirectMemberIDs(of list: FakeList) -> [Int] {
        activeLists[list] ?? removingDeletedIDs(loadStoredMemberIDs(of: list))
    }

    /// Returns true if `followerID` follows `targetID`. An explicitly set list takes precedence over a generated list.
    func isFollowing(followerID: Int, targetID: Int) -> Bool {
        let candidateEntries: [(list: FakeList, id: Int)] = [
            (.followers(of: targetID), followerID), (.following(of: followerID), targetID),
        ]
        let explicitEntries = candidateEntries.filter { lists[$0.list] != nil }
        return (explicitEntries.isEmpty ? candidateEntries : explicitEntries).contains {
            listMemberIDs(of: $0.list).contains($0.id)
        }
    }

    // MARK: Changing accounts

    /// Applies `update` to the account `id`. `updatedAt` is not changed automatically, because a GitHub profile can
    /// also change without a new timestamp.
    package mutating func updateAccount(_ id: Int, _ update: (inout FakeAccount) -> Void) {
        guard var account = loadStoredAccount(id) else { return }
        let oldLogin = account.login
        update(&account)
        accountOverrides[id] = account
        if account.login != oldLogin, let memberIDs = lists[.members], memberIDs.contains(id) {
            setMembers(of: .members, to: memberIDs)
        }
    }

    package mutating func renameAccount(_ id: Int, to login: String) { updateAccount(id) { $0.login = login } }

    package mutating func replaceAvatar(of id: Int) { updateAccount(id) { $0.avatar = $0.avatar.nextUpload } }

    /// Creates an account with an empty profile and returns its ID, which is greater than all existing IDs.
    @discardableResult
    package mutating func createAccount(_ login: String, _ configure: (inout FakeAccount) -> Void = { _ in }) -> Int {
        let id = (createdIDs.last ?? 100_000_000) + 3
        createdIDs.append(id)
        let createdAt = 1_600_000_000 + Int((accountGenerator.seed &- 1) % 100_000) * 1_000
        accountOverrides[id] = FakeAccount(
            id: id, login: login, createdAt: createdAt, avatar: FakeAvatar(variant: id))
        updateAccount(id, configure)
        return id
    }

    package mutating func deleteAccount(_ id: Int) { deletedIDs.insert(id) }

    package mutating func restoreAccount(_ id: Int) { deletedIDs.remove(id) }

    // MARK: Changing lists

    package mutating func setMembers(of list: FakeList, to ids: [Int]) {
        if case .team(let slug) = list, findTeam(slug) == nil { createTeam(slug) }
        switch list {
        case .members:
            lists[list] = ids.compactMap(loadStoredAccount).map { ($0.login.lowercased(), $0.id) }
                .sorted(by: <).map(\.1)
        case .contributors, .stargazers: lists[list] = ids
        default: lists[list] = ids.sorted()
        }
        activeLists[list] = lists[list].map(removingDeletedIDs)
        assignedRoles[list] = assignedRoles[list]?.filter { ids.contains($0.key) }
        guard case .stargazers = list else { return }
        for id in ids where starTimestampsByAccountID[id] == nil {
            starTimestampsByAccountID[id] = 1_700_000_000 + starTimestampsByAccountID.count * 600
        }
    }

    package mutating func addMember(_ id: Int, to list: FakeList) {
        let ids = loadStoredMemberIDs(of: list)
        if !ids.contains(id) { setMembers(of: list, to: ids + [id]) }
    }

    package mutating func removeMember(_ id: Int, from list: FakeList) {
        setMembers(of: list, to: loadStoredMemberIDs(of: list).filter { $0 != id })
    }

    /// Moves the members and roles of `list` to `destination`, or deletes the list if `destination` is nil.
    mutating func moveList(_ list: FakeList, to destination: FakeList?) {
        let ids = lists.removeValue(forKey: list)
        let roles = assignedRoles.removeValue(forKey: list)
        activeLists[list] = nil
        guard let destination, let ids else { return }
        assignedRoles[destination] = roles
        setMembers(of: destination, to: ids)
    }

    /// Returns an unused ID. Teams and repositories share one ID sequence.
    mutating func allocateTeamOrRepositoryID() -> Int {
        lastTeamOrRepositoryID += lastTeamOrRepositoryID + 1 == Self.repositoryID ? 2 : 1
        return lastTeamOrRepositoryID
    }

    private func loadStoredAccount(_ id: Int) -> FakeAccount? {
        accountOverrides[id] ?? accountGenerator.generateAccount(id: id)
    }

    private func removingDeletedIDs(_ ids: [Int]) -> [Int] {
        deletedIDs.isEmpty ? ids : ids.filter { !deletedIDs.contains($0) }
    }

    /// Returns the IDs in `list`, including deleted accounts. A follower or following list that has not been set is
    /// generated with the length from the profile, limited by the number of users.
    private func loadStoredMemberIDs(of list: FakeList) -> [Int] {
        if let ids = lists[list] { return ids }
        switch list {
        case .followers(let id):
            return accountGenerator.makeUserIDs(count: loadStoredAccount(id)?.followerCount ?? 0, except: id)
        case .following(let id):
            return accountGenerator.makeUserIDs(count: loadStoredAccount(id)?.followingCount ?? 0, except: id)
        default: return []
        }
    }
}
