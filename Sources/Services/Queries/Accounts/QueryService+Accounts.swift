import Model
import Store

/// No cached account has, or had, the requested login.
package struct UnknownAccountError: Error, Equatable {
    package let login: String
    /// Similar logins, best match first.
    package var suggestions: [String] = []
}

extension QueryService {
    package func findAvatar(accountID: Int) throws -> [UInt8]? { try reader.fetchAvatar(of: accountID) }

    /// Returns the account of `findAccountID(login:)`.
    package func findAccount(login: String) throws -> Account? {
        try findAccountID(login: login).flatMap(reader.findAccount)
    }

    /// Returns the current holder of `login`, or else the account that most recently renamed from it.
    package func findAccountID(login: String) throws -> Int? { try reader.findAccountID(login: login) }

    /// Returns the account with the current or former login `text`, ignoring case and a leading `@`. Throws
    /// `UnknownAccountError` if there is none.
    package func resolveAccount(login text: String) throws -> Account {
        let login = try Login.parse(text)
        let id =
            try login == Source.currentUserTarget ? reader.fetchCurrentUserID() : reader.findAccountID(login: login)
        guard let account = try id.flatMap(reader.findAccount) else {
            let suggestions = try login == Source.currentUserTarget ? [] : findCompletions(for: login, limit: 3)
            throw UnknownAccountError(login: login, suggestions: suggestions.map(\.login))
        }
        return account
    }
}
