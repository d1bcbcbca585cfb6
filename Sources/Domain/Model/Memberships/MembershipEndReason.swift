/// The reason that a membership interval was closed. The raw values are stored in the cache.
package enum MembershipEndReason: String, Sendable {
    case left = "left"
    /// GitHub returned 404 for the account.
    case accountNotFound = "vanished"
    /// The account dropped out of a top-N list or a baseline, which does not imply that it left.
    case droppedWithoutEvent = "displaced"
    /// The member's role changed, and a new interval has the new role.
    case roleChanged = "new_role"
    /// The whole list was retired.
    case listRetired = "retired"
}
