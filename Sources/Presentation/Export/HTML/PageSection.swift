import Messages
import Model
import Query
import Text

/// A result section with its anchor and display name on the page.
struct PageSection {
    let heading: ResultSection
    let anchor: String
    /// The team's slug if all teams belong to one organization, and otherwise the full title.
    let name: String
    /// The organization prefix that was removed from `name`, if any.
    let organization: String?
    let memberIDs: [Int]
    /// The role or contribution badges of members in this section, keyed by account ID.
    let badgesByID: [Int: String]

    var hasSource: Bool { heading.source != nil }
    var isTeam: Bool { heading.source?.kind == .team }

    /// The member count, in the form `5 of 9` if the page omits some members.
    var countLabel: String {
        let shownCount = memberIDs.count
        return shownCount < heading.accountCount
            ? "\(shownCount.withThousandsSeparators) of \(heading.accountCount.withThousandsSeparators)"
            : shownCount.withThousandsSeparators
    }

    static func makeSections(for content: ExportContent, anchorAllocator: inout AnchorAllocator) -> [PageSection] {
        let teams = content.sections.compactMap(\.heading.source).filter { $0.kind == .team }
        let isSingleOrganization = Set(teams.map { $0.owner.lowercased() }).count == 1
        return content.sections.map { section in
            let team = section.heading.source.flatMap {
                $0.kind == .team && $0.target == section.heading.title ? $0 : nil
            }
            let abbreviatedTeam = isSingleOrganization ? team : nil
            let badges = section.members.compactMap { id, attributes in attributes.badge.map { (id, $0) } }
            let titleSlug = TextNormalizer.normalizedTokens(section.heading.title).replacing(" ", with: "-").nonEmpty
            let preferredAnchor = content.isGrouped ? team?.target ?? titleSlug ?? "section" : "everyone"
            return PageSection(
                heading: section.heading, anchor: anchorAllocator.allocateAnchor(preferredAnchor),
                name: abbreviatedTeam?.slug ?? section.heading.title.sanitizedForTerminal,
                organization: abbreviatedTeam?.owner,
                memberIDs: section.members.map(\.id), badgesByID: Dictionary(badges) { first, _ in first })
        }
    }
}

extension MembershipAttributes {
    /// The role if it is not `member`, otherwise the commit count, or nil if there is neither.
    var badge: String? {
        guard let role, role != .member else { return contributionCount?.pluralized("commit") }
        return role.rawValue.prefix(1).uppercased() + role.rawValue.dropFirst()
    }
}
