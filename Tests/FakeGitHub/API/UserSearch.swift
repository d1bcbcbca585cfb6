/// A `/search/users` query. Plain terms and the qualifiers `location`, `language`, `type`, `followers` and `repos` are
/// supported; other qualifiers are ignored.
struct UserSearch {
    private let terms: [(qualifier: String, value: String)]

    init(_ query: String) {
        var isQuoted = false
        let tokens = query.lowercased().split { character in
            if character == "\"" { isQuoted.toggle() }
            return character == " " && !isQuoted
        }
        terms = tokens.map { token in
            let components = token.filter { $0 != "\"" }.split(separator: ":", maxSplits: 1).map(String.init)
            return components.count == 2 ? (components[0], components[1]) : ("", components.joined())
        }
    }

    func findAccountIDs(in serverState: FakeServerState, sort: String?, order: String?) -> [Int] {
        let sortKeyPaths: [String?: KeyPath<FakeAccount, Int>] = [
            "followers": \.followerCount, "repositories": \.publicRepositoryCount, "joined": \.createdAt,
        ]
        let matchingAccounts = serverState.listAccounts(after: 0).lazy.filter(matches)
        guard let sortKeyPath = sortKeyPaths[sort] else { return matchingAccounts.map(\.id) }
        let direction = order == "asc" ? 1 : -1
        return matchingAccounts.map { (direction * $0[keyPath: sortKeyPath], $0.id) }.sorted(by: <).map(\.1)
    }

    private func matches(_ account: FakeAccount) -> Bool {
        terms.allSatisfy { qualifier, value in
            switch qualifier {
            case "": "\(account.login) \(account.name ?? "")".lowercased().contains(value)
            case "location": account.location?.lowercased().contains(value) == true
            case "language": account.repositories.contains { $0.language?.lowercased() == value }
            case "type": account.type.lowercased().hasPrefix(value)
            case "followers": isCount(account.followerCount, satisfying: value)
            case "repos": isCount(account.publicRepositoryCount, satisfying: value)
            default: true
            }
        }
    }

    /// Returns true if `count` satisfies `condition`, which is a comparison such as `>=10` or an exact number.
    private func isCount(_ count: Int, satisfying condition: String) -> Bool {
        let comparisonOperator = condition.prefix { !$0.isNumber }
        guard let bound = Int(condition.dropFirst(comparisonOperator.count)) else { return false }
        if count == bound { return comparisonOperator.isEmpty || comparisonOperator.hasSuffix("=") }
        return comparisonOperator.hasPrefix(count > bound ? ">" : "<")
    }
}
