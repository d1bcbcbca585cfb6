import Model
import Query
import Text

/// The JSON input of the page's search: the tokens that `ghcache query` matches, and the normalization tables.
struct SearchData: Encodable {
    /// For each account, the tokens of each search field and then of its employers, with one line per variant.
    let accountTokens: [[String]]
    /// For each account, the symbols of each search field. They are matched by search terms that have no tokens.
    let accountSymbols: [[String]]
    /// For each section, the tokens of the team's slug and of its full name, or nil if the section is not a team.
    let teamTokens: [[String]?]
    /// The characters on the page that always form a token by themselves. The tokenization of characters that are not
    /// on the page cannot affect a match.
    let singleCharacterTokens: String
    let letterReplacements: [String: String] = Dictionary(
        uniqueKeysWithValues: TextNormalizer.letterReplacements.map { (String($0), $1) })
    let umlautExpansions: [String: String] = Dictionary(
        uniqueKeysWithValues: TextNormalizer.umlautExpansions.map { (String($0), $1) })
    let apostrophes: [String] = TextNormalizer.apostrophes.map(String.init).sorted()
    let legalForms: [String] = GroupKey.legalForms.sorted()
    let qualifiers: [String] = Query.Qualifier.allNames

    init(accounts: [Account], sections: [PageSection]) {
        accountTokens = accounts.map { account in
            let document = SearchDocument(login: account.login, profile: account.profile)
            let columns =
                Query.SearchField.allCases.map(document.makeNormalizedVariants) + [document.currentEmployerVariants]
            return columns.map { $0.joined(separator: "\n") }
        }
        accountSymbols = accounts.map { account in
            let profile = account.profile
            return [account.login, profile.name, profile.bio, profile.company, profile.location].map {
                Self.extractSymbols(from: $0 ?? "")
            }
        }
        teamTokens = sections.map { section in
            section.isTeam
                ? section.heading.source.map { [$0.slug, $0.target].map(TextNormalizer.normalizedTokens) } : nil
        }
        let nonASCIIScalars = Set(accountTokens.joined().lazy.flatMap { $0.unicodeScalars.filter { !$0.isASCII } })
        singleCharacterTokens = String(
            String.UnicodeScalarView(nonASCIIScalars.filter(Self.isSingleCharacterToken).sorted()))
    }

    /// Returns whether the tokenizer separates `scalar` from a preceding digit.
    private static func isSingleCharacterToken(_ scalar: Unicode.Scalar) -> Bool {
        TextNormalizer.normalizedTokens("0" + String(scalar)).utf8.contains(UInt8(ascii: " "))
    }

    /// Returns the symbols of `text`, with each run of ASCII words between them collapsed to the letter `a`.
    private static func extractSymbols(from text: String) -> String {
        let nonAlphanumericRuns = text.utf8.split { byte in
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9": true
            default: false
            }
        }
        let symbolRuns = nonAlphanumericRuns.filter { !$0.elementsEqual(" ".utf8) }
        return String(decoding: Array(symbolRuns.joined(separator: "a".utf8)), as: UTF8.self)
    }
}
