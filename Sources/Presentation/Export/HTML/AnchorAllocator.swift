/// Allocates the page's anchors (URL fragments), which are unique ignoring case.
struct AnchorAllocator {
    private var usedAnchors: Set<String> = []

    /// Returns `preferredAnchor`, with a suffix such as `~2` if it is already in use.
    mutating func allocateAnchor(_ preferredAnchor: String) -> String {
        var anchor = preferredAnchor
        var suffixNumber = 1
        while !usedAnchors.insert(anchor.lowercased()).inserted {
            suffixNumber += 1
            anchor = "\(preferredAnchor)~\(suffixNumber)"
        }
        return anchor
    }
}
