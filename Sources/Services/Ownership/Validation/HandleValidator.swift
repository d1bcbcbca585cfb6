import Model
import Queries
import Store

/// Validates handles against the cache and, optionally, against the result of a lookup on GitHub.
package struct HandleValidator {
    let lockfile: HandleLockfile
    private let userValidator: UserValidator
    private let teamValidator: TeamValidator
    private let scope: CheckScope
    private let ageFinder: DataAgeFinder
    private let now: Timestamp
    /// The oldest sync that any result so far depends on.
    package private(set) var oldestSyncTime: Timestamp?
    private var cachedResults: [Handle: ValidationResult] = [:]

    fileprivate init(
        _ context: ValidationContext, scope: CheckScope, lockfile: HandleLockfile, declaredIDs: DeclaredIDs,
        lookupResult: HandleLookupResult?
    ) throws {
        self.scope = scope
        self.lockfile = lockfile
        now = context.now
        ageFinder = DataAgeFinder(reader: context.reader, scope: scope, lookupResult: lookupResult)
        let resolver = LoginResolver(
            context: context, lockfile: lockfile, declaredIDs: declaredIDs,
            lookupResult: lookupResult.map(Self.indexAccountsByLogin))
        userValidator = UserValidator(resolver: resolver, scope: scope)
        teamValidator = try TeamValidator(
            reader: context.reader, scope: scope, listings: lookupResult?.teamsByOrganization)
    }

    /// The lists that the required sources resolve to.
    package var lists: [TrackedList] { scope.lists }

    package mutating func validateHandle(_ handle: Handle) throws -> ValidationResult {
        if let cachedResult = cachedResults[handle] { return cachedResult }
        var result =
            if let teamSource = handle.teamSource {
                try teamValidator.validateTeam(teamSource, usage: handle.usage)
            } else {
                try userValidator.validateUser(handle)
            }
        if let syncedAt = try ageFinder.findSyncTime(of: result, for: handle) {
            oldestSyncTime = min(syncedAt, oldestSyncTime ?? syncedAt)
            if now - syncedAt > ValidationResult.maxDataAge { result = Self.discardOutdatedConclusion(of: result) }
        }
        cachedResults[handle] = result
        return result
    }

    /// Returns the IDs of the accounts that the lookup by login was expected to return for `handles` but did not.
    /// The caller must look up these accounts by ID.
    package func findUnmatchedAccountIDs(for handles: some Sequence<Handle>) throws -> [Int] {
        try Set(handles.filter { $0.teamSource == nil }.flatMap(userValidator.resolver.findUnmatchedAccountIDs))
            .sorted()
    }

    /// A recorded rename or reassignment remains a problem, but the new name may have changed again, so it is not
    /// proposed as a replacement.
    private static func discardOutdatedConclusion(of result: ValidationResult) -> ValidationResult {
        switch result.problem {
        case .renamed, .reassigned: ValidationResult(result.status)
        default: ValidationResult(.indeterminate(.outdatedData))
        }
    }

    /// Returns a copy of `lookupResult` in which each account that was fetched by ID can also be found by its login.
    private static func indexAccountsByLogin(in lookupResult: HandleLookupResult) -> HandleLookupResult {
        var indexedResult = lookupResult
        for identity in lookupResult.accountsByID.values.compactMap({ $0 }) {
            let login = identity.login.lowercased()
            if indexedResult.accountsByLogin[login] == nil { indexedResult.accountsByLogin[login] = identity }
        }
        return indexedResult
    }
}

extension QueryService {
    /// Returns a validator, which must not outlive the current read transaction.
    ///
    /// If `sources` is not empty, every handle must be a member of one of them. The account IDs that `documents`
    /// declare for a login are also used to validate the mentions of that login that have no ID.
    package func makeHandleValidator(
        for documents: [Document] = [], in sources: [Source] = [], lockfile: HandleLockfile = HandleLockfile(),
        lookupResult: HandleLookupResult? = nil
    ) throws -> HandleValidator {
        let context = makeService(ValidationContext.self)
        let scope = try CheckScope(sources, reader: context.reader, isAfterFetch: lookupResult != nil)
        return try HandleValidator(
            context, scope: scope, lockfile: lockfile, declaredIDs: DeclaredIDs(documents), lookupResult: lookupResult)
    }
}
