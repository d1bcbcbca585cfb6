import Model
import Store

/// The changes that untracking a set of sources would make.
package struct UntrackPlan: Sendable {
    /// The changes for one requested source.
    package struct Item: Sendable {
        package let source: Source
        var subscriptionID: Int?
        package var erasedLists: [TrackedList] = []
        /// The lists that remain tracked because they are also tracked by name or by a pattern.
        package var retainedLists: [TrackedList] = []
    }

    /// The list cannot be untracked, because the next sync of `pattern` would track it again.
    package struct ListMatchesPatternError: Error, Equatable {
        package let list: Source
        package let pattern: Source
    }

    /// The plan erases data that no sync can fetch again, and the caller has not confirmed that.
    package struct ConfirmationRequiredError: Error {
        package let plan: UntrackPlan
    }

    package let items: [Item]
    /// The number of history entries that the plan erases.
    package let erasedChangeCount: Int
    /// The number of ended memberships that the plan erases, which `--at` and `is:former` read.
    package let erasedPastMembershipCount: Int

    package var erasesHistory: Bool { erasedChangeCount > 0 || erasedPastMembershipCount > 0 }

    /// Applies the plan, and returns the number of accounts that each item erased.
    func execute(with writer: Writer) throws -> [Int] {
        try writer.eraseChanges(inLists: items.flatMap(\.erasedLists).map(\.id))
        return try items.map { item in
            if let id = item.subscriptionID { try writer.removeSubscription(id) }
            if !item.source.isPattern { for list in item.retainedLists { try writer.setOrigin(of: list.id, to: nil) } }
            return try writer.eraseListsExceptChanges(item.erasedLists.map(\.id))
        }
    }
}
