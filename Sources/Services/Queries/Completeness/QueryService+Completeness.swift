import Model
import Store

extension QueryService {
    /// Returns the completeness of the current members of `sources`, which resolve to `lists`.
    package func assessCompleteness(of sources: [Source], lists: [TrackedList]) throws -> Completeness {
        try assessCompleteness(DataUsage(sources: .init(lists: lists, patterns: sources.filter(\.isPattern))))
    }

    /// Returns the completeness of an account's profile and memberships. Besides the account's own lists, it covers
    /// every list that grants access, because the account may be a member that such a list omits.
    package func assessCompleteness(of account: Account) throws -> Completeness {
        let ownSources = Set(account.sources)
        let allSources = DataUsage.Sources(
            lists: try reader.fetchLists(), patterns: try reader.fetchSubscriptions().map(\.source))
        let sources = allSources.filtered { $0.kind.hasRoles || $0.kind == .outside || ownSources.contains($0) }
        // The profile of a gone account cannot be refreshed, so its age is not reported.
        var completeness = try assessCompleteness(
            DataUsage(sources: sources, profiles: account.isGone ? .none : .account(id: account.id)))
        completeness.gaps.removeAll { $0.reason == .forgottenMember }
        return completeness
    }

    /// Returns the completeness of the changes that match `filter`, which syncs of `lists` record. `sources` are the
    /// names that the request gave, or nil if it covers the whole cache.
    package func assessCompleteness(
        ofChangesMatching filter: HistoryFilter, sources: [Source]?, lists: [TrackedList]
    ) throws -> Completeness {
        let patterns = try sources?.filter(\.isPattern) ?? reader.fetchSubscriptions().map(\.source)
        var usage = DataUsage(time: .period(start: filter.since, end: filter.until))
        usage.sources = DataUsage.Sources(lists: lists, patterns: patterns)
        usage.profiles = filter.accountID.map { .account(id: $0) } ?? .members(of: lists)
        return try assessCompleteness(usage)
    }

    private func assessCompleteness(_ usage: DataUsage) throws -> Completeness {
        try CompletenessAssessor(usage, reader: reader, at: now).assess()
    }
}
