/// A subset of one search's accounts. `count` is computed eagerly, and the bitset only on demand.
package struct AccountSelection {
    package let count: Int
    let loadAccounts: () throws -> AccountBitset
    /// The accounts partitioned by relevance, best first. Nil means that the evaluator's tiers apply.
    var relevanceTiers: [AccountBitset]?

    init(count: Int, _ loadAccounts: @escaping () throws -> AccountBitset) {
        self.count = count
        self.loadAccounts = loadAccounts
    }

    init(_ accounts: AccountBitset, relevanceTiers: [AccountBitset]? = nil) {
        self.init(count: accounts.count) { accounts }
        self.relevanceTiers = relevanceTiers
    }
}
