import Messages
import Model
import Query
import TerminalUI
import Text

/// The formatted output of `ghcache changes`.
package enum HistoryScreen {
    /// Returns one section per day in local time, followed by `coverage`. If `avatarView` is nil, each entry is a
    /// single line.
    package static func makeSections(
        _ history: HistoryResult, coverage: String, avatarView: AvatarView?, now: Timestamp
    ) -> [Section] {
        if history.entries.isEmpty && history.omittedChangeCount == 0 {
            return [Message("No changes.", advice: coverage).section]
        }
        var days: [(title: String, entries: [HistoryResult.Entry])] = []
        for entry in history.entries {
            let title = formatDayTitle(entry.changeGroup.latestChange.timestamp, now: now)
            if days.last?.title != title { days.append((title, [])) }
            days[days.count - 1].entries.append(entry)
        }
        let daySections = days.map { title, entries in
            let header = Line.makeHeading(title, count: entries.count)
            guard let avatarView else { return Section(header: header, cell: CompactChangeRow(), items: entries) }
            return Section(
                header: header, layout: Layout(rowGap: 1), cell: ChangeRow(avatarView: avatarView), items: entries)
        }
        let omittedCount = history.omittedChangeCount
        let truncationNote = omittedCount > 0 ? "\(omittedCount.pluralized("more change")); --limit shows more. " : ""
        return daySections + [Section(text: [.init([Span(truncationNote + coverage, .dim)])])]
    }

    /// Describes the period that the history of `lists` covers, so that an empty result is not misleading.
    package static func describeCoverage(of lists: [TrackedList], now: Timestamp) -> String {
        let oldestActiveSync = lists.filter { $0.retiredAt == nil }.compactMap(\.syncedAt).min()
        let startTimes = lists.compactMap(\.watchedSince)
        guard let earliestStart = startTimes.min(), let latestStart = startTimes.max(),
            let lastSyncedAt = oldestActiveSync ?? lists.compactMap(\.syncedAt).max()
        else { return "No history is recorded yet. Recording starts after the first complete 'ghcache sync'." }
        let latestStartNote =
            latestStart - earliestStart < .hours(1) ? "" : " (the newest source since \(formatTimestamp(latestStart)))"
        let lastSyncAge = lastSyncedAt.formatAge(at: now)
        return "History recorded since \(formatTimestamp(earliestStart))\(latestStartNote); last synced \(lastSyncAge)."
    }

    /// Formats `timestamp` in local time, as in "8 January 2027, 13:05".
    package static func formatTimestamp(_ timestamp: Timestamp) -> String {
        timestamp.formatLocalTime("%-d %B %Y, %H:%M")
    }

    private static func formatDayTitle(_ timestamp: Timestamp, now: Timestamp) -> String {
        let format = "%A, %-d %B %Y"
        let dayText = timestamp.formatLocalTime(format)
        return dayText == now.formatLocalTime(format) ? "Today, " + timestamp.formatLocalTime("%-d %B %Y") : dayText
    }
}
