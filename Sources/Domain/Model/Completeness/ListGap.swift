/// A period in which the stored members of a list are partial or were not observed.
package struct ListGap: Hashable, Sendable {
    /// The cause of a gap. The raw values are stored in the cache.
    package enum Reason: Hashable, RawRepresentable, Sendable {
        /// No sync succeeded for longer than `ListGap.maxSyncInterval`. The gap starts at the preceding sync.
        case notSynced
        /// GitHub did not show the list to the token, although the list may have existed.
        case hidden
        /// The list's syncs failed for another reason.
        case failed
        /// `forget` erased a member.
        case forgottenMember
        case note(ListNote)

        package init?(rawValue: String) {
            let candidates = [
                .notSynced, .hidden, .failed, .forgottenMember, ListNote(rawValue: rawValue).map(Self.note),
            ]
            guard let reason = candidates.compactMap(\.self).first(where: { $0.rawValue == rawValue }) else {
                return nil
            }
            self = reason
        }

        package var rawValue: String {
            switch self {
            case .notSynced: "not_synced"
            case .hidden: "hidden"
            case .failed: "failed"
            case .forgottenMember: "forgotten_member"
            case .note(let note): note.rawValue
            }
        }
    }

    /// A sync describes the list for this long.
    package static let maxSyncInterval: Duration = .days(2)

    package let listID: Int
    package let reason: Reason
    package let since: Timestamp
    /// The end of the gap, which is exclusive, or nil if the gap has not ended.
    package let until: Timestamp?

    package init(listID: Int, reason: Reason, since: Timestamp, until: Timestamp?) {
        self.listID = listID
        self.reason = reason
        self.since = since
        self.until = until
    }
}
