import Model
import Text

/// Removes tokens from the standard error of a token command, so that it can be printed and stored.
struct TokenRedactor {
    private static let placeholder = "[redacted]"
    private static let maxLineCount = 10
    private static let maxLineWidth = 300
    /// Limits the memory of a daemon whose token rotates. Older tokens have expired.
    private static let maxSecretCount = 32
    /// A shorter word is not a token, and replacing it would damage the message.
    private static let minSecretLength = 6
    /// The prefixes of GitHub's access tokens, of its refresh tokens, and of a JSON Web Token.
    private static let tokenPrefixes = TokenKind.allCases.compactMap(\.prefix) + ["ghr_", "eyJ"]

    private var secrets: [String]

    init(secrets: [String]) { self.secrets = secrets.map(\.trimmed) }

    mutating func addSecret(_ secret: String) {
        secrets = (secrets.filter { $0 != secret } + [secret]).suffix(Self.maxSecretCount)
    }

    /// Returns the last lines of `standardError` without the known secrets, the words of `standardOutput`, and any word
    /// that has the form of a token.
    func makeLines(of standardError: String, standardOutput: String) -> [String] {
        let outputWords = standardOutput.split(whereSeparator: \.isWhitespace).prefix(Self.maxSecretCount).map(
            String.init)
        let allSecrets = (secrets + outputWords).filter { $0.count >= Self.minSecretLength }.sorted {
            $0.count > $1.count
        }
        return standardError.split(whereSeparator: \.isNewline).suffix(Self.maxLineCount).map { rawLine in
            // Control characters are removed first, because removing them later could join the parts of a token.
            var line = String(rawLine.prefix(4096)).sanitizedForTerminal
            for secret in allSecrets { line = line.replacing(secret, with: Self.placeholder) }
            return Self.redactTokenLikeWords(in: line).truncated(to: Self.maxLineWidth)
        }
    }

    private static func redactTokenLikeWords(in line: String) -> String {
        let words = line.split { !($0.isLetter || $0.isNumber || "_-.".contains($0)) }
        let tokenLikeWords = words.filter { word in
            // The tokens of an older Enterprise Server are 40 hexadecimal digits.
            tokenPrefixes.contains { word.contains($0) } || word.split { !$0.isHexDigit }.contains { $0.count >= 40 }
        }
        let bearerValues = zip(words, words.dropFirst()).filter { $0.0.lowercased() == "bearer" }.map(\.1)
        return (tokenLikeWords + bearerValues).sorted { $0.count > $1.count }
            .reduce(line) { $0.replacing($1, with: placeholder) }
    }
}
