import Model
import Query
import TerminalUI

/// The state machine of the interactive browser. It handles events and returns effects, and does no I/O.
package struct Browser {
    /// An input from the terminal, the loader or a timer.
    package enum Event: Sendable {
        case key(Key)
        case resized(Size)
        /// The load request with `sequenceNumber` succeeded.
        case loaded(sequenceNumber: Int, SearchSnapshot)
        /// The load request with `sequenceNumber` failed.
        case failed(sequenceNumber: Int, Message)
        case cacheChanged
        /// An effect produced text for the status bar.
        case noticePosted(String)
        /// The fade timer fired, so the notice and the change markers expire.
        case fadeTimerFired
    }

    /// An I/O operation that the caller of `handle(_:)` must perform.
    package enum Effect: Hashable, Sendable {
        /// Starts a load, which supersedes any load in progress.
        case load(SnapshotRequest)
        /// Copies the text to the clipboard.
        case copy(String)
        /// Opens the URL in a web browser.
        case open(url: String)
        /// Exits with the account as the result of `--pick`.
        case pick(AccountViewModel)
        /// Starts or restarts the fade timer.
        case startFadeTimer
        case redraw, suspend, quit, interrupt
    }

    /// Whether the browser runs as an account picker (`--pick`), in which the search line always has the focus.
    let isPicking: Bool
    package private(set) var size: Size
    /// The most recently loaded data, which may belong to an earlier search.
    private(set) var snapshot: SearchSnapshot?

    var search: SearchState
    var resultsPane: ResultsPane
    /// The detail or help screen that covers `resultsPane`, if one is open.
    var overlay: OverlayPane?
    var loadState: LoadState = LoadState()
    /// Text that the status bar shows until the next key or the fade timer.
    var notice: String?

    package init(search: SearchRequest, appearance: Appearance, size: Size, isPicking: Bool) {
        var request = isPicking ? search.withoutHomeSections : search
        request.includesFuzzyMatches = true
        self.search = SearchState(request)
        self.size = size
        self.isPicking = isPicking
        resultsPane = ResultsPane(appearance: appearance, area: BrowserLayout(size: size).bodyArea)
        if isPicking { self.search.beginEditing(savingCursor: resultsPane.cursor) }
    }

    package var isLoading: Bool { loadState.isLoading }

    /// The account under the cursor, or nil if the cursor is on a header or the account is not loaded.
    package var selection: AccountViewModel? { resultsPane.selectedAccount }

    var layout: BrowserLayout { BrowserLayout(size: size) }

    /// Whether `snapshot` belongs to the current search. The value is false until a changed search has been loaded.
    var isSnapshotCurrent: Bool { snapshot?.search == search.request }

    /// Updates the state for `event`, and returns the effects to perform in order.
    package mutating func handle(_ event: Event) -> [Effect] {
        var effects = routeEvent(event)
        resultsPane.normalizeCursor(isSnapshotCurrent: isSnapshotCurrent)
        if let request = startLoadIfNeeded() { effects.append(.load(request)) }
        return effects
    }

    private mutating func routeEvent(_ event: Event) -> [Effect] {
        switch event {
        case .key(let key):
            return handleKey(key)
        case .resized(let newSize):
            size = newSize
            resultsPane.resize(to: layout.bodyArea)
        case .loaded(let sequenceNumber, let newSnapshot):
            if loadState.finishLoad(sequenceNumber: sequenceNumber) { return applySnapshot(newSnapshot) }
        case .failed(let sequenceNumber, let message):
            loadState.failLoad(sequenceNumber: sequenceNumber, message: message)
        case .cacheChanged:
            loadState.markStale()
        case .noticePosted(let text):
            notice = text
            return [.startFadeTimer]
        case .fadeTimerFired:
            notice = nil
            resultsPane.clearChangeMarkers()
        }
        return []
    }

    private mutating func applySnapshot(_ newSnapshot: SearchSnapshot) -> [Effect] {
        let changedIDs = snapshot.map(newSnapshot.findChangedAccountIDs(since:)) ?? []
        resultsPane.markChanged(accountIDs: changedIDs)
        resultsPane.replaceSections(
            newSnapshot.sections, startsCollapsed: !isPicking && newSnapshot.prefersCollapsedSections,
            isNewSearch: snapshot?.search != newSnapshot.search)
        snapshot = newSnapshot
        resultsPane.normalizeCursor(isSnapshotCurrent: isSnapshotCurrent)

        // The detail screen closes if its account was requested and is no longer in the cache.
        if let accountID = overlay?.accountID, accountID == loadState.lastRequest?.detailAccountID,
            newSnapshot.detail == nil
        {
            overlay = nil
        }

        var effects: [Effect] = changedIDs.isEmpty ? [] : [.startFadeTimer]
        // A deferred key must not act on a fuzzy match that the user has not seen.
        if let key = loadState.takeDeferredKey(), resultsPane.selectedSection?.topic != .fuzzyMatches {
            effects += handleKey(key)
        }
        return effects
    }

    private mutating func startLoadIfNeeded() -> SnapshotRequest? {
        let needsLoad = loadState.needsLoad(
            search: search.request, detailAccountID: overlay?.accountID,
            isNearUnloadedAccounts: resultsPane.isNearUnloadedAccounts)
        guard needsLoad else { return nil }

        var request = SnapshotRequest(search: search.request, preloadCount: layout.bodyArea.height + 8)
        request.detailAccountID = overlay?.accountID
        request.selectedAccountID = resultsPane.cursor.accountID
        request.selectedSectionID = resultsPane.cursor.sectionID
        if isSnapshotCurrent { request.rangesBySectionID = resultsPane.computePositionRanges(marginScreenCount: 2) }
        return loadState.startLoad(request)
    }
}
