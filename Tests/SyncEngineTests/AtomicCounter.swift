import Synchronization

/// A thread-safe counter for request interceptors.
final class AtomicCounter: Sendable {
    private let count = Atomic(0)

    /// Increments the counter and returns the new value. The first call returns 1.
    func increment() -> Int { count.add(1, ordering: .relaxed).newValue }
}
