import Model
import Store
import Text

extension QueryService {
    /// Returns the subscriptions and then the lists, without duplicates.
    package func listTrackedSources() throws -> [Source] {
        try (reader.fetchSubscriptions().map(\.source) + reader.fetchLists().map(\.source)).uniqued
    }

    /// Returns the first `limit` cached logins that start with `prefix`, in alphabetical order.
    package func listLogins(prefix: String, limit: Int) throws -> [String] {
        try reader.fetchLogins(startingWith: prefix, limit: limit)
    }

    /// Returns the programming languages of the cached accounts, in lower case.
    package func listLanguages() throws -> [String] { try reader.fetchLanguages() }
}
