import Text

/// Builds the keys by which accounts are grouped, so that different spellings of a value have the same key.
package enum GroupKey {
    /// The normalized suffixes that state a company's legal form.
    package static let legalForms: Set<String> = [
        "inc", "incorporated", "llc", "llp", "ltd", "ltda", "limited", "corp", "corporation", "co", "gmbh", "ag", "kg",
        "se", "plc", "pty", "pte", "pvt", "bv", "nv", "ab", "as", "aps", "oy", "sa", "sas", "sarl", "srl", "spa", "sl",
        "sro", "kk",
    ]

    /// Returns the key of a company. `@greenheron`, `Green Heron B.V.` and `Engineer at Green Heron` all have the key
    /// `greenheron`.
    package static func makeCompanyKey(_ text: String) -> String? { NormalizedCompany(text).groupKey }

    package static func makeLocationKey(_ text: String) -> String? { NormalizedLocation(text)?.groupKey }

    /// Returns the first character of `login` in uppercase, or `#` if that character is not an ASCII letter.
    package static func makeLetterKey(_ login: String) -> String {
        login.first.flatMap { $0.isASCII && $0.isLetter ? $0.uppercased() : nil } ?? "#"
    }
}
