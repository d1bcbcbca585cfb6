import Model
import Store

/// The accounts that `forget` erased, and the sources and accounts in the cache that still refer to their logins.
package struct ForgetResult: Sendable {
    package var logins: [String] = []
    /// The sources that are or were named after an erased account.
    package var sourcesNamedAfterUser: [Source] = []
    /// The last known logins of other accounts that previously held an erased login.
    package var formerHolderLogins: [String] = []
}

extension Writer {
    /// Erases the accounts with the logins in `texts`, and any gone accounts that had the same logins.
    func forgetAccounts(logins texts: [String], at now: Timestamp) throws -> ForgetResult {
        let accounts = try texts.map(QueryService(reader, at: now).resolveAccount)
        let erasedLogins = try Set(
            accounts.flatMap { try [$0.login] + reader.fetchFormerLogins(of: $0.id) }.map { $0.lowercased() })
        var result = ForgetResult(logins: accounts.map(\.login))
        for account in accounts {
            try forgetAccount(account.id)
            while let otherAccount = try reader.findAccountID(login: account.login).flatMap(reader.findAccount) {
                guard otherAccount.isGone, otherAccount.login.lowercased() == account.login.lowercased() else {
                    result.formerHolderLogins.append(otherAccount.login)
                    break
                }
                try forgetAccount(otherAccount.id)
            }
        }
        result.sourcesNamedAfterUser = try reader.fetchSources(namedAfter: erasedLogins)
        return result
    }
}
