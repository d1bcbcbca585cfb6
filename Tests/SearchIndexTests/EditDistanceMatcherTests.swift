import FakeGitHub
import TestSupport
import Testing

@testable import SearchIndex

/// Returns the optimal string alignment distance by dynamic programming, as the oracle for the automaton.
private func computeEditDistance(_ a: [Character], _ b: [Character]) -> Int {
    var table = (0...a.count).map { i in (0...b.count).map { i + $0 } }
    for i in a.indices {
        for j in b.indices {
            var minDistance = min(table[i][j + 1] + 1, table[i + 1][j] + 1, table[i][j] + (a[i] == b[j] ? 0 : 1))
            if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] {
                minDistance = min(minDistance, table[i - 1][j - 1] + 1)
            }
            table[i + 1][j + 1] = minDistance
        }
    }
    return table[a.count][b.count]
}

@Test func automatonMatchesDynamicProgrammingEditDistance() throws {
    var random = SeededGenerator(seed: 8)
    func makeRandomWord() -> String {
        (0..<random.nextInteger(in: 3...10)).map { _ in random.pickElement(from: ["a", "a", "б", "в", "北"]) }.joined()
    }
    func applyDistanceLimit(_ distance: Int, _ length: Int) -> Int? {
        let maxDistance = [4, 8].count { length >= $0 }
        return distance <= maxDistance ? distance : nil
    }
    var inexactMatchCount = 0
    for _ in 0..<scaleIterationCount(40) {
        let pattern = makeRandomWord()
        var matcher = try #require(EditDistanceMatcher(pattern: pattern))
        var previousBytes: [UInt8] = []
        for term in (0..<60).map({ _ in makeRandomWord() }).sorted() {
            let a = Array(pattern)
            let b = Array(term)
            let bytes = Array(term.utf8)
            let sharedPrefixLength = zip(bytes, previousBytes).prefix { $0 == $1 }.count
            let match = bytes.withUnsafeBufferPointer { matcher.matchTerm($0, sharedPrefixLength: sharedPrefixLength) }
            previousBytes = bytes
            let minDistance = (1...b.count).map { computeEditDistance(a, Array(b.prefix($0))) }.min() ?? 0
            #expect(match?.prefixEditDistance == applyDistanceLimit(minDistance, a.count), "\(pattern) \(term)")
            #expect(
                match?.editDistance
                    == applyDistanceLimit(computeEditDistance(a, b), min(max(a.count, b.count), a.count + 1)),
                "\(pattern) \(term)")
            #expect((match?.containsPattern ?? false) == term.contains(pattern))
            if match?.editDistance ?? 0 > 0 { inexactMatchCount += 1 }
        }
    }
    #expect(inexactMatchCount > 10)
}
