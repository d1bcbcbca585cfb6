import Messages
import Model
import Query

extension Message {
    /// Returns the message for a `query` without results, with advice that depends on its terms.
    package static func makeNoMatchMessage(for query: Query) -> Message {
        guard !query.terms.isEmpty else { return .emptyCache }
        return Message("No accounts match '\(query.text)'.", advice: makeTermAdvice(for: query))
    }

    private static func makeTermAdvice(for query: Query) -> String {
        let positiveConditions = query.positiveConditions
        if positiveConditions.contains(where: { if case .language = $0 { true } else { false } }) {
            return "Use the language's full name. Languages are fetched only with a token, and not with --api rest."
        }
        if positiveConditions.contains(where: { if case .phrase = $0 { true } else { false } }) {
            return "Try fewer or shorter words; each must be a prefix of a word in the profile."
        }
        if positiveConditions.contains(where: { if case .membershipRange(.joined, _) = $0 { true } else { false } }) {
            return "A join time is known only for accounts that joined after the first sync of the source."
        }
        if query.terms.count > 1 { return "Try fewer terms; an account must match all of them." }
        return "Run 'ghcache status' to see what is cached."
    }
}
