import Concurrency
import GitHub
import Model
import Store

/// Fetches the pages of a list and adds the accounts on them as members. `ListSync` handles removals.
@SyncActor final class ListScanner {
    /// Allows three million members, more than any list on GitHub has. `users:all` is bounded by its increasing IDs
    /// instead.
    private static let maxPageCount = 30_000

    private(set) var reconciler: Reconciler
    private let localStartTime: Timestamp
    private let resumedStartTime: Timestamp?
    private let roleSync: RoleSync
    private let environment: PassEnvironment
    private let profileQueue: ProfileQueue
    private let recorder: ReportRecorder
    private var nextPageNumber: Int
    private var hasCheckedVisibility = false
    /// The number of the page that the previous response linked to, which therefore must not be empty.
    private var linkedPageNumber: Int?

    init(
        _ reconciler: Reconciler, record: ListSyncRecord, environment: PassEnvironment, profileQueue: ProfileQueue,
        roleSync: RoleSync, recorder: ReportRecorder
    ) {
        self.reconciler = reconciler
        self.environment = environment
        self.profileQueue = profileQueue
        self.roleSync = roleSync
        self.recorder = recorder
        nextPageNumber = record.nextPageNumber
        localStartTime = environment.clock.localTime
        resumedStartTime = record.nextPageNumber > 1 ? record.scanStartedAt : nil
    }

    /// The start time of this pass's first scan, or of the interrupted scan that it resumes.
    var startTime: Timestamp {
        let ownStartTime = environment.clock.correctTime(localStartTime)
        return min(resumedStartTime ?? ownStartTime, ownStartTime)
    }

    private var list: TrackedList { reconciler.list }

    /// Scans the list over REST. An interrupted scan resumes at its next page.
    func scanList() async throws -> ListScan {
        var pageNumber = nextPageNumber
        nextPageNumber = 1
        let isStale = pageNumber > 1 && startTime < environment.now - .hours(1)
        if pageNumber == 1 { try environment.write { try $0.beginScan(of: list.id, at: environment.now) } }
        var previousPageIDs = try environment.reader.findPage(pageNumber - 1, of: list.id)?.accountIDs ?? []
        var hitPaginationLimit = false
        while true {
            let page: ListPage
            do {
                page = try await scanPage(pageNumber, after: previousPageIDs)
            } catch let failure as RequestFailure where pageNumber > 1 && failure.isPaginationLimit {
                hitPaginationLimit = true
                pageNumber -= 1
                break
            }
            guard page.hasNextPage else { break }
            previousPageIDs = page.accountIDs
            pageNumber += 1
        }
        var scan = try finishScan(lastPage: pageNumber)
        scan.hitPaginationLimit = hitPaginationLimit
        scan.isStale = isStale
        if !scan.missingMembers.isEmpty { try await checkVisibility() }
        return scan
    }

    /// Stores `singlePage` as a complete scan of the list.
    func storeCompleteScan(_ singlePage: FetchedPage) throws -> ListScan {
        nextPageNumber = 1
        try environment.write { try $0.beginScan(of: list.id, at: environment.now) }
        try storePage(singlePage, as: 1, replacing: environment.reader.findPage(1, of: list.id))
        return try finishScan(lastPage: 1)
    }

    /// Fetches a page again, and returns nil if its IDs equal the stored ones. Nothing is written, so that all stored
    /// pages belong to the same scan.
    func refetchPage(_ pageNumber: Int) async throws -> ListPage? {
        let storedPage = try environment.reader.findPage(pageNumber, of: list.id)
        let page = try await environment.api.fetchPage(pageNumber, of: list, afterID: 0, etag: storedPage?.etag)?.page
        return page?.accountIDs == storedPage?.accountIDs ? nil : page
    }

    private func scanPage(_ pageNumber: Int, after previousPageIDs: [Int]) async throws -> ListPage {
        let storedPage = try environment.reader.findPage(pageNumber, of: list.id)
        var fetchedPage = try await environment.api.fetchPage(
            pageNumber, of: list, afterID: previousPageIDs.last ?? 0, etag: storedPage?.etag)
        if linkedPageNumber == pageNumber && reconciler.traits.recordsMembershipChanges
            && (fetchedPage?.page ?? storedPage)?.accountIDs == []
        {
            fetchedPage = FetchedPage.unexpectedlyEmpty
            // Drop the previous page's ETag so that the next scan sees its `Link` header, which a 304 response omits.
            try environment.write { try $0.clearETag(ofPage: pageNumber - 1, in: list.id) }
        }
        linkedPageNumber = fetchedPage?.hasNextPageLink == true ? pageNumber + 1 : nil
        let page = fetchedPage?.page ?? storedPage ?? ListPage()
        let isPaginatedByID = reconciler.traits.targetKind == .count
        let makesProgress =
            isPaginatedByID ? page.accountIDs.last ?? 0 > previousPageIDs.last ?? 0 : pageNumber < Self.maxPageCount
        if page.hasNextPage && (!makesProgress || !previousPageIDs.isEmpty && page.accountIDs == previousPageIDs) {
            throw ListProblem.paginationLoop
        }

        if var fetchedPage {
            try await checkVisibility()
            fetchedPage.members = try await roleSync.addRolesOfNewMembers(fetchedPage.members, reconciler: reconciler)
            try storePage(fetchedPage, as: pageNumber, replacing: storedPage)
        }
        try environment.write { try $0.advanceScan(of: list.id, to: pageNumber + (page.hasNextPage ? 1 : 0)) }
        recorder.recordListedRows(count: page.accountIDs.count)
        return page
    }

    private func storePage(_ fetchedPage: FetchedPage, as pageNumber: Int, replacing storedPage: ListPage?) throws {
        var page = fetchedPage.page
        // A page with a missing row may omit a member, so it never counts as unchanged.
        let isUnchanged = page.accountIDs == storedPage?.accountIDs ?? [] && page.metadata.defect < .missingRow
        page.metadata.changeState = isUnchanged ? .unchanged : .changed
        try environment.write { writer in
            if pageNumber == 1 {
                try updateState(with: writer, baselineReason: .wasEmpty) {
                    $0.handleChangedFirstPage(rowCount: page.accountIDs.count)
                }
            }
            try writer.savePage(page, number: pageNumber, of: list.id)
            let now = environment.now
            let addResult = try writer.addMembers(fetchedPage.members, to: list, at: now)
            let addedAccounts =
                reconciler.recordsJoins ? try writer.reader.fetchListedAccounts(addResult.addedIDs, in: list.id) : []
            for account in addedAccounts where reconciler.isJoin(account) {
                try writer.recordMembershipChange(.joined, of: account.id, in: list.id, at: now)
            }
            let reportedRoles = fetchedPage.members.compactMap { member in
                member.attributes.role.map { (member.identity.id, $0) }
            }
            try roleSync.assignRoles(
                Dictionary(reportedRoles) { first, _ in first }, reconciler: reconciler, scanStartedAt: startTime)
            try profileQueue.enqueueProfiles(addResult.refreshCandidateIDs)
        }
    }

    private func finishScan(lastPage: Int) throws -> ListScan {
        try environment.write { try $0.endScan(of: list.id, lastPageNumber: lastPage) }
        let pages = try environment.reader.fetchPageMetadata(of: list.id)
        let isReconciled = pages.allSatisfy { $0.changeState == .reconciled }
        return ListScan(
            pages: pages,
            missingMembers: isReconciled ? [] : try environment.reader.fetchMembersMissingFromPages(of: list.id))
    }

    /// Updates the token's visibility of the organization, once per pass. The request can cost quota, so it is made
    /// only for a list that has changed.
    private func checkVisibility() async throws {
        guard reconciler.traits.dependsOnVisibility, !hasCheckedVisibility else { return }
        let visibility = try await environment.api.fetchOwnerVisibility(of: list.source)
        var updatedReconciler = reconciler
        try updatedReconciler.updateVisibility(to: visibility)
        try environment.write { writer in
            try writer.setVisibility(of: list.id, to: visibility)
            try updateState(with: writer, baselineReason: .visibilityIncreased) { $0 = updatedReconciler }
        }
        hasCheckedVisibility = true
    }

    /// Applies `change` and stores the resulting state. If that starts a new baseline, `baselineReason` is reported.
    private func updateState(
        with writer: Writer, baselineReason: SyncNotice.BaselineReason, _ change: (inout Reconciler) -> Void
    ) throws {
        let oldState = reconciler.state
        let wasRecordingJoins = reconciler.recordsJoins
        change(&reconciler)
        guard reconciler.state != oldState else { return }
        try writer.setState(of: list.id, to: reconciler.state)
        if wasRecordingJoins { environment.onEvent(.notice(.newBaseline(list.source, baselineReason))) }
    }
}
