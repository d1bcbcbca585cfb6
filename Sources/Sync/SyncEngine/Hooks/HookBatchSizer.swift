/// Chooses how many changes each run of the `--on-change` command receives.
///
/// The first run receives all changes. After a timeout the size restarts at 1, because every further timeout delivers
/// some changes twice. It then doubles after each fast run, up to half of the size that timed out.
struct HookBatchSizer {
    /// Nil until a run has timed out.
    private(set) var batchSize: Int?
    private var maxBatchSize = Int.max
    private let timeout: Duration

    init(timeout: Duration) { self.timeout = timeout }

    mutating func recordTimeout(changeCount: Int) {
        batchSize = 1
        maxBatchSize = max(changeCount / 2, 1)
    }

    mutating func recordSuccess(duration: Duration) {
        guard duration < timeout / 3, let batchSize else { return }
        self.batchSize = min(batchSize * 2, maxBatchSize)
    }
}
