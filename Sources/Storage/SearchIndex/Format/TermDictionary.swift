/// Identifies one of a segment's sorted term lists. The raw values are part of the stored format.
enum TermDictionary: Int, CaseIterable {
    /// The tokens of logins and names. Matches here rank first, and completion searches only this dictionary.
    case names = 0
    /// The tokens of the other searchable fields.
    case profile = 1
    /// One term `LIST_ID:ROLE` for each current membership.
    case lists = 2
    /// The terms `unlistedTerm` and `goneTerm`.
    case state = 3
    // An account has at most one term in each of the following dictionaries.
    case language = 4
    case company = 5
    case location = 6
    case year = 7
    case letter = 8
    case type = 9

    static let unlistedTerm: String = "unlisted"
    static let goneTerm: String = "gone"
}
