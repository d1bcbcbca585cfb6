import Model
import Text

extension Completeness {
    /// One short clause for each distinct reason. The clauses name no source, so an export can contain them.
    package var summaries: [String] { gaps.map(\.reason.summary).uniqued }
}

extension Completeness.Reason {
    fileprivate var summary: String {
        switch self {
        case .syncFailed: "the last sync failed"
        case .firstSyncUnfinished: "a first sync has not finished"
        case .sourceFailed: "a source failed to sync"
        case .note(let note): note.summary
        case .secretTeamsHidden: "some teams may be hidden from the token"
        case .patternCompleteOnlyLater: "some lists were not tracked at that time"
        case .patternNotTracked: "a pattern is only partly tracked"
        case .unknownRoles: "some roles are unknown"
        case .forgottenMember: "a member was erased"
        case .profilesNotFetched: "some profiles are not fetched"
        case .fieldNotFetched(let field): "the field \(field.rawValue) is not fetched"
        case .failingAtThatTime: "a source failed to sync at that time"
        case .partialEarlier: "the earlier history is partial"
        case .notSynced(let lastSyncedAt): "not synced after \(lastSyncedAt.formatLocalTime("%-d %B %Y"))"
        case .hidden: "a list was not visible at that time"
        case .historyStartsLater: "the history starts later"
        }
    }
}
