import Model
import Query
import Text

/// The page's sections as a tree, with child teams below their parents.
struct SectionTree {
    private static let sectionTemplate = HTMLTemplate(PackageResources.section_html)
    private static let navItemTemplate = HTMLTemplate(PackageResources.nav_item_html)
    private static let linkTemplate = HTMLTemplate(PackageResources.link_html)

    private let sections: [PageSection]
    private var parentIndices: [Int?] = []
    /// The indices of each section's children, keyed by parent index. The key for top-level sections is nil.
    private var childIndices: [Int?: [Int]] = [:]

    init(_ sections: [PageSection]) {
        self.sections = sections
        var ancestorIndices: [Int] = []
        for (index, section) in sections.enumerated() {
            ancestorIndices = Array(ancestorIndices.prefix(section.heading.depth))
            parentIndices.append(ancestorIndices.last)
            childIndices[ancestorIndices.last, default: []].append(index)
            ancestorIndices.append(index)
        }
    }

    /// Renders the nested list of links to all sections, or returns nil if there are no sections.
    func renderNavigation() -> Markup? { renderNavList(parentIndex: nil) }

    /// Renders one section. If `embedsCards` is false, it lists links to its members for browsers without scripts.
    func renderSection(at index: Int, hasHeading: Bool, cardsByID: [Int: ProfileCard], embedsCards: Bool) -> Markup {
        let section = sections[index]
        let members = section.memberIDs.lazy.compactMap { cardsByID[$0] }.map { card in
            let badge = section.badgesByID[card.viewModel.id]
            return embedsCards
                ? card.render(badge: badge ?? card.ownerBadge)
                : Self.renderLink(anchor: card.anchor, text: card.viewModel.account.displayName, detail: badge)
        }
        let parent = parentIndices[index].map { sections[$0] }
        return Self.sectionTemplate.render(with: [
            "anchor": section.anchor.escapedMarkup,
            "hasHeading": hasHeading ? .trueCondition : nil,
            "organization": section.organization?.escapedMarkup,
            "name": section.name.escapedMarkup,
            "count": section.countLabel.escapedMarkup,
            "parent": parent.map { Self.renderLink(anchor: $0.anchor, text: $0.name, detail: nil) },
            "children": childIndices[index].map { Markup(joining: $0.map(renderSectionLink)) },
            embedsCards ? "cards" : "memberLinks": Markup(joining: members),
        ])
    }

    private func renderNavList(parentIndex: Int?) -> Markup? {
        guard let indices = childIndices[parentIndex] else { return nil }
        let items = indices.map { index in
            Self.navItemTemplate.render(with: [
                "link": renderSectionLink(at: index),
                "name": sections[index].name.escapedMarkup,
                "children": renderNavList(parentIndex: index),
            ])
        }
        return Markup(joining: [Markup(trusted: "<ul>".utf8)] + items + [Markup(trusted: "</ul>".utf8)])
    }

    private func renderSectionLink(at index: Int) -> Markup {
        let section = sections[index]
        return Self.renderLink(
            anchor: section.anchor, text: section.name, detail: section.memberIDs.count.withThousandsSeparators)
    }

    private static func renderLink(anchor: String, text: String, detail: String?) -> Markup {
        linkTemplate.render(with: [
            "anchor": anchor.escapedMarkup, "text": text.escapedMarkup, "detail": detail?.escapedMarkup,
        ])
    }
}
