import Model

extension Query.Term {
    /// Whether the term or one of its alternatives tests a role or another value of a membership.
    package var testsMembership: Bool { flattenedTerms.contains(where: \.condition.testsMembership) }

    /// The roles that the term's `role:` conditions accept or exclude.
    package var namedRoles: [Role] {
        flattenedTerms.flatMap { term -> [Role] in
            if case .role(let roles) = term.condition { roles } else { [] }
        }
    }
}

extension Query.Condition {
    /// Whether the condition tests a value that an account has separately in each list.
    package var testsMembership: Bool {
        switch self {
        case .role, .membershipRange: true
        case .phrase, .punctuation, .source, .account, .state, .language, .type, .range, .anyOf: false
        }
    }
}

extension Source.Kind {
    /// Returns whether a member of this kind of list can have a value for `field`.
    package func hasValues(for field: Query.MembershipField) -> Bool {
        switch field {
        case .joined: traits.recordsMembershipChanges
        case .starred: self == .stargazers
        case .contributions: self == .contributors
        }
    }
}
