import Model
import Query
import Store

/// The content of an exported page, and the facts that the export warns about.
package struct PageSelection {
    package var content: ExportContent

    /// The secret teams among the page's sections and the query's sources.
    package var secretTeams: [Source]
}

extension QueryService {
    package func selectPageContent(
        _ request: SearchRequest, limit: Int?, maxAccountCount: Int
    ) throws -> PageSelection {
        let results = try searchForExport(request)
        try results.requireAccountCount(atMost: maxAccountCount, limit: limit)
        var sortedRequest = request
        sortedRequest.sort = request.sort ?? .name
        let sortedResults = request.sort == nil ? try searchForExport(sortedRequest) : results

        let sections = try results.sections.map { section in
            let kinds = section.source.map { [$0.kind] } ?? request.query.includedSources.map(\.kind)
            let usesDefaultOrder = !kinds.isEmpty && !kinds.contains(where: \.isSortedByName)
            return ExportContent.Section(
                section,
                members: try (usesDefaultOrder ? results : sortedResults).loadMembers(of: section, limit: limit))
        }
        let isGrouped = (request.grouping ?? .ungrouped) != .ungrouped
        let viewModels =
            try isGrouped
            ? loadViewModels(in: sections, matching: sortedRequest) : loadViewModels(sections.flatMap(\.members))
        let namedLists = request.query.includedSources.filter { !$0.isPattern }.flatMap {
            results.scope.listsBySource[$0] ?? []
        }
        let disclosedLists = (results.searchSections.flatMap(\.lists) + namedLists).uniqued
        return PageSelection(
            content: ExportContent(
                viewModels: viewModels, sections: sections, isGrouped: isGrouped, asOf: request.asOf,
                completeness: try results.assessCompleteness()),
            secretTeams: disclosedLists.filter { $0.entity?.isSecret == true }.map(\.source))
    }

    /// Returns each account of `sections` once, with its membership attributes in the query's lists instead of a
    /// section's lists.
    private func loadViewModels(
        in sections: [ExportContent.Section], matching request: SearchRequest
    ) throws -> [AccountViewModel] {
        var request = request
        request.grouping = .ungrouped
        let ungroupedResults = try search(request, groupLimit: 1)
        let shownIDs = Set(sections.lazy.flatMap(\.members).map(\.id))
        let members = try ungroupedResults.sections.flatMap { try ungroupedResults.loadMembers(of: $0, limit: nil) }
        // A negated role is tested in each section's list, so a section can hold an account that does not match overall.
        let otherMembers = shownIDs.subtracting(members.map(\.id)).sorted().map { ($0, MembershipAttributes()) }
        return try loadViewModels(members.filter { shownIDs.contains($0.id) } + otherMembers)
    }

    private func loadViewModels(_ members: [(id: Int, attributes: MembershipAttributes)]) throws -> [AccountViewModel] {
        try members.compactMap { id, attributes in
            var viewModel = try reader.findViewModel(accountID: id)
            viewModel?.membershipAttributes = attributes
            viewModel?.account.sources = []
            return viewModel
        }
    }
}

extension Source.Kind {
    /// Whether an exported section of this kind is sorted by name instead of by follower count.
    fileprivate var isSortedByName: Bool {
        switch self {
        case .org, .team, .collaborators, .outside, .user: true
        case .users, .followers, .following, .contributors, .stargazers, .search: false
        }
    }
}
