import Model

/// The changes that reconciling one list makes to the cache.
struct ReconciliationResult: Equatable {
    var state: ListState
    /// The memberships to end, keyed by account ID. Only `.left` is recorded in the history.
    var removals: [Int: MembershipEndReason] = [:]
    /// Whether every member that is missing from the scan is in `removals`.
    var isComplete: Bool = false
    var note: ListNote?
    var problem: ListProblem?
}
