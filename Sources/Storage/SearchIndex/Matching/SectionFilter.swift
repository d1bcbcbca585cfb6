import Model
import Query

/// Evaluates the terms that test a membership separately for each section's list, so that a role in one list does not
/// put an account in the section of another.
struct SectionFilter {
    private typealias Predicate = (MembershipKey) -> Bool

    /// The predicates of each term, one for each of its `OR` alternatives.
    private var predicatesByTerm: [[Predicate]] = []
    private let evaluator: QueryEvaluator
    private let sectionLists: [TrackedList]

    /// `grouping` is `.team` or `.source`, and `lists` are the lists of all sections.
    init(for grouping: Grouping, lists: [TrackedList], evaluator: QueryEvaluator) throws {
        self.evaluator = evaluator
        sectionLists = lists
        predicatesByTerm = try evaluator.query.terms.filter(\.testsMembership).map { term in
            try term.alternatives.map { alternative in
                guard alternative.condition.testsMembership else {
                    return try makeAccountPredicate(alternative, in: term)
                }
                return try grouping == .team
                    ? makeTeamPredicate(alternative, in: term) : makeSourcePredicate(alternative, in: term)
            }
        }
    }

    /// Whether the filter accepts every membership.
    var isEmpty: Bool { predicatesByTerm.isEmpty }

    func accepts(_ key: MembershipKey) -> Bool {
        predicatesByTerm.allSatisfy { predicates in predicates.contains { $0(key) } }
    }

    /// Returns a predicate that ignores the section, and evaluates `alternative` as an ungrouped search does.
    private func makeAccountPredicate(_ alternative: Query.Term, in term: Query.Term) throws -> Predicate {
        let accounts = try evaluator.filterAccounts(evaluator.sectionCandidates, by: alternative, in: term)
        return { accounts.contains($0.position) }
    }

    /// `alternative` must hold in the section's list. If `term` applies to other lists only, it must hold there too.
    private func makeSourcePredicate(_ alternative: Query.Term, in term: Query.Term) throws -> Predicate {
        let memberships = try findMemberships(satisfying: alternative.condition)
        let termListIDs = Set(evaluator.scope.findMembershipLists(for: term, of: evaluator.query).map(\.id))
        let holdsInTermLists = try makeAccountPredicate(alternative, in: term)
        return { key in
            memberships.contains(key) != alternative.isNegated
                && (termListIDs.contains(key.listID) || holdsInTermLists(key))
        }
    }

    /// If `term` applies to any team, the roles and values that a team can have are tested in the section's team. All
    /// others are tested in the lists of `term`, so that `role:owner` lists an organization's owners by team.
    private func makeTeamPredicate(_ alternative: Query.Term, in term: Query.Term) throws -> Predicate {
        let termLists = evaluator.scope.findMembershipLists(for: term, of: evaluator.query)
        guard termLists.contains(where: { $0.source.kind == .team }) else {
            return try makeAccountPredicate(alternative, in: term)
        }
        var otherRoleHolders = evaluator.index.emptySet
        switch alternative.condition {
        case .role(let roles):
            let otherRoles = roles.filter { !Source.Kind.team.possibleRoles.contains($0) }
            otherRoleHolders = try evaluator.membershipReader.findMembers(of: termLists, as: otherRoles)
        case .membershipRange(let field, _) where Source.Kind.team.hasValues(for: field): break
        default: return try makeAccountPredicate(alternative, in: term)
        }
        let memberships = try findMemberships(satisfying: alternative.condition)
        return { (memberships.contains($0) || otherRoleHolders.contains($0.position)) != alternative.isNegated }
    }

    private func findMemberships(satisfying condition: Query.Condition) throws -> Set<MembershipKey> {
        var keys: Set<MembershipKey> = []
        if case .role(let roles) = condition {
            try evaluator.membershipReader.forEachMember(of: sectionLists, as: roles) {
                keys.insert(MembershipKey(listID: $0, position: $1))
            }
        } else if case .membershipRange(let field, let range) = condition {
            try evaluator.membershipReader.forEachValue(of: field, in: sectionLists) {
                if range.contains($1) { keys.insert($0) }
            }
        }
        return keys
    }
}
