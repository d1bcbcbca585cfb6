/// Identifies the membership of one account in one list.
struct MembershipKey: Hashable {
    let listID: Int
    /// The position of the account's document.
    let position: Int
}
