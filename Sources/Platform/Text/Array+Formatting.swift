extension [String] {
    /// Joins the first `maxCount` elements and counts the others, as in `a, b, c and 7 more`.
    /// If only one element would be omitted, all elements are listed.
    package func joinedAsAbridgedList(maxCount: Int) -> String {
        guard count > maxCount + 1 else { return joinedAsList("and") }
        return (Array(prefix(maxCount)) + ["\((count - maxCount).withThousandsSeparators) more"]).joinedAsList("and")
    }

    /// Joins the elements with commas and a final `conjunction`, as in `a, b or c`.
    package func joinedAsList(_ conjunction: String) -> String {
        guard count > 1, let last else { return joined() }
        return dropLast().joined(separator: ", ") + " \(conjunction) \(last)"
    }
}
