import Model
import Store

/// The current state of the account that a login in a file refers to.
enum LoginResolution {
    /// Neither the cache nor the lookup has information about the login.
    case unknown
    /// GitHub has no account with the login.
    case missing
    /// The account is no longer visible on GitHub.
    case gone
    /// The account still has the login.
    case unchanged(LoginHolder)
    /// The account has a new login. `isUnambiguous` is true if the mention cannot refer to any other account, which is
    /// required for rewriting the mention.
    case renamed(LoginHolder, isUnambiguous: Bool)
    /// Another account has the login. `previousHolder` is the original account, if it is known and was renamed.
    /// `isUnambiguous` is true if a declared or locked ID shows that the mention refers to the original account.
    case reassigned(previousHolder: LoginHolder?, isUnambiguous: Bool)
}

/// Determines which account a login refers to. All logins are lowercase, and `lookupResult` takes precedence over the
/// cache.
struct LoginResolver {
    /// The period after a login moves to another account during which a mention without an ID is reported as
    /// reassigned. After that period, the mention is assumed to refer to the new holder.
    private static let reassignmentWarningPeriod = Duration.days(90)

    let context: ValidationContext
    let lockfile: HandleLockfile
    let declaredIDs: DeclaredIDs
    let lookupResult: HandleLookupResult?

    private var reader: Reader { context.reader }

    /// Returns the account ID that `handle` declares, or else the ID that the lockfile has for its login.
    func findExpectedID(for handle: Handle) -> Int? { handle.accountID ?? lockfile.idsByLogin[handle.normalizedName] }

    /// Resolves `login` as a reference to the account `expectedID`, or by the login's history if `expectedID` is nil.
    func resolveLogin(_ login: String, expectedID: Int?) throws -> LoginResolution {
        guard let expectedID else { return try resolveLoginWithoutID(login) }
        let holder = try findCurrentHolder(of: login)
        if let holder, holder.id == expectedID { return holder.isGone ? .gone : .unchanged(holder) }
        let expectedAccount = try findAccount(id: expectedID)
        let renamedAccount = expectedAccount.flatMap { $0.isRenamed(from: login) ? $0 : nil }
        if let holder, !holder.isGone, holder.isListed {
            return .reassigned(previousHolder: renamedAccount, isUnambiguous: true)
        }
        if let renamedAccount { return .renamed(renamedAccount, isUnambiguous: true) }
        if expectedAccount?.isGone == true || lookupResult?.accountsByID[expectedID] == .some(nil) { return .gone }
        return lookupResult?.accountsByLogin[login] == nil ? .unknown : .missing
    }

    /// Returns whether `login` is mentioned without an ID, and its reassignment is detectable only from the ID that
    /// another mention declares.
    func dependsOnDeclaredID(_ login: String) throws -> Bool {
        try declaredIDs.loginsMentionedWithoutID.contains(login) && !findPreviousHolderIDs(of: login).isEmpty
    }

    /// Returns the IDs of the accounts that the lookup of `handle` by login was expected to return but did not.
    func findUnmatchedAccountIDs(for handle: Handle) throws -> [Int] {
        guard let fetchedAccount = lookupResult?.accountsByLogin[handle.normalizedName] else { return [] }
        let expectedIDs =
            try findExpectedID(for: handle).map { [$0] }
            ?? reader.fetchLoginHolders(of: handle.normalizedName).map(\.id)
            + reader.fetchFormerHolders(of: handle.normalizedName).map(\.id)
        return expectedIDs.filter { $0 != fetchedAccount?.id }
    }

    /// Resolves `login` by the IDs that other mentions declare for it, or else by its last holder in the cache.
    private func resolveLoginWithoutID(_ login: String) throws -> LoginResolution {
        let previousHolderIDs = try findPreviousHolderIDs(of: login)
        if let id = previousHolderIDs.first {
            let account = try previousHolderIDs.count == 1 ? findAccount(id: id) : nil
            return .reassigned(
                previousHolder: account?.isRenamed(from: login) == true ? account : nil, isUnambiguous: false)
        }
        let cachedHolders = try reader.fetchLoginHolders(of: login)
        let formerHolders = try reader.fetchFormerHolders(of: login)
        guard let holder = try findCurrentHolder(of: login) else {
            let candidateIDs = cachedHolders.map(\.id) + formerHolders.map(\.id)
            guard let lastHolder = try candidateIDs.first.flatMap(findAccount) else {
                return lookupResult?.accountsByLogin[login] == nil ? .unknown : .missing
            }
            if lastHolder.isGone { return .gone }
            if lastHolder.login.lowercased() == login { return .missing }
            return .renamed(lastHolder, isUnambiguous: Set(candidateIDs).count == 1)
        }
        if holder.isGone { return .gone }

        let warningPeriodStart = context.now - Self.reassignmentWarningPeriod
        let heldSince = cachedHolders.first { $0.id == holder.id }?.heldSince ?? context.now
        let isNewHolder = heldSince > warningPeriodStart
        if let formerHolder = formerHolders.first(where: { $0.id != holder.id }) {
            let releasedAt = formerHolder.renamedAt ?? context.now
            if isNewHolder || releasedAt > warningPeriodStart {
                return .reassigned(previousHolder: try findAccount(id: formerHolder.id), isUnambiguous: false)
            }
        }
        if isNewHolder, let otherHolder = cachedHolders.first(where: { $0.id != holder.id }) {
            let account = try findAccount(id: otherHolder.id)
            return .reassigned(
                previousHolder: account?.login.lowercased() == login ? nil : account, isUnambiguous: false)
        }
        return .unchanged(holder)
    }

    /// Returns the IDs that the files declare for `login` if its current holder has none of these IDs.
    /// The result is empty if the lockfile has an entry for `login`, or if the holder is gone or not being refreshed.
    private func findPreviousHolderIDs(of login: String) throws -> Set<Int> {
        guard let ids = declaredIDs.idsByLogin[login], lockfile.idsByLogin[login] == nil,
            let holder = try findCurrentHolder(of: login)
        else { return [] }
        return holder.isGone || !holder.isListed || ids.contains(holder.id) ? [] : ids
    }

    private func findCurrentHolder(of login: String) throws -> LoginHolder? {
        guard let fetchedAccount = lookupResult?.accountsByLogin[login] else {
            return try reader.fetchLoginHolders(of: login).first
        }
        return fetchedAccount.map(LoginHolder.init)
    }

    /// Returns the fetched account, or else the cached account, which is marked as gone if the lookup returned 404.
    private func findAccount(id: Int) throws -> LoginHolder? {
        if let identity = lookupResult?.accountsByID[id] ?? nil { return LoginHolder(identity) }
        var account = try reader.findLoginHolder(id: id)
        if lookupResult?.accountsByID[id] != nil { account?.isGone = true }
        return account
    }
}

extension LoginHolder {
    /// Returns whether the account still exists and has a login other than the lowercase `oldLogin`.
    fileprivate func isRenamed(from oldLogin: String) -> Bool { !isGone && login.lowercased() != oldLogin }
}
