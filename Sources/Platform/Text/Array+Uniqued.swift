extension Array where Element: Hashable {
    /// The first occurrence of each distinct element, in the original order.
    package var uniqued: [Element] {
        guard count > 1 else { return self }
        var seenElements: Set<Element> = []
        return filter { seenElements.insert($0).inserted }
    }
}
