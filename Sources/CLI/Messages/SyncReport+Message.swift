import GitHub
import Messages
import Model
import Query
import SyncEngine
import Text

extension SyncReport {
    /// One line each for profiles, avatars, history and quota. Lines without data are omitted.
    var summaryLines: [String] {
        let changeTexts = Change.Kind.allCases.compactMap { kind in
            changeCounts[kind].map { "\($0.withThousandsSeparators) \(kind.rawValue)" }
        }
        let quotaTexts = RateLimitResource.allCases.compactMap { resource in
            quotas[resource].flatMap { quota in
                spentQuota[resource].map {
                    "\(resource.displayName) \($0.withThousandsSeparators) used, \(quota.remaining.withThousandsSeparators) remaining"
                }
            }
        }
        let reasonTexts = AvatarFetchResult.AvatarUnavailableReason.allCases.compactMap { reason in
            unavailableAvatarCounts[reason].map { "\($0.withThousandsSeparators) \(reason.summaryText)" }
        }
        let unavailableText = reasonTexts.isEmpty ? "" : " (\(reasonTexts.joined(separator: "; ")))"
        return [
            profiles.totalCount > 0 ? "Profiles: \(profiles.summaryText)." : nil,
            avatars.totalCount > 0 ? "Avatars: \(avatars.summaryText)\(unavailableText)." : nil,
            changeTexts.isEmpty ? nil : "History: \(changeTexts.joined(separator: ", ")).",
            quotaTexts.isEmpty ? nil : "Quota: \(quotaTexts.joined(separator: "; ")).",
        ].compactMap(\.self)
    }

}

extension SyncReport.OutcomeCounts {
    fileprivate var summaryText: String {
        "\(newCount.withThousandsSeparators) new, \(changedCount.withThousandsSeparators) changed, \(unchangedCount.withThousandsSeparators) unchanged"
            + (failedCount > 0 ? ", \(failedCount.withThousandsSeparators) failed" : "")
    }
}

extension AvatarFetchResult.AvatarUnavailableReason {
    fileprivate var summaryText: String {
        switch self {
        case .notFound: "not found on the avatar host"
        case .tooLarge: "over 2 MB"
        case .notAnImage: "not PNG, JPEG or GIF, possibly a sign-in page that requires a token"
        case .corrupt: "truncated, corrupt or over 3,000 pixels per side"
        }
    }
}

extension SyncNotice {
    var message: String {
        switch self {
        case .loginIsOrganization(let source):
            "\(source.target) is an organization. To fetch its members, sync \(source.name)."
        case .droppedDefaultSource(let source):
            "Untracked the default source \(source.name), because another source is now tracked."
        case .batchingDisabled(let batchKind, let reason):
            "GraphQL is unavailable (\(reason.summaryText)), so \(batchKind.fallbackText)."
        case .listDiscovered(let source): "Discovered \(source.name)."
        case .sourceRetired(let source): "Retired \(source.name), which GitHub no longer lists."
        case .newBaseline(let source, let reason):
            "Warning: \(source.name) has a new baseline, because \(reason.summaryText). Its new members are not recorded "
                + "as joined. To review the members, run: ghcache query \(("in:" + source.name).shellQuoted)"
        case .clockMismatch(let isLocalClockAhead):
            "Warning: the system clock is \(isLocalClockAhead ? "ahead of" : "behind") GitHub's by five minutes or more, "
                + "so the cache's timestamps follow GitHub's clock. Correct the system clock."
        case .statusesUnavailable:
            "Cannot refresh the statuses of some members, so is:busy does not match them until a later sync succeeds."
        }
    }

    /// Whether the notice is printed even with `--quiet`.
    var isWarning: Bool {
        switch self {
        case .newBaseline, .clockMismatch: true
        default: false
        }
    }
}

extension SyncNotice.BaselineReason {
    fileprivate var summaryText: String {
        switch self {
        case .visibilityIncreased: "this token can list more members than the previous one"
        case .wasEmpty: "the list was empty and its members may have been hidden"
        case .wasCapped: "GitHub now returns the whole list"
        }
    }
}

extension SyncNotice.FallbackReason {
    fileprivate var summaryText: String {
        switch self {
        case .requestFailed(let failure): failure.reason
        case .everyNodeFailed: "every node returned an error"
        case .quotaExhausted: "its rate limit is exceeded"
        }
    }
}

extension SyncNotice.BatchKind {
    fileprivate var fallbackText: String {
        switch self {
        case .profiles: "profiles are fetched individually, without languages"
        case .teams: "teams are fetched individually"
        case .logins: "logins are looked up individually"
        }
    }
}

extension SyncProgress {
    func makeStatusLine(at now: Timestamp) -> String {
        let waitText = rateLimitWaitDeadline.map {
            "rate limit: waiting \(max(($0 - now).components.seconds, 1)) s, until \($0.formatLocalTime("%H:%M:%S"))"
        }
        return [
            waitText, isScanningLists ? "\(listedRowCount.withThousandsSeparators) listed" : nil,
            "profiles \(profiles.completedCount.withThousandsSeparators)/\(profiles.totalCount.withThousandsSeparators)",
            avatars.totalCount > 0
                ? "avatars \(avatars.completedCount.withThousandsSeparators)/\(avatars.totalCount.withThousandsSeparators)"
                : nil,
        ].compactMap(\.self).joined(separator: ", ")
    }
}

extension RequestLogEntry {
    var logLine: String { "\(method) \(url): \(outcome), cost \(quotaCost)" }
}
