import FakeGitHub
import Model
import TestSupport

@testable import SyncEngine

/// An in-memory server list and its cached copy, synced by a `Reconciler`.
struct ListSimulation {
    static let pageSize = 4

    var random: SeededGenerator
    /// The member IDs on the server, in list order.
    var serverMembers: [Int]
    var deletedIDs: Set<Int> = []
    /// Called before each simulated request, so that a test can change the list during a scan.
    var beforeRequest: (inout ListSimulation) -> Void = { _ in }
    /// The server returns no rows for this page and all later pages.
    var firstEmptyPage: Int?

    var reconciler: Reconciler
    private(set) var members: Set<Int> = []
    private(set) var events: [String] = []
    private(set) var requestCount = 0
    /// Whether two consecutive scans skipped the same row while the adjacent pages were unchanged. No client can detect
    /// this case.
    private(set) var hadUndetectableSkip = false
    private var previouslySkippedIDs: Set<Int> = []
    private var pages: [ListPage] = []
    private var notFoundIDs: Set<Int> = []

    init(_ kind: Source.Kind, members serverMembers: [Int], seed: Int) {
        random = SeededGenerator(seed: UInt64(seed))
        self.serverMembers = serverMembers
        reconciler = Reconciler(list: TrackedList(id: 1, source: Source(kind: kind, target: "a/b")), state: .baseline)
    }

    /// Runs one sync pass and returns the list's problem, if any.
    @discardableResult
    mutating func runPass() -> ListProblem? {
        var input = ReconciliationInput(scan: scanList())
        while true {
            switch reconciler.nextStep(for: input) {
            case .rescan: input = ReconciliationInput(scan: scanList(), scanCount: input.scanCount + 1)
            case .fetchMemberCount: input.memberCount = .reported(serverMembers.count)
            case .probe(let logins):
                for login in logins {
                    simulateRequest()
                    input.probes[login] = serverMembers.contains { String($0) == login } ? .member : .notMember
                }
            case .refetchPages(let pageNumbers):
                for pageNumber in pageNumbers {
                    let page = fetchPage(pageNumber)
                    input.refetchedPages[pageNumber] = .some(
                        page.accountIDs == pages[pageNumber - 1].accountIDs ? nil : page)
                }
            case .checkProfiles(let ids):
                simulateRequest()
                notFoundIDs.formUnion(deletedIDs.intersection(ids))
                for id in ids { input.profileCheckResults[id] = true }
                input.scan.missingMembers = input.scan.missingMembers.map { makeAccount($0.id) }
            case .finish(let result):
                applyResult(result)
                return result.problem
            }
        }
    }

    private mutating func applyResult(_ result: ReconciliationResult) {
        for (id, endReason) in result.removals {
            members.remove(id)
            if endReason != .droppedWithoutEvent { events.append("\(endReason) \(id)") }
        }
        reconciler.state = result.state
        reconciler.list.memberCount = members.count
        if result.state != .baseline { reconciler.list.watchedSince = .sample }
    }

    private mutating func scanList() -> ListScan {
        let membersAtStart = Set(serverMembers)
        var fetchedPages: [ListPage] = []
        while fetchedPages.last?.hasNextPage ?? true {
            var page = fetchPage(fetchedPages.count + 1)
            page.metadata.changeState =
                page.accountIDs == pages.dropFirst(fetchedPages.count).first?.accountIDs ?? [] ? .unchanged : .changed
            for id in page.accountIDs where members.insert(id).inserted && reconciler.isJoin(makeAccount(id)) {
                events.append("joined \(id)")
            }
            fetchedPages.append(page)
        }
        if pages.dropFirst(fetchedPages.count).contains(where: { !$0.accountIDs.isEmpty }) {
            fetchedPages[fetchedPages.count - 1].metadata.changeState = .changed
        }
        pages = fetchedPages
        let missingMembers = members.subtracting(pages.flatMap(\.accountIDs)).sorted()
        let scan = ListScan(pages: pages.map(\.metadata), missingMembers: missingMembers.map(makeAccount))

        let skippedIDs = membersAtStart.intersection(serverMembers).subtracting(pages.flatMap(\.accountIDs))
        hadUndetectableSkip =
            hadUndetectableSkip
            || skippedIDs.intersection(previouslySkippedIDs).contains { id in
                !scan.gaps.contains { $0.keyRange.contains(id) }
            }
        previouslySkippedIDs = skippedIDs
        return scan
    }

    private mutating func fetchPage(_ pageNumber: Int) -> ListPage {
        simulateRequest()
        var page = ListPage()
        guard pageNumber < firstEmptyPage ?? .max else { return page }
        page.accountIDs = Array(serverMembers.dropFirst((pageNumber - 1) * Self.pageSize).prefix(Self.pageSize))
        page.hasNextPage = page.accountIDs.count == Self.pageSize
        page.metadata.rowCount = page.accountIDs.count
        let rows = page.accountIDs.map { id in
            Member(
                identity: AccountIdentity(id: id, login: ""),
                attributes: MembershipAttributes(starredAt: Timestamp(seconds: id)))
        }
        page.metadata.keyRange = reconciler.traits.sortKey?.findKeyRange(of: rows)
        return page
    }

    private mutating func simulateRequest() {
        requestCount += 1
        let beforeRequest = beforeRequest
        beforeRequest(&self)
    }

    private func makeAccount(_ id: Int) -> ListedAccount {
        var account = ListedAccount(id: id, login: String(id))
        account.starredAt = Timestamp(seconds: id)
        account.availability.missingSince = notFoundIDs.contains(id) ? .sample : nil
        return account
    }
}
