import Model
import Queries
import Query
import Screens
import TerminalUI
import TestSupport
import Testing

/// A browser on a real cache. With `completesLoad: false`, a load stays pending until `completeLoad()` is called.
struct BrowserFixture {
    let cacheFixture: CacheFixture
    private(set) var browser: Browser
    /// The effects so far, other than loads.
    private(set) var effects: [Browser.Effect] = []
    private(set) var pendingRequest: SnapshotRequest?
    private var loader: SnapshotLoader

    /// Creates accounts `user1` to `user<accountCount>`, in descending order of followers.
    init(
        accountCount: Int, presentation: Presentation? = .list, size: Size = Size(width: 70, height: 12),
        grouping: Grouping? = .ungrouped, isPicking: Bool = false
    ) throws {
        let accounts = (0..<accountCount).map { index in
            Account.makeSample(index + 1, "user\(index + 1)") {
                $0.followerCount = accountCount - index
                $0.name = "Name \(index + 1)"
            }
        }
        cacheFixture = try CacheFixture()
        if accountCount > 0 { try cacheFixture.addAccounts(accounts, to: "followers:mona") }
        loader = SnapshotLoader(CacheReader(path: cacheFixture.cache.path))
        browser = Browser(
            search: SearchRequest(grouping: grouping),
            appearance: Appearance(avatarView: makeInitialsView(), presentation: presentation), size: size,
            isPicking: isPicking)
        sendEvent(.cacheChanged)
    }

    var screenLines: [String] { browser.renderFrame(now: .sample).plainTextRows }
    var selectedID: Int? { browser.selection?.id }
    var selectedRowIndex: Int? { screenLines.firstIndex { $0.hasPrefix("▌") } }

    var pickedLogins: [String] {
        effects.compactMap { if case .pick(let viewModel) = $0 { viewModel.account.login } else { nil } }
    }

    func isShowing(_ text: String) -> Bool { screenLines.contains { $0.contains(text) } }

    mutating func pressKeys(_ keys: Key..., completesLoad: Bool = true) {
        for key in keys { sendEvent(.key(key), completesLoad: completesLoad) }
    }

    mutating func typeText(_ text: String, completesLoad: Bool = true) {
        for character in text { pressKeys(.character(character), completesLoad: completesLoad) }
    }

    mutating func sendEvent(_ event: Browser.Event, completesLoad: Bool = true) {
        for effect in browser.handle(event) {
            if case .load(let request) = effect { pendingRequest = request } else { effects.append(effect) }
        }
        if completesLoad { completeLoad() }
    }

    /// Serves `pendingRequest` from the cache, and then every request that results from it.
    mutating func completeLoad() {
        guard let request = pendingRequest else { return }
        pendingRequest = nil
        do {
            sendEvent(
                .loaded(sequenceNumber: request.sequenceNumber, try loader.loadSnapshot(for: request, at: .sample)))
        } catch {
            Issue.record(error)
        }
    }
}
