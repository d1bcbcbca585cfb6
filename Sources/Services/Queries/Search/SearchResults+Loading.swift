import Model
import Query
import SearchIndex
import Store

extension SearchResults {
    private static let batchSize = 256

    /// Returns `section` with the accounts in `range` loaded, including their avatars.
    package func loadRange(_ range: Range<Int>, of section: ResultSection) throws -> ResultSection {
        guard let searchSection = findSection(section.id) else { return section }
        var section = section
        let range = range.clamped(to: 0..<searchSection.heading.accountCount)
        section.loadedOffset = range.lowerBound
        let ids = try readIDs(in: range, of: searchSection)
        section.viewModels = try loadRows(ids, in: findAttributeLists(of: searchSection)).map { row in
            var viewModel = AccountViewModel(
                account: row.account, avatarBytes: try reader.fetchAvatar(of: row.account.id))
            viewModel.membershipAttributes = row.membershipAttributes
            if section.topic == .recentlyChanged {
                viewModel.latestChange = try reader.fetchChanges(HistoryFilter(accountID: viewModel.id), limit: 1).first
            }
            return viewModel
        }
        return section
    }

    /// Returns the first `limit` members of `section`, without loading profiles or avatars. The attributes come only
    /// from lists that the query names or groups by, because an export publishes them.
    package func loadMembers(
        of section: ResultSection, limit: Int?
    ) throws -> [(id: Int, attributes: MembershipAttributes)] {
        guard let searchSection = findSection(section.id) else { return [] }
        let lists = findAttributeLists(of: searchSection).withoutUnnamedRoleLists
        return try makeRanking(of: searchSection).readIDs(in: 0..<(limit ?? searchSection.heading.accountCount)).map {
            ($0, try loadMembershipAttributes(of: $0, in: lists))
        }
    }

    /// Visits up to `limit` accounts of each section, and each account at most once.
    package func forEachID(limit: Int?, _ visit: (Int) throws -> Void) throws {
        try forEachBatchOfIDs(limit: limit, isBySection: false) { ids, _ in try ids.forEach(visit) }
    }

    /// Visits the accounts of `forEachID` in batches. With `isBySection`, an account is visited once for each section
    /// that contains it.
    package func forEachBatch(limit: Int?, isBySection: Bool = false, _ visit: ([AccountRow]) throws -> Void) throws {
        try forEachBatchOfIDs(limit: limit, isBySection: isBySection) { ids, searchSection in
            try visit(
                loadRows(
                    ids, in: findAttributeLists(of: isBySection ? searchSection : nil),
                    section: isBySection ? searchSection.heading.topic : nil))
        }
    }

    /// A corrupt index is normally rebuilt and the read repeated, which would duplicate the batches already visited.
    /// So the index is verified first if there can be several batches, and a later failure forbids the repetition.
    private func forEachBatchOfIDs(
        limit: Int?, isBySection: Bool, _ visit: ([Int], SearchSection) throws -> Void
    ) throws {
        if searchSections.count > 1 || min(matchCount, limit ?? .max) > Self.batchSize { try verifyChunks() }
        var hasVisited = false
        do {
            try streamBatchesOfIDs(limit: limit, isBySection: isBySection) { ids, searchSection in
                hasVisited = true
                try visit(ids, searchSection)
            }
        } catch is SearchIndexError where hasVisited {
            throw SearchIndexError.corruptAfterOutput
        }
    }

    private func streamBatchesOfIDs(
        limit: Int?, isBySection: Bool, _ visit: ([Int], SearchSection) throws -> Void
    ) throws {
        let removesDuplicates =
            !isBySection && searchSections.count > 1 && (request.showsHomeSections || !groupedLists.isEmpty)
        var visitedIDs: Set<Int> = []
        for searchSection in searchSections {
            var ids: [Int] = []
            try makeRanking(of: searchSection).forEachID(limit: limit ?? .max) { id in
                if !removesDuplicates || visitedIDs.insert(id).inserted { ids.append(id) }
                guard ids.count == Self.batchSize else { return }
                try visit(ids, searchSection)
                ids = []
            }
            if !ids.isEmpty { try visit(ids, searchSection) }
        }
    }

    /// Returns the lists that supply a section's membership attributes: the section's lists if it has any, and
    /// otherwise the query's.
    private func findAttributeLists(of searchSection: SearchSection?) -> AttributeLists {
        guard let lists = searchSection?.lists, !lists.isEmpty else { return attributeLists }
        return AttributeLists(lists, roleLists: lists)
    }

    private func loadRows(
        _ ids: [Int], in lists: AttributeLists, section: ResultSection.Topic? = nil
    ) throws -> [AccountRow] {
        guard !ids.isEmpty else { return [] }
        return try reader.fetchAccounts(ids: ids).map { account in
            var row = AccountRow(account, section: section)
            guard scope.asOf != nil || !lists.isEmpty else { return row }
            let memberships = try reader.fetchMembershipAttributes(of: account.id, asOf: scope.asOf)
            row.membershipAttributes = lists.aggregateAttributes(of: memberships)
            if scope.asOf != nil { row.account.sources = memberships.compactMap { sourcesByListID[$0.listID] } }
            return row
        }
    }

    private func loadMembershipAttributes(of id: Int, in lists: AttributeLists) throws -> MembershipAttributes {
        guard !lists.isEmpty else { return MembershipAttributes() }
        return lists.aggregateAttributes(of: try reader.fetchMembershipAttributes(of: id, asOf: scope.asOf))
    }
}
