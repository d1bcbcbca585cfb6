import Text

/// The field by which search results are sorted. The raw values are user input.
package enum SortField: String, ParsableEnum {
    case followers, repos, created, login, name, id, contributions, starred, joined

    /// The membership value that supplies the sort key, or nil if the key is a property of the account.
    package var membershipField: Query.MembershipField? { Query.MembershipField(rawValue: rawValue) }
}
