import Model
import Text

extension Query {
    /// Throws if a term tests a role or a membership value that no included source has. Such a term would silently
    /// match no account or, if it is negated, every account.
    func validateMembershipTerms() throws(QueryError) {
        let sources = includedSources.uniqued
        for term in terms where term.testsMembership && !findMembershipSources(for: term).isEmpty {
            for condition in term.flattenedTerms.map(\.condition) { try Self.validateCondition(condition, in: sources) }
        }
    }

    private static func validateCondition(_ condition: Condition, in sources: [Source]) throws(QueryError) {
        switch condition {
        case .role(let roles):
            let possibleRoles = sources.flatMap(\.kind.possibleRoles)
            guard let impossibleRole = roles.first(where: { !possibleRoles.contains($0) }) else { return }
            throw .impossibleRole(impossibleRole, sources: sources)
        case .membershipRange(let field, _) where !sources.contains(where: { $0.kind.hasValues(for: field) }):
            throw .inapplicableField(field, sources: sources)
        default: return
        }
    }
}
