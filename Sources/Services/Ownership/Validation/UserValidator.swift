import Model
import Store

/// Validates a login: resolves it to an account, then checks that the account is a member of the required sources.
struct UserValidator {
    let resolver: LoginResolver
    let scope: CheckScope

    private var lookupResult: HandleLookupResult? { resolver.lookupResult }

    func validateUser(_ handle: Handle) throws -> ValidationResult {
        let expectedID = resolver.findExpectedID(for: handle)
        switch try resolver.resolveLogin(handle.normalizedName, expectedID: expectedID) {
        case .missing: return ValidationResult(.problem(.missing))
        case .gone: return ValidationResult(.problem(.gone))
        case .unknown:
            if handle.usage != .codeOwner, scope.hasSource(ownedBy: handle.name) { return ValidationResult(.valid) }
            let status = try checkMembership(accountID: expectedID, usage: handle.usage)
            guard status == .valid else { return ValidationResult(status) }
            return ValidationResult(.indeterminate(lookupResult == nil ? .unknownAccount : .lookupIncomplete))
        case .unchanged(let account):
            let status = try checkMembership(of: account, usage: handle.usage)
            let wasSkipped = isMissingFromLookup(handle.normalizedName)
            if account.isListed && !wasSkipped { return ValidationResult(status, accountID: account.id) }
            guard status == .valid else { return ValidationResult(status) }
            return ValidationResult(.indeterminate(wasSkipped ? .lookupIncomplete : .accountNotRefreshed))
        case .renamed(let account, let isUnambiguous):
            if case .problem(let problem) = try checkMembership(of: account, usage: handle.usage) {
                return ValidationResult(.problem(.renamedWithProblem(problem, newName: account.login)))
            }
            return try makeResult(
                for: handle, problem: .renamed(to: account.login), replacement: isUnambiguous ? account : nil)
        case .reassigned(let previousHolder, let isUnambiguous):
            // Rewriting the mention that declares the ID would remove the only evidence of the reassignment, so the
            // next run would accept the mentions without an ID.
            let isFixable = try isUnambiguous && !resolver.dependsOnDeclaredID(handle.normalizedName)
            return try makeResult(
                for: handle, problem: .reassigned(formerHolderLogin: previousHolder?.login),
                replacement: isFixable ? previousHolder : nil)
        }
    }

    /// Returns whether a lookup was performed but has no response for the lowercase `login`.
    private func isMissingFromLookup(_ login: String) -> Bool {
        guard let lookupResult else { return false }
        return lookupResult.accountsByLogin[login] == nil
    }

    private func checkMembership(of account: LoginHolder, usage: Handle.Usage) throws -> ValidationResult.Status {
        guard account.isOrganization else { return try checkMembership(accountID: account.id, usage: usage) }
        // An organization cannot be a member of a source, so it is valid everywhere except as a code owner.
        return usage == .codeOwner ? .problem(.organizationAsCodeOwner) : .valid
    }

    private func checkMembership(accountID: Int?, usage: Handle.Usage) throws -> ValidationResult.Status {
        usage == .emeritus ? .valid : try scope.checkMembership(accountID: accountID)
    }

    /// Returns a result for `problem`, which proposes the login of `replacement` only if that rewrite is safe.
    private func makeResult(
        for handle: Handle, problem: HandleProblem, replacement: LoginHolder?
    ) throws -> ValidationResult {
        guard let replacement, try isSafeReplacement(replacement, for: handle) else {
            return ValidationResult(.problem(problem))
        }
        return ValidationResult(.problem(problem), accountID: replacement.id, replacementName: replacement.login)
    }

    /// Returns whether the login of `account`, written in place of `handle`, would resolve to `account` without a problem.
    private func isSafeReplacement(_ account: LoginHolder, for handle: Handle) throws -> Bool {
        let login = account.login.lowercased()
        guard Login.isValid(login), !isMissingFromLookup(login) else { return false }
        guard try !resolver.dependsOnDeclaredID(login) else { return false }
        let resolution = try resolver.resolveLogin(
            login, expectedID: handle.accountID ?? resolver.lockfile.idsByLogin[login])
        guard case .unchanged(let holder) = resolution, holder.id == account.id, holder.isListed else { return false }
        if case .problem = try checkMembership(of: account, usage: handle.usage) { return false }
        return true
    }
}
