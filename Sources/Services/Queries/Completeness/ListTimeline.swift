import Model

/// Determines why one list is partial or outdated at a given time.
struct ListTimeline {
    let list: TrackedList
    /// The list's stored gaps that overlap the requested time.
    let storedGaps: [ListGap]

    /// A retired list has no current members, so it has no current gaps.
    func findCurrentReasons() -> [Completeness.Reason] {
        list.retiredAt == nil ? lastSyncReasons + contentReasons : []
    }

    func findReasons(at timestamp: Timestamp) -> [Completeness.Reason] {
        findUnobservedReasons(at: timestamp) + findFailureReasons(at: timestamp) + contentReasons
    }

    /// Returns the reasons that changes may be missing from a period. A nil `end` is the present.
    func findReasons(from start: Timestamp?, to end: Timestamp?) -> [Completeness.Reason] {
        var reasons = isAfterLastSync(end) && list.retiredAt == nil ? lastSyncReasons : []
        if !list.isTrackedSinceCreation, let watchedSince = list.watchedSince,
            watchedSince > start ?? end ?? watchedSince
        {
            reasons.append(.historyStartsLater(since: watchedSince))
        }
        let lastSyncedAt = findPrecedingSync(before: end)
        if let start, let lastSyncedAt, lastSyncedAt < start {
            reasons.append(.notSynced(lastSyncedAt: lastSyncedAt))
        } else if let end {
            reasons += findUnobservedReasons(at: end)
        }
        if end == nil, list.retiredAt != nil,
            let gap = storedGaps.first(where: { $0.reason == .hidden && $0.until == nil })
        {
            reasons.append(.hidden(since: gap.since))
        }
        return reasons + findContentReasons(from: start, to: end)
    }

    /// A note that ended before `end` affects only the earlier part of a period, and only if `start` selects that part.
    private func findContentReasons(from start: Timestamp?, to end: Timestamp?) -> [Completeness.Reason] {
        storedGaps.compactMap { gap in
            guard case .note = gap.reason, let until = gap.until, until <= end ?? until else {
                return gap.contentReason
            }
            return start == nil ? nil : .partialEarlier(until: until)
        }
    }

    /// The list's current problem explains a failure only if no sync has succeeded since `timestamp`.
    private func findFailureReasons(at timestamp: Timestamp) -> [Completeness.Reason] {
        if isAfterLastSync(timestamp), !lastSyncReasons.isEmpty { return lastSyncReasons }
        return findGap(.failed, containing: timestamp).map { [.failingAtThatTime(since: $0.since)] } ?? []
    }

    /// The reason that the list's last sync did not succeed, if any.
    private var lastSyncReasons: [Completeness.Reason] {
        if let problem = list.problem { return [.sourceFailed(problem, parentPattern: list.parentPattern)] }
        return list.syncedAt == nil ? [.firstSyncUnfinished] : []
    }

    /// The reasons that successful syncs stored only part of the list.
    private var contentReasons: [Completeness.Reason] { storedGaps.compactMap(\.contentReason) }

    /// Returns a reason if the list was hidden at `timestamp`, or if no sync is recent enough to describe that time.
    private func findUnobservedReasons(at timestamp: Timestamp) -> [Completeness.Reason] {
        if let gap = findGap(.hidden, containing: timestamp) { return [.hidden(since: gap.since)] }
        guard let lastSyncedAt = findPrecedingSync(before: timestamp),
            timestamp - lastSyncedAt > ListGap.maxSyncInterval
        else { return [] }
        return [.notSynced(lastSyncedAt: lastSyncedAt)]
    }

    /// Returns the last sync before `timestamp`, or before the present if `timestamp` is nil. Returns nil if the list
    /// was retired by then, or if that sync is not stored because the next one followed within `maxSyncInterval`.
    private func findPrecedingSync(before timestamp: Timestamp?) -> Timestamp? {
        if let retiredAt = list.retiredAt, retiredAt <= timestamp ?? retiredAt { return nil }
        guard let timestamp, !isAfterLastSync(timestamp) else { return list.syncedAt ?? list.watchedSince }
        return findGap(.notSynced, containing: timestamp)?.since
    }

    private func findGap(_ reason: ListGap.Reason, containing timestamp: Timestamp) -> ListGap? {
        storedGaps.first { gap in
            gap.reason == reason && gap.since <= timestamp && gap.until.map { $0 > timestamp } ?? true
        }
    }

    /// Returns whether no sync has succeeded since `timestamp`. A nil `timestamp` is the present.
    private func isAfterLastSync(_ timestamp: Timestamp?) -> Bool {
        guard let timestamp, let syncedAt = list.syncedAt else { return true }
        return timestamp >= syncedAt
    }
}

extension ListGap {
    /// The reason to report if successful syncs stored only part of the list during the gap.
    fileprivate var contentReason: Completeness.Reason? {
        switch reason {
        case .note(let note): .note(note)
        case .forgottenMember: .forgottenMember
        case .notSynced, .hidden, .failed: nil
        }
    }
}
