/// A period in which a list had one name.
package struct ListNamePeriod: Hashable, Sendable {
    package let listID: Int
    package let source: Source
    package let since: Timestamp
    /// The time of the rename or the retirement that ended the period, or nil if the period has not ended.
    package let until: Timestamp?

    func isOpen(at timestamp: Timestamp) -> Bool { until.map { $0 > timestamp } ?? true }
}
