import Model
import Text

/// A parsed search query. An account matches if it satisfies all terms.
package struct Query: Hashable, Sendable {
    /// A condition that may be negated.
    package struct Term: Hashable, Sendable {
        package var condition: Condition
        package var isNegated: Bool

        package init(_ condition: Condition, isNegated: Bool = false) {
            self.condition = condition
            self.isNegated = isNegated
        }

        /// The operands of `OR`, or only this term if it has none. The term holds if any of them holds.
        package var alternatives: [Term] {
            if case .anyOf(let terms) = condition, !isNegated { terms } else { [self] }
        }

        /// The terms without alternatives that this term consists of. A negation applies to each of them.
        package var flattenedTerms: [Term] {
            guard case .anyOf(let terms) = condition else { return [self] }
            return terms.flatMap(\.flattenedTerms).map { Term($0.condition, isNegated: $0.isNegated != isNegated) }
        }
    }

    /// A predicate on an account.
    package enum Condition: Hashable, Sendable {
        case phrase(Phrase)
        /// Text that consists only of punctuation, which the full-text index does not contain.
        case punctuation(String, in: SearchField?)
        case source(Source)
        /// The account with this login, or `Source.currentUserTarget`.
        case account(login: String)
        /// A membership with any of these roles.
        case role([Role])
        case state(AccountState)
        case language(String)
        case type(AccountType)
        /// A range of counts or, for `created`, of milliseconds since the Unix epoch.
        case range(RangeField, ClosedRange<Int>)
        /// A range of contribution counts or of milliseconds since the Unix epoch.
        case membershipRange(MembershipField, ClosedRange<Int>)
        /// Qualifiers that are joined by `OR`, or the comma-separated values of `language:` or `type:`.
        case anyOf([Term])
    }

    /// A sequence of words that must occur consecutively and in order.
    package struct Phrase: Hashable, Sendable {
        /// The text as entered, without a leading `@`, for comparison with logins.
        package var text: String
        /// The normalized variants of the text, any of which may match.
        package var normalizedVariants: [String]
        /// The field to search, or nil to search all fields.
        package var field: SearchField?
        /// Whether the last word matches as a prefix.
        package var isPrefix: Bool

        /// Returns nil if `text` contains no words.
        package init?(_ text: String, in field: SearchField? = nil, isPrefix: Bool = true) {
            normalizedVariants =
                field == .company ? NormalizedCompany(text).queryVariants : TextNormalizer.normalizedVariants(text)
            guard !normalizedVariants.isEmpty else { return nil }
            self.text = text.droppingPrefixIgnoringCase("@") ?? text
            self.field = field
            self.isPrefix = isPrefix
        }
    }

    /// An account field that the full-text index contains.
    package enum SearchField: String, CaseIterable, Sendable {
        case login, name, bio, company, location
    }

    /// An account field that can be compared with a range.
    package enum RangeField: Sendable {
        case followers, following, repositories, created
    }

    /// A value of a membership that can be compared with a range. The raw values are those of `SortField`.
    package enum MembershipField: String, Sendable {
        case joined, starred, contributions
    }

    /// The keyword before the colon in a term. Any other `Source.Kind` is also a keyword, which implies `in:`.
    package enum Qualifier: String, ParsableEnum {
        case `in`, role, `is`, language, location, company, login, name, bio, type, followers, following, repos, created
        case user, joined, starred, contributions

        /// The qualifiers, followed by the source kinds that need no `in:`.
        package static let allKeywords: [String] = (allNames + Source.Kind.allNames).uniqued
    }

    /// A value of the `is:` qualifier.
    package enum AccountState: String, ParsableEnum {
        case former, busy
    }

    /// A value of the `type:` qualifier.
    package enum TypeFilter: String, ParsableEnum {
        case user, org, bot

        var accountType: AccountType {
            switch self {
            case .user: .user
            case .org: .organization
            case .bot: .bot
            }
        }
    }

    package var terms: [Term]
    /// The terms as the user entered them.
    package var text: String

    package init(terms: [Term] = [], text: String = "") {
        self.terms = terms
        self.text = text
    }

    /// The terms, with each `OR` term replaced by its alternatives.
    package var flattenedTerms: [Term] { terms.flatMap(\.flattenedTerms) }

    /// Whether the query has an `is:former` condition that is not negated.
    package var includesFormerMembers: Bool { flattenedTerms.contains(Term(.state(.former))) }
}
