import Model

/// The data that a result is computed from.
struct DataUsage {
    /// The time that a result describes.
    enum Time {
        case present
        case instant(Timestamp)
        /// The changes from `start` to `end`. A nil bound is the start of the history or the present.
        case period(start: Timestamp?, end: Timestamp?)
    }

    /// The accounts whose profiles a result shows or searches.
    enum Profiles {
        case none
        case account(id: Int)
        case members(of: [TrackedList])
    }

    /// A set of lists, and the patterns whose expansion determines which lists belong to the set.
    struct Sources {
        var lists: [TrackedList] = []
        var patterns: [Source] = []
    }

    var time: Time = .present
    var sources: Sources = Sources()
    /// The part of `sources` from which the result concludes that an account is not a member or lacks a role.
    var negatedSources: Sources = Sources()
    /// The lists in which the result tests a role, and whether any such test is negated.
    var roleLists: [(list: TrackedList, isNegated: Bool)] = []
    /// The lists in which the result tests a period before the first sync, when members may have joined unobserved.
    var listsWithUnknownJoins: [TrackedList] = []
    var profiles: Profiles = .none
    /// The fields of `profiles` that the result filters or groups by and that only GraphQL provides.
    var graphQLFields: [Completeness.GraphQLField] = []
    /// Whether a result for the present includes the accounts that have left `sources`.
    var includesFormerMembers: Bool = false
}

extension DataUsage.Sources {
    static func += (sources: inout Self, otherSources: Self) {
        sources.lists += otherSources.lists
        sources.patterns += otherSources.patterns
    }

    /// Returns the lists and patterns whose source satisfies `isIncluded`.
    func filtered(by isIncluded: (Source) -> Bool) -> Self {
        Self(lists: lists.filter { isIncluded($0.source) }, patterns: patterns.filter(isIncluded))
    }
}
