import Model
import Text

/// The searchable text of an account.
/// Each variant of a field is a string of normalized words separated by spaces. A phrase must match within one variant.
package struct SearchDocument {
    private let login: String
    private let profile: Profile

    package init(login: String, profile: Profile) {
        self.login = login
        self.profile = profile
    }

    package func makeNormalizedVariants(of field: Query.SearchField) -> [String] {
        switch field {
        case .login:
            TextNormalizer.normalizedVariants(login)
                + (TextNormalizer.splitCamelCase(login).map(TextNormalizer.normalizedVariants) ?? [])
        case .name: profile.name.map(TextNormalizer.normalizedVariants) ?? []
        case .bio: profile.bio.map(TextNormalizer.normalizedVariants) ?? []
        case .company: profile.company.map(TextNormalizer.normalizedVariants) ?? []
        case .location: profile.location.map(TextNormalizer.normalizedVariants) ?? []
        }
    }

    /// The variants that `company:` searches, which exclude former employers.
    package var currentEmployerVariants: [String] {
        profile.company.map { NormalizedCompany($0).indexedVariants } ?? []
    }
}
