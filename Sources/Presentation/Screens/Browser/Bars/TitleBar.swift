import Messages
import Model
import Query
import TerminalUI
import Text

/// The browser's first row: the result count, the non-default search options, and the age of the data.
struct TitleBar {
    private static let badgeStyle = Style(.white, on: .violet, attributes: .bold)

    let request: SearchRequest
    let snapshot: SearchSnapshot?
    let now: Timestamp

    func draw(in area: Rect, on canvas: inout Canvas) {
        let trailingItems = syncAgeTexts.map { [Span($0, .dim)] }
        canvas.drawBar(leadingLine: makeTitleLine(), trailingItems: trailingItems, in: area)
    }

    private func makeTitleLine() -> Line {
        var line = [Span(" ghcache ", Self.badgeStyle), Span(" " + countText, .bold)]
        if let asOf = request.asOf { line.append(Span(" as of " + asOf.formatLocalTime("%-d %b %Y, %H:%M"), .warning)) }
        if let grouping = request.grouping, grouping != .ungrouped {
            line.append(Span(" · by " + grouping.displayName, .dim))
        }
        if let sort = request.sort {
            line.append(Span(" · " + sort.describeOrder(isReversed: request.isReversed), .dim))
        } else if request.isReversed {
            line.append(Span(" · reversed", .dim))
        }
        return line
    }

    private var countText: String {
        guard let snapshot else { return "" }
        let hasTerms = !snapshot.search.query.terms.isEmpty
        return hasTerms
            ? snapshot.totalAccountCount.pluralized("match", "matches")
            : snapshot.totalAccountCount.pluralized("account")
    }

    /// The age of the oldest data. A daemon refreshes lists far more often than profiles, so the age of the lists follows
    /// if it differs noticeably.
    private var syncAgeTexts: [String] {
        guard let completeness = snapshot?.completeness else { return [] }
        guard let syncedAt = completeness.syncedAt else { return ["not synced yet"] }
        let ageText = "synced " + syncedAt.formatAge(at: now)
        guard let listsSyncedAt = completeness.oldestSource?.syncedAt, listsSyncedAt - syncedAt > .hours(1) else {
            return [ageText]
        }
        return [ageText, "(lists \(listsSyncedAt.formatAge(at: now)))"]
    }
}

extension Grouping {
    fileprivate var displayName: String { self == .created ? "year" : rawValue }
}

extension SortField {
    fileprivate func describeOrder(isReversed: Bool) -> String {
        switch self {
        case .followers: isReversed ? "fewest followers first" : "most followers first"
        case .repos: isReversed ? "fewest repositories first" : "most repositories first"
        case .contributions: isReversed ? "fewest commits first" : "most commits first"
        case .created: isReversed ? "oldest first" : "newest first"
        case .starred: isReversed ? "earliest star first" : "latest star first"
        case .joined: isReversed ? "earliest join first" : "latest join first"
        case .login: isReversed ? "logins Z to A" : "logins A to Z"
        case .name: isReversed ? "names Z to A" : "names A to Z"
        case .id: isReversed ? "highest ID first" : "lowest ID first"
        }
    }
}
