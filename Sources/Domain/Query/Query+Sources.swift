import Model

extension Query {
    /// The sources of the `in:` terms that are not negated.
    package var includedSources: [Source] {
        positiveConditions.compactMap { if case .source(let source) = $0 { source } else { nil } }
    }

    /// Returns the sources in which the roles and membership ranges of `term` are looked up. An empty result means all
    /// sources. A source that is an `OR` alternative within `term` does not restrict them.
    package func findMembershipSources(for term: Term) -> [Source] {
        Query(terms: terms.filter { $0 != term }).includedSources
    }

    /// The terms that have a `role:` condition, alone or as an `OR` alternative.
    package var roleTerms: [Term] {
        terms.filter { !$0.namedRoles.isEmpty }
    }

    /// The logins of the `user:` terms, negated or not.
    package var namedLogins: [String] {
        flattenedTerms.compactMap { if case .account(let login) = $0.condition { login } else { nil } }
    }

    /// The conditions that are not negated, including `OR` alternatives.
    package var positiveConditions: [Condition] { flattenedTerms.filter { !$0.isNegated }.map(\.condition) }

    /// The teams and team patterns of the terms that only the members of teams can satisfy.
    package var requiredTeams: [Source] {
        terms.map(\.requiredSources).filter { $0.allSatisfy { $0.kind == .team } }.flatMap(\.self)
    }
}

extension Query.Term {
    /// The sources of which every match is in at least one. The array is empty if a match can be in none.
    package var requiredSources: [Source] {
        let sources = Query(terms: [self]).includedSources
        return sources.count == flattenedTerms.count ? sources : []
    }
}
