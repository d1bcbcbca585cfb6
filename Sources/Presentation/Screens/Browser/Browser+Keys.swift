import Model
import Query
import TerminalUI

extension Browser {
    /// The vi and Emacs equivalents of the navigation keys.
    private static let keyAliases: [Key: Key] = [
        .character("h"): .left, .character("j"): .down, .character("k"): .up, .character("l"): .right,
        .control("n"): .down, .control("p"): .up, .control("f"): .pageDown, .control("b"): .pageUp,
        .wordLeft: .left, .wordRight: .right,
    ]

    /// Routes `key` to the search line while it is being edited, otherwise to the overlay or the results pane.
    mutating func handleKey(_ key: Key) -> [Effect] {
        switch key {
        case .control("c"): return [.interrupt]
        case .control("z"): return [.suspend]
        case .control("l"): return [.redraw]
        default: notice = nil
        }
        if search.isEditing, let effects = handleSearchKey(key) { return effects }

        let canonicalKey = Self.keyAliases[key] ?? key
        if canonicalKey == .character("q") { return [.quit] }
        return overlay == nil ? handleResultsKey(canonicalKey) : handleOverlayKey(canonicalKey)
    }

    /// Returns nil if the search line does not consume `key`.
    private mutating func handleSearchKey(_ key: Key) -> [Effect]? {
        switch key {
        case .escape where isPicking:
            return [.quit]
        case .enter where isPicking, .click where isPicking:
            return nil
        case .character("/") where isPicking && search.isAtStartOfTerm:
            // The picker is already searching, but users type the key that starts a search out of habit.
            break
        case .enter:
            search.endEditing()
        case .escape:
            if let savedCursor = updateSearch({ $0.cancelEditing() }) { resultsPane.restoreCursor(savedCursor) }
        case .click:
            search.endEditing()
            return nil
        default:
            guard updateSearch({ $0.handleEditingKey(key) }) else { return nil }
        }
        return []
    }

    /// Runs `update` on `search`. If the query terms change, resets the cursor and discards the deferred key.
    private mutating func updateSearch<Value>(_ update: (inout SearchState) -> Value) -> Value {
        let oldTerms = search.request.query.terms
        let value = update(&search)
        if search.request.query.terms != oldTerms {
            resultsPane.restoreCursor(Cursor())
            loadState.discardDeferredKey()
        }
        return value
    }

    private mutating func handleResultsKey(_ key: Key) -> [Effect] {
        switch key {
        case .click(let x, let y):
            let wasAlreadySelected = resultsPane.handleClick(x: x, y: y)
            return wasAlreadySelected ? handleSelectionKey(.enter) : []
        case .character("g"): search.cycleGrouping()
        case .character("s"): search.cycleSort()
        case .character("r"): search.reverseOrder()
        case .character("?"): overlay = OverlayPane(.help)
        case .character("/"): search.beginEditing(savingCursor: resultsPane.cursor)
        case .paste:
            search.beginEditing(savingCursor: resultsPane.cursor)
            return handleKey(key)
        case .escape where !search.text.isEmpty:
            let cursor = resultsPane.cursor
            updateSearch { $0.clearText() }
            resultsPane.restoreCursor(cursor)
        case .enter, .character(" "), .character("y"), .character("o"):
            return handleSelectionKey(key)
        default:
            resultsPane.handleKey(key, stopsOnHeaders: !search.isEditing)
        }
        return []
    }

    /// Handles a key that acts on the selected header or account, or defers `key` until that account is loaded.
    private mutating func handleSelectionKey(_ key: Key) -> [Effect] {
        guard loadState.failure == nil, search.usageError == nil else { return [] }
        guard isSnapshotCurrent, resultsPane.isSelectionLoaded else {
            loadState.deferKey(key)
            return []
        }
        guard let selection else {
            if key == .enter || key == .character(" ") { resultsPane.toggleSelectedSection() }
            return []
        }
        switch key {
        case .enter where isPicking: return [.pick(selection)]
        case .enter: overlay = OverlayPane(.detail(accountID: selection.id))
        case .character(" "): resultsPane.toggleSelectedAccount()
        default: return handleAccountKey(key, account: selection.account)
        }
        return []
    }

    /// Handles the keys that act on `account` in both the results pane and the detail screen.
    private mutating func handleAccountKey(_ key: Key, account: Account) -> [Effect] {
        switch key {
        case .character("y"):
            return [.copy(account.login)]
        case .character("o"):
            guard let url = account.profileURL else {
                notice = "No profile URL for \(account.login)"
                return [.startFadeTimer]
            }
            notice = "Opening \(url)"
            return [.open(url: url), .startFadeTimer]
        default:
            return []
        }
    }

    private mutating func handleOverlayKey(_ key: Key) -> [Effect] {
        guard var pane = overlay else { return [] }
        let area = layout.bodyArea
        if let distance = OverlayPane.scrollDistance(for: key, visibleHeight: area.height) {
            let page = pane.makePage(detail: snapshot?.detail, appearance: resultsPane.appearance, width: area.width)
            pane.scroll(by: distance, contentHeight: page.totalHeight, visibleHeight: area.height)
            overlay = pane
        } else if pane.isClosed(by: key) {
            overlay = nil
        } else if let account = snapshot?.detail?.viewModel.account, account.id == pane.accountID {
            return handleAccountKey(key, account: account)
        }
        return []
    }
}
