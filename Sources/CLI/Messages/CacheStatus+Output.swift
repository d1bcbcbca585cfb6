import Export
import GitHub
import Messages
import Model
import Posix
import Queries
import Screens
import TerminalUI
import Text

/// The text and JSON output of `status`.
extension CacheStatus {
    /// Returns the quotas whose rate-limit window has not ended at `now`.
    private func findActiveQuotas(at now: Timestamp) -> [(resource: RateLimitResource, quota: Quota)] {
        RateLimitResource.allCases.compactMap { resource in
            quotas[resource].flatMap { $0.resetsAt > now ? (resource, $0) : nil }
        }
    }

    /// On a full disk the daemon cannot store its error or its next sync time, so the stored values are stale.
    private var isDaemonStateStale: Bool { daemon != nil && FileStatus.isDiskFull(at: path) }
    private var nextSyncAt: Timestamp? { isDaemonStateStale ? nil : daemon?.nextPassAt }
    var daemonProblem: String? {
        if isDaemonStateStale { return "The disk is full. The daemon resumes when space is available." }
        return daemon?.problem.map {
            $0.makeDaemonMessage(from: $0.makeDiagnostics(isService: path == CacheLocation.servicePath))
        }
    }

    var syncProblemCause: String? { syncProblem?.makeDiagnostics().first?.cause }

    func makeJSONValue(at now: Timestamp) -> FieldValue {
        let sources = lists.map { list in
            FieldValue.object([
                "source": FieldValue(list.name), "via": FieldValue(list.parentPattern?.name),
                "members": FieldValue(list.memberCount),
                "synced_at": FieldValue(list.syncedAt), "watched_since": FieldValue(list.watchedSince),
                "problem": FieldValue(list.problemMessage), "note": FieldValue(list.note?.message),
            ])
        }
        let subscriptions = groups.filter { $0.subscription != nil }.map { group in
            FieldValue.object([
                "source": FieldValue(group.source.name), "lists": FieldValue(group.lists.count),
                "retired": FieldValue(group.retiredCount),
                "members": FieldValue(group.memberCount), "synced_at": FieldValue(group.syncedAt),
                "problem": FieldValue(group.subscription?.problem?.makeMessage(for: group.source)),
            ])
        }
        let quotas = findActiveQuotas(at: now).map {
            FieldValue.object([
                "resource": FieldValue($0.rawValue), "limit": FieldValue($1.limit),
                "remaining": FieldValue($1.remaining),
                "resets_at": FieldValue($1.resetsAt),
            ])
        }
        return .object([
            "path": FieldValue(path), "bytes": FieldValue(totals.byteCount), "host": FieldValue(host),
            "accounts": FieldValue(totals.accountCount),
            "avatars": FieldValue(totals.avatarCount),
            "pending": FieldValue(totals.pendingProfileCount + totals.pendingAvatarCount),
            "token_expires_at": FieldValue(tokenExpiresAt), "syncing": .bool(isSyncing),
            "problem": FieldValue(syncProblemCause ?? hookFailure?.diagnostic.cause),
            "sources": .array(sources), "patterns": .array(subscriptions), "quotas": .array(quotas),
            "daemon": .object([
                "running": .bool(daemon != nil), "next_sync_at": FieldValue(nextSyncAt),
                "problem": FieldValue(daemonProblem),
            ]),
        ])
    }

    func makeSections(at now: Timestamp) -> [Section] {
        let rows = groups.flatMap { $0.makeStatusRows(at: now) }
        let sources = Section(header: .makeHeading("Sources", count: groups.count), text: rows)
        let properties = makeCacheProperties(at: now).map { TextCell.Item(label: [Span($0, .dim)], $1) }
        return [
            rows.isEmpty ? Message.emptyCache.section : sources,
            Section(header: .makeHeading("Cache"), text: properties),
        ]
    }

    private func makeCacheProperties(at now: Timestamp) -> [(label: String, value: Line)] {
        let contents = "\(totals.accountCount.pluralized("account")) and \(totals.avatarCount.pluralized("avatar"))"
        let pendingCounts = [(totals.pendingProfileCount, "profile"), (totals.pendingAvatarCount, "avatar")].filter {
            $0.0 > 0
        }
        let pendingText = pendingCounts.map { $0.pluralized($1) }.joinedAsList("and").nonEmpty ?? "none"
        let quotaTexts = findActiveQuotas(at: now).map {
            "\($0.displayName) \($1.remaining.withThousandsSeparators) of \($1.limit.withThousandsSeparators) until \($1.resetsAt.formatLocalTime("%H:%M"))"
        }
        let schedule = nextSyncAt.map { "; next sync at " + $0.formatLocalTime("%H:%M:%S") } ?? ""
        let tenthsOfMegabyte = totals.byteCount / 100_000
        let problemSpan = Span(syncProblemCause.map { ". The last sync was incomplete: " + $0 } ?? "", .error)
        return [
            ("Contents", [Span(contents + (host.map { " from " + $0 } ?? ""))]),
            ("Pending", [Span(pendingText + (isSyncing ? "; a sync is running" : "")), problemSpan]),
            ("Quota", [Span(quotaTexts.joined(separator: "; ").nonEmpty ?? "no usage recorded in the current window")]),
            (
                "Daemon",
                [
                    Span(daemon == nil ? "not running" : "running" + schedule),
                    Span(daemonProblem.map { ". " + $0 } ?? "", .error),
                ]
            ),
            (
                "File",
                [
                    Span(path),
                    Span(" (\((tenthsOfMegabyte / 10).withThousandsSeparators).\(tenthsOfMegabyte % 10) MB)", .dim),
                ]
            ),
        ] + (makeTokenExpiryWarning(at: now).map { [("Token", [Span($0, .warning)])] } ?? [])
            + (hookFailure.map { [("Alerts", [Span($0.diagnostic.oneLineText, .error)])] } ?? [])
    }
}

extension ListGroup {
    /// Returns the group's summary row. A collapsed group also has one row for each problem or note of its lists.
    fileprivate func makeStatusRows(at now: Timestamp) -> [TextCell.Item] {
        let age = syncedAt.map { "synced " + $0.formatAge(at: now) } ?? "not synced yet"
        // The member count of a list that was never fetched is unknown, not 0.
        let isSizeUnknown = syncedAt == nil && memberCount == 0
        var summary = [Span(isSizeUnknown ? "Not synced yet." : "\(sizeText), \(age).")]
        var detailSpans: [Span] = []
        if let problem = subscription?.problem {
            summary.append(Span(" " + problem.makeMessage(for: source), .error))
        } else if isAggregate {
            let failures = lists.compactMap { list in list.problem.map { (list.source, list.parentPattern, $0) } }
            detailSpans =
                ListProblem.makeMessageLines(for: failures).map { Span($0, .error) } + noteLines.map { Span($0, .dim) }
        } else if let text = lists.first?.problemMessage {
            summary.append(Span(" " + text, .error))
        } else if let note = lists.first?.note {
            summary.append(Span(" " + note.message, .dim))
        }
        return [TextCell.Item(label: [Span(source.name, .login)], summary)] + detailSpans.map { TextCell.Item([$0]) }
    }
}
