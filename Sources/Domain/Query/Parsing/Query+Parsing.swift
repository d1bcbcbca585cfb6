import Model
import SQLite
import Text

extension Query {
    package static let maxTermCount: Int = 64
    package static let maxByteCount: Int = 4096

    /// Parses command-line arguments, each of which may contain several terms.
    package init(parsing arguments: [String]) throws(QueryError) {
        let tokens = arguments.flatMap(Self.splitIntoTokens)
        let text = tokens.joined(separator: " ")
        guard tokens.count <= Self.maxTermCount, text.utf8.count <= Self.maxByteCount else {
            throw .tooLong
        }
        self.init(terms: try Self.parseTerms(tokens), text: text)
        try validateMembershipTerms()
    }

    /// Returns whether `text` parses as a query.
    package static func isValid(_ text: String) -> Bool {
        // The caller needs only the outcome, not the reason.
        (try? Query(parsing: [text])) != nil
    }

    /// Returns a term that searches for the words of `text`, whatever query syntax `text` contains.
    package static func makePhraseTerm(_ text: String) -> String {
        "\"" + text.filter { !quoteCharacters.contains($0) } + "\""
    }

    static let quoteCharacters: Set<Character> = ["\"", "“", "”"]

    /// Splits `argument` at whitespace outside quotes.
    static func splitIntoTokens(_ argument: String) -> [String] {
        var isQuoted = false
        return argument.trimmed.split { character in
            if quoteCharacters.contains(character) { isQuoted.toggle() }
            return character.isWhitespace && !isQuoted
        }.map(String.init)
    }

    private static func parseTerms(_ tokens: [String]) throws(QueryError) -> [Term] {
        for index in tokens.indices.dropFirst().dropLast()
        where isQualifier(tokens[index - 1]) && isQualifier(tokens[index + 1]) {
            try rejectInvalidOperator(tokens[index])
        }
        var terms: [Term] = []
        var remainingTokens = tokens[...]
        while let token = remainingTokens.popFirst() {
            var alternatives = [try parseTerm(token)]
            while isQualifier(token), remainingTokens.first == "OR", let nextToken = remainingTokens.dropFirst().first,
                isQualifier(nextToken)
            {
                alternatives.append(try parseTerm(nextToken))
                remainingTokens = remainingTokens.dropFirst(2)
            }
            terms.append(alternatives.count == 1 ? alternatives[0] : Term(.anyOf(alternatives)))
        }
        return terms
    }

    /// Throws if `token` is `AND` in any case, or `OR` in a case other than uppercase.
    private static func rejectInvalidOperator(_ token: String) throws(QueryError) {
        let word = token.lowercased()
        guard token != "OR", word == "and" || word == "or" else { return }
        throw .invalidOperator(token: token)
    }

    private static func isQualifier(_ token: String) -> Bool {
        splitKeyAndValue(token.droppingPrefixIgnoringCase("-") ?? token) != nil
    }

    /// Splits a `KEY:VALUE` token. Returns nil for other text with a colon, such as a URL, `std::vector` or `12:30`.
    private static func splitKeyAndValue(_ token: String) -> (key: String, value: String)? {
        let key = token.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") }
        guard key.first?.isLetter == true, let value = token[key.endIndex...].droppingPrefixIgnoringCase(":"),
            !value.hasPrefix(":"),
            !value.hasPrefix("//")
        else { return nil }
        return (key.lowercased(), value)
    }

    private static func parseTerm(_ token: String) throws(QueryError) -> Term {
        let negatedToken = token.droppingPrefixIgnoringCase("-")?.nonEmpty
        return Term(try parseCondition(negatedToken ?? token, token: token), isNegated: negatedToken != nil)
    }

    /// Parses `text`, which is `token` without its negation.
    private static func parseCondition(_ text: String, token: String) throws(QueryError) -> Condition {
        guard let (key, value) = splitKeyAndValue(text) else {
            let isGitHubURL = Source.parseHost(from: text)?.contains("github") == true
            // A GitHub URL that is not a profile URL fails to parse as a login and is searched as text.
            let login = isGitHubURL ? try? Login.parse(text) : nil
            return makeTextCondition(login ?? text, in: nil)
        }
        if let qualifier = Qualifier(rawValue: key) {
            return try QualifierParser(token: token, qualifier: qualifier, quotedValue: value).parseCondition()
        }
        if Source.Kind(rawValue: key) != nil {
            guard !value.isEmpty else { throw .missingValue(token: token) }
            return try QualifierParser(token: token, qualifier: .in, quotedValue: "\(key):\(value)").parseCondition()
        }
        guard !value.isEmpty else { return makeTextCondition(text, in: nil) }
        throw .unknownQualifier(token: token, key: key, value: value)
    }

    /// Returns a phrase condition, or a punctuation condition if `token` has no words. Closed quotes disable prefix
    /// matching.
    static func makeTextCondition(_ token: String, in field: SearchField?) -> Condition {
        let unquotedText = token.filter { !quoteCharacters.contains($0) }.trimmed
        let hasClosingQuote = token.count(where: quoteCharacters.contains) >= 2
        return Phrase(unquotedText, in: field, isPrefix: !hasClosingQuote).map { .phrase($0) }
            ?? .punctuation(unquotedText.nonEmpty ?? token, in: field)
    }
}
