import Query

/// The accounts and sections of the page, encoded as JSON for its script.
///
/// IDs are strings, because JavaScript numbers cannot represent every 64-bit integer.
struct MembershipData: Encodable {
    struct Section: Encodable {
        let anchor: String
        let name: String
        let hasSource: Bool
        let isTeam: Bool
        let memberIDs: [String]
        let badgesByID: [Int: String]
    }

    let accountIDs: [String]
    /// The anchor of each account, in the order of `accountIDs`.
    let accountAnchors: [String]
    /// The badges of organization owners, keyed by account ID. A section's badge takes precedence.
    private(set) var ownerBadgesByID: [Int: String] = [:]
    let sections: [Section]

    init(cards: [ProfileCard], sections: [PageSection]) {
        accountIDs = cards.map { String($0.viewModel.id) }
        accountAnchors = cards.map(\.anchor)
        for card in cards { ownerBadgesByID[card.viewModel.id] = card.ownerBadge }
        self.sections = sections.map {
            Section(
                anchor: $0.anchor, name: $0.name, hasSource: $0.hasSource, isTeam: $0.isTeam,
                memberIDs: $0.memberIDs.map(String.init), badgesByID: $0.badgesByID)
        }
    }
}
