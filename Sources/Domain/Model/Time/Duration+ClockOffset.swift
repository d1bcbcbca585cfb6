extension Duration {
    /// A smaller difference between the local clock and GitHub's can result from latency, and is ignored.
    package static let clockTolerance: Duration = .minutes(5)

    package var absoluteValue: Duration { max(self, .zero - self) }

    /// Whether this difference between two clocks is smaller than `clockTolerance` in either direction.
    package var isWithinClockTolerance: Bool { absoluteValue < .clockTolerance }
}
