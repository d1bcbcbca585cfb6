import Model

/// The reason that a query could not be parsed. Each `token` is the term as the user typed it.
package enum QueryError: Error, Hashable, Sendable {
    /// The query exceeds `Query.maxTermCount` or `Query.maxByteCount`.
    case tooLong
    /// `AND`, or `or` in lower case, appears between two qualifiers.
    case invalidOperator(token: String)
    /// `followers:` or `following:` has a login instead of a range, so the user meant `in:` with `source`.
    case sourceWithoutQualifier(token: String, source: Source)
    case unknownQualifier(token: String, key: String, value: String)
    case missingValue(token: String)
    case unknownValue(String, qualifier: Query.Qualifier, choices: [String])
    /// An account type appears after `is:` instead of `type:`.
    case typeUsedAsState(token: String, value: String)
    case invalidRange(token: String, qualifier: Query.Qualifier)
    /// A `role:` comparison has an operand that is not a repository permission, or includes no permission.
    case invalidRoleComparison(token: String)
    /// None of the `sources` that the query includes can have the role.
    case impossibleRole(Role, sources: [Source])
    /// None of the `sources` that the query includes has values for the field.
    case inapplicableField(Query.MembershipField, sources: [Source])
    case invalidSource(SourceError)
}
