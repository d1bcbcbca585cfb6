/// Finds the intended word for a typo, for "Did you mean" suggestions.
package enum SpellChecker {
    /// Returns the closest match for `word`, or else the first candidate that starts with `word`, or else nil.
    package static func findSuggestion(for word: String, among candidates: [String]) -> String? {
        findClosestMatch(to: word, among: candidates)
            ?? candidates.first { word.count > 1 && $0.hasPrefix(word.lowercased()) }
    }

    /// Returns the candidate with the smallest edit distance from `word`, ignoring case.
    /// Returns nil if that distance exceeds 1, or 2 for a word of more than five characters.
    package static func findClosestMatch(to word: String, among candidates: [String]) -> String? {
        let characters = Array(word.lowercased())
        let maxEditDistance = characters.count > 5 ? 2 : 1
        return
            candidates
            .filter { abs($0.count - characters.count) <= maxEditDistance }
            .map { (candidate: $0, distance: computeEditDistance(from: characters, to: Array($0.lowercased()))) }
            .filter { $0.distance <= maxEditDistance }
            .min { $0.distance < $1.distance }?.candidate
    }

    /// Computes the optimal string alignment distance, in which a transposition of adjacent characters is one edit.
    private static func computeEditDistance(from source: [Character], to target: [Character]) -> Int {
        var rows = [Array(0...target.count)]
        for i in source.indices {
            var row = [i + 1]
            for j in target.indices {
                let substitutionCost = source[i] == target[j] ? 0 : 1
                var distance = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + substitutionCost)
                if i > 0, j > 0, source[i] == target[j - 1], source[i - 1] == target[j] {
                    distance = min(distance, rows[i - 1][j - 1] + 1)
                }
                row.append(distance)
            }
            rows.append(row)
        }
        return rows[source.count][target.count]
    }
}
