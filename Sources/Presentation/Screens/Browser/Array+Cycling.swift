extension Array where Element: Equatable {
    /// Returns the element that follows `element`, wrapping around at the end. The array must not be empty.
    func cyclicElement(after element: Element) -> Element {
        guard let index = firstIndex(of: element) else { return self[0] }
        return self[(index + 1) % count]
    }
}
