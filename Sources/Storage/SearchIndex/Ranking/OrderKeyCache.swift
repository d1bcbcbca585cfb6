/// Retains the most recent `OrderKey`. Consecutive sections usually share their order, and a key for a membership value
/// is computed from every member of its lists.
final class OrderKeyCache {
    private var entry: (order: AccountOrder, key: OrderKey)?

    func loadKey(for order: AccountOrder, membershipReader: MembershipReader) throws -> OrderKey {
        if let entry, entry.order == order { return entry.key }
        let key = try OrderKey(order, membershipReader: membershipReader)
        entry = (order, key)
        return key
    }
}
