import Model
import Query

/// A sort order for accounts. Ties are broken by account ID, so reversing the order reverses the result exactly.
package enum AccountOrder: Equatable {
    /// Sorts by a field. For a field with a `membershipField`, only the memberships in `lists` supply the values.
    /// The other fields ignore `lists`.
    case field(SortField, lists: [TrackedList] = [])
    /// Sorts in the order of the given account IDs.
    case explicit([Int])
}
