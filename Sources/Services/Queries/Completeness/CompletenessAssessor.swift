import Model
import Store
import Text

/// Computes the completeness of a result from the data that the result uses.
struct CompletenessAssessor {
    private typealias Gap = Completeness.Gap

    private let usage: DataUsage
    private let reader: Reader
    private let now: Timestamp
    private let lists: [TrackedList]
    /// Each pattern of `usage`, with the subscription that expands it, if there is one.
    private let patterns: [(pattern: Source, subscription: Subscription?)]

    init(_ usage: DataUsage, reader: Reader, at now: Timestamp) throws {
        self.usage = usage
        self.reader = reader
        self.now = now
        lists = usage.sources.lists.uniqued.sorted { $0.id < $1.id }
        patterns = try usage.sources.patterns.uniqued.map { pattern in
            (pattern, try reader.findSubscription(named: pattern.isPattern ? pattern.ownerPattern : pattern))
        }
    }

    func assess() throws -> Completeness {
        var completeness = Completeness()
        completeness.oldestSource = findOldestSource()
        let profileAge = try fetchProfileAge()
        completeness.oldestProfileCheckedAt = profileAge?.oldestCheckedAt
        var gaps =
            try findSyncFailure() + findPatternGaps() + findListGaps() + findRoleGaps() + findJoinGaps()
            + findFieldGaps()
        if profileAge?.hasUnfetchedProfiles == true { gaps.append(Gap(.profilesNotFetched)) }
        completeness.gaps = (gaps.filter(\.invalidatesResult) + gaps.filter { !$0.invalidatesResult }).uniqued
        if endTime == nil, let syncedAt = completeness.syncedAt {
            completeness.isStale = now - syncedAt > Completeness.maxFreshAge
        }
        return completeness
    }

    /// The latest time that the result describes, or nil if that time is the present.
    private var endTime: Timestamp? {
        switch usage.time {
        case .present: nil
        case .instant(let timestamp): timestamp
        case .period(_, let end): end.flatMap { $0 < now ? $0 : nil }
        }
    }

    private func findOldestSource() -> Completeness.SourceAge? {
        let activeLists = lists.filter { $0.retiredAt == nil }
        let subscriptions = patterns.compactMap(\.subscription)
        let syncTimes = subscriptions.map { ($0.source, $0.syncedAt) } + activeLists.map { ($0.source, $0.syncedAt) }
        let ages = syncTimes.compactMap { source, syncedAt in
            syncedAt.map { Completeness.SourceAge(source: source, syncedAt: $0) }
        }
        return ages.min { $0.syncedAt < $1.syncedAt }
    }

    private func fetchProfileAge() throws -> ProfileAge? {
        switch usage.profiles {
        case .none: nil
        case .account(let id): try reader.fetchProfileAge(of: id)
        case .members(let lists): try reader.fetchProfileAge(ofMembersOf: lists)
        }
    }

    /// Omits rate limits and failures of single items, because the affected lists and profiles have their own gaps.
    private func findSyncFailure() throws -> [Gap] {
        guard endTime == nil, var problem = try reader.fetchLatestSyncProblem() else { return [] }
        let isUnrecognized = problem == SyncProblem()
        problem.itemFailures = nil
        problem.hookFailure = nil
        if problem.stopReason?.retryAt != nil { problem.stopReason = nil }
        return isUnrecognized || problem != SyncProblem() ? [Gap(.syncFailed(problem))] : []
    }

    private func findPatternGaps() throws -> [Gap] {
        try patterns.compactMap { pattern, subscription in
            guard let reason = try findGapReason(of: subscription) else { return nil }
            return Gap(
                reason, in: subscription?.source ?? pattern,
                invalidatesResult: usage.negatedSources.patterns.contains(pattern))
        }
    }

    private func findGapReason(of subscription: Subscription?) throws -> Completeness.Reason? {
        guard let subscription else { return .patternNotTracked }
        let isLastSyncRelevant = subscription.syncedAt.map { $0 <= endTime ?? $0 } ?? true
        if let problem = subscription.problem, isLastSyncRelevant { return .sourceFailed(problem, parentPattern: nil) }
        guard subscription.syncedAt != nil else { return .firstSyncUnfinished }
        guard subscription.source.isPattern else { return nil }
        guard let gap = try reader.findGap(of: subscription, at: endTime) else { return nil }
        guard gap.since.milliseconds == 0, let until = gap.until else { return .secretTeamsHidden }
        return .patternCompleteOnlyLater(since: until)
    }

    private func findListGaps() throws -> [Gap] {
        let storedGapsByListID = Dictionary(grouping: try fetchStoredGaps(), by: \.listID)
        let negatedListIDs = Set(usage.negatedSources.lists.map(\.id))
        return lists.flatMap { list in
            let timeline = ListTimeline(list: list, storedGaps: storedGapsByListID[list.id] ?? [])
            let reasons =
                switch usage.time {
                case .present: timeline.findCurrentReasons()
                case .instant(let timestamp): timeline.findReasons(at: timestamp)
                case .period(let start, _): timeline.findReasons(from: start, to: endTime)
                }
            return reasons.map { reason in
                let provesNoAbsence = reason.makesMembershipPartial && negatedListIDs.contains(list.id)
                return Gap(reason, in: list.source, invalidatesResult: provesNoAbsence || isUnobservedInstant(reason))
            }
        }
    }

    private func fetchStoredGaps() throws -> [ListGap] {
        switch usage.time {
        case .present where usage.includesFormerMembers:
            let allGaps = try reader.fetchGaps(of: lists, overlapping: Timestamp(milliseconds: 0)...now)
            return allGaps.filter { $0.until == nil || $0.reason == .forgottenMember }
        case .present: return try reader.fetchOpenGaps(of: lists)
        case .instant(let timestamp): return try reader.fetchGaps(of: lists, overlapping: timestamp...timestamp)
        case .period(let start, _):
            let end = endTime ?? now
            return try reader.fetchGaps(of: lists, overlapping: min(start ?? Timestamp(milliseconds: 0), end)...end)
        }
    }

    /// Returns whether `reason` means that the members at the requested instant were not observed.
    private func isUnobservedInstant(_ reason: Completeness.Reason) -> Bool {
        switch (usage.time, reason) {
        case (.instant, .notSynced), (.instant, .hidden): true
        default: false
        }
    }

    private func findFieldGaps() throws -> [Gap] {
        guard case .members(let lists) = usage.profiles else { return [] }
        return try usage.graphQLFields.uniqued.filter { try reader.hasMember(of: lists, without: $0) }.map {
            Gap(.fieldNotFetched($0))
        }
    }

    private func findJoinGaps() -> [Gap] {
        usage.listsWithUnknownJoins.compactMap { list in
            list.watchedSince.map { Gap(.historyStartsLater(since: $0), in: list.source) }
        }
    }

    private func findRoleGaps() throws -> [Gap] {
        try usage.roleLists.filter { try reader.hasUnknownRoles(in: $0.list, asOf: endTime) }
            .map { Gap(.unknownRoles, in: $0.list.source, invalidatesResult: $0.isNegated) }
    }
}
