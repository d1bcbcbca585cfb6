import Model

/// The data about one list that has been fetched from GitHub in this pass.
struct ReconciliationInput: Equatable {
    enum MemberCount: Equatable {
        case notRequested, unavailable
        case reported(Int)
    }

    enum ProbeResult: Equatable {
        case member, notMember, unknown
    }

    var scan: ListScan
    var scanCount: Int = 1
    /// The member count that GitHub reports separately from the list's pages.
    var memberCount: MemberCount = .notRequested
    /// The results of single-member requests (probes), keyed by login.
    var probes: [String: ProbeResult] = [:]
    /// The pages fetched again after the scan, keyed by page number. The value is nil for an unchanged page.
    var refetchedPages: [Int: ListPage?] = [:]
    /// For each missing member whose profile was requested, whether the request gave a definite result.
    var profileCheckResults: [Int: Bool] = [:]
}
