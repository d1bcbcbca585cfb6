import Text

/// A parsed `company` field, which may contain a job title, several handles or former employers.
package struct NormalizedCompany {
    private static let clauseSeparators = ",;|()·•"
    /// Words that mark the rest of the text as former employers. In contrast, `ex` applies only to its own clause.
    private static let pastMarkers: Set<String> = ["former", "formerly", "previously", "prev", "previous"]
    /// Words that end the effect of `ex` or of a word in `pastMarkers`.
    private static let presentMarkers: Set<String> = ["now", "currently", "current"]
    /// In a name that contains one of these words, "at" introduces a campus and not an employer.
    private static let schoolWords: Set<String> = ["university", "college", "institute", "school", "suny"]
    /// Before one of these words, "ex" is Latin and part of a company name.
    private static let latinNouns: Set<String> = ["libris", "machina", "nihilo", "ordo", "astris", "situ", "ante"]
    /// A capitalized `At`, or an `@` within a token, introduces an employer only after one of these words.
    /// This keeps names such as `Care At Home` and `SETI@home` intact.
    private static let jobTitleWords: Set<String> = [
        "engineer", "engineering", "developer", "dev", "programmer", "architect", "designer", "scientist", "researcher",
        "analyst", "consultant", "manager", "director", "lead", "founder", "cofounder", "intern", "student", "advocate",
        "ceo", "cto", "swe", "sde", "sre", "devops", "working",
    ]

    private let text: String
    /// The whitespace-separated tokens of each clause, excluding the tokens that describe former employers.
    private let currentClauses: [[Substring]]

    package init(_ text: String) {
        self.text = text
        currentClauses = Self.removeFormerEmployers(from: Self.splitIntoClauses(text))
    }

    /// The original text without former employers and without a job title before "at".
    package var displayName: String {
        let nameTokens = Self.removeJobTitle(from: Array(currentClauses.joined()))
        let hasAllTokens = nameTokens.count == Self.splitIntoClauses(text).joined().count
        return hasAllTokens || nameTokens.isEmpty ? text : Self.makeName(from: nameTokens)
    }

    /// The normalized name of the first current employer, without spaces so that it equals the employer's handle.
    /// If the text names no current employer, the key is derived from the whole text.
    package var groupKey: String? {
        Self.removeSpaces(from: employerNames.first ?? TextNormalizer.normalizedTokens(text)).nonEmpty
    }

    /// The normalized variants that are indexed for the `company:` qualifier.
    package var indexedVariants: [String] {
        guard !currentClauses.isEmpty else { return groupKey.map { [$0] } ?? [] }
        let textVariants = TextNormalizer.normalizedVariants(currentClauses.joined().joined(separator: " "))
        return (textVariants + employerNames.map(Self.removeSpaces)).uniqued
    }

    /// The normalized variants to search for when the text is the value of a `company:` qualifier.
    package var queryVariants: [String] {
        let name = Self.makeName(from: text.split { $0.isWhitespace || Self.clauseSeparators.contains($0) })
        let variants = TextNormalizer.normalizedVariants(name).map(Self.removeLegalForms)
        return (variants + variants.prefix(1).map(Self.removeSpaces)).uniqued
    }

    /// The normalized name of each current employer.
    private var employerNames: [String] {
        let handles = currentClauses.flatMap(Self.findHandles)
        let employers = handles.isEmpty ? [Self.removeJobTitle(from: Array(currentClauses.joined()))] : handles
        return employers.map { Self.removeLegalForms(from: TextNormalizer.normalizedTokens(Self.makeName(from: $0))) }
            .filter { !$0.isEmpty }
    }

    /// Splits `text` into clauses of tokens. A token such as `Engineer@acme` is split before the `@`.
    private static func splitIntoClauses(_ text: String) -> [[Substring]] {
        text.split(whereSeparator: clauseSeparators.contains).map { clause in
            clause.split(whereSeparator: \.isWhitespace).flatMap { token in
                guard let atSignIndex = token.firstIndex(of: "@"), endsWithJobTitle(token[..<atSignIndex]) else {
                    return [token]
                }
                return [token[..<atSignIndex], token[atSignIndex...]]
            }
        }
    }

    /// Removes the former employers and the marker words from `clauses`, and drops the clauses that become empty.
    private static func removeFormerEmployers(from clauses: [[Substring]]) -> [[Substring]] {
        var currentClauses: [[Substring]] = []
        var hasFormerEmployer = false
        var isAfterPastMarker = false
        for tokens in clauses {
            var currentTokens: [Substring] = []
            var isFormer = isAfterPastMarker
            for (index, token) in tokens.enumerated() {
                let word = token.prefix(while: \.isLetter).lowercased()
                let followsFormerEmployer = isFormer || hasFormerEmployer && index == 0
                if followsFormerEmployer && presentMarkers.contains(word) {
                    isFormer = false
                    isAfterPastMarker = false
                    continue
                }
                if pastMarkers.contains(word) { isAfterPastMarker = true }
                if isAfterPastMarker || word == "ex" && !isLatinPhrase(tokens[index...]) { isFormer = true }
                if isFormer {
                    hasFormerEmployer = true
                } else {
                    currentTokens.append(token)
                }
            }
            if !currentTokens.isEmpty { currentClauses.append(currentTokens) }
        }
        return currentClauses
    }

    private static func endsWithJobTitle(_ token: Substring) -> Bool {
        token.split { !$0.isLetter }.last.map { jobTitleWords.contains($0.lowercased()) } ?? false
    }

    /// Returns whether the word after the leading "ex" in `tokens` is in `latinNouns`.
    private static func isLatinPhrase(_ tokens: ArraySlice<Substring>) -> Bool {
        let words = TextNormalizer.normalizedTokens(tokens.prefix(2).joined(separator: " ")).split(separator: " ")
        return words.count > 1 && latinNouns.contains(String(words[1]))
    }

    /// Returns the tokens of each name that follows an `@`: a handle such as `@acme`, or a name of several words as in
    /// `@ Green Heron` and `@Green Heron`.
    private static func findHandles(in clause: [Substring]) -> [[Substring]] {
        clause.indices.filter { clause[$0].hasPrefix("@") }.map { startIndex in
            let handle = clause[startIndex].dropFirst().prefix { $0 != "/" }
            let followingTokens = clause[startIndex...].dropFirst().prefix { !$0.hasPrefix("@") }
            if handle.isEmpty { return Array(followingTokens) }
            guard handle.first?.isUppercase == true else { return [handle] }
            return [handle] + followingTokens.prefix { $0.first?.isUppercase == true }
        }
    }

    /// Returns the tokens after an "at" that introduces an employer, or all of `tokens` if there is no such "at".
    private static func removeJobTitle(from tokens: [Substring]) -> [Substring] {
        let separatorIndex = tokens.indices.dropLast().first {
            tokens[$0] == "at" || $0 > 0 && tokens[$0].lowercased() == "at" && endsWithJobTitle(tokens[$0 - 1])
        }
        guard let separatorIndex, !tokens[..<separatorIndex].contains(where: { schoolWords.contains($0.lowercased()) })
        else { return tokens }
        return Array(tokens[(separatorIndex + 1)...])
    }

    /// Joins `tokens` without trailing legal forms such as `B.V.`, which normalization would split into single letters.
    private static func makeName(from tokens: [Substring]) -> String {
        var tokens = tokens
        while tokens.count > 1,
            let suffix = tokens.last.map({ removeSpaces(from: TextNormalizer.normalizedTokens(String($0))) }),
            suffix.isEmpty || GroupKey.legalForms.contains(suffix)
        {
            tokens.removeLast()
        }
        return tokens.joined(separator: " ")
    }

    private static func removeLegalForms(from normalizedName: String) -> String {
        var words = normalizedName.split(separator: " ").map(String.init)
        while words.count > 1, let suffix = words.last, GroupKey.legalForms.contains(suffix) { words.removeLast() }
        return words.joined(separator: " ")
    }

    private static func removeSpaces(from normalizedName: String) -> String {
        String(decoding: normalizedName.utf8.filter { $0 != UInt8(ascii: " ") }, as: UTF8.self)
    }
}
