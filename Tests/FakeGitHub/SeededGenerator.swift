/// A SplitMix64 random number generator, which produces the same sequence for the same seed.
package struct SeededGenerator: RandomNumberGenerator, Sendable {
    private var state: UInt64

    package init(seed: UInt64) {
        state = seed
    }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }

    mutating func nextInt(below upperBound: Int) -> Int { Int(next() % UInt64(upperBound)) }

    /// Returns true with a probability of `percent` percent.
    mutating func nextBool(percent: Int) -> Bool { nextInt(below: 100) < percent }

    mutating func pickElement<Element>(_ elements: [Element]) -> Element { elements[nextInt(below: elements.count)] }

    /// Returns a random element of `elements`. Elements at lower indices are more likely.
    mutating func pickBiasedElement<Element>(_ elements: [Element]) -> Element {
        elements[min(nextInt(below: elements.count), nextInt(below: elements.count))]
    }

    /// Returns a count with a Pareto-like distribution: half of the results are below `median`, and 1% are about 100
    /// times as large or larger.
    mutating func nextParetoCount(median: Int) -> Int { median * 5_000 / (1 + nextInt(below: 5_000)) - median }

    mutating func nextHexString(_ count: Int) -> String {
        let digits = Array("0123456789abcdef".utf8)
        return String(decoding: (0..<count).map { _ in pickElement(digits) }, as: UTF8.self)
    }
}
