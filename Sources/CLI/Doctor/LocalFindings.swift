import Model
import Queries
import SyncFacade
import TerminalUI
import Text

extension CacheDiagnosis {
    /// SQLite's descriptions of corruption are only counted, because they can quote stored values.
    func makeFindings(at now: Timestamp) -> [Finding] {
        guard integrity.dataProblems.isEmpty else {
            let problemText = integrity.dataProblems.count.pluralized("problem")
            return [
                Finding("cache", .error, "SQLite's integrity check found \(problemText). Run: ghcache restore FILE")
            ]
        }
        let contents = status.map { " It holds \($0.totals.accountCount.pluralized("account"))." } ?? ""
        let cacheFinding = Finding("cache", .ok, "SQLite's integrity check passed." + contents)
        return [cacheFinding, indexFinding, status?.makeHealthFinding(at: now)].compactMap(\.self)
    }

    private var indexFinding: Finding? {
        switch integrity.indexState {
        case .valid: Finding("search-index", .ok, "The checksums are valid.")
        case .outdated:
            Finding(
                "search-index", .warning,
                "The cache must be updated before its sources can be checked. Run: ghcache status")
        case .corrupt: Finding("search-index", .error, "The index is corrupt. Run: ghcache status --rebuild-index")
        case .unverified: nil
        }
    }
}

extension CacheStatus {
    /// The causes are only counted, because they name secret teams and quote the server.
    fileprivate func makeHealthFinding(at now: Timestamp) -> Finding {
        let causeCount = makeFailureLines(maxAge: Self.defaultMaxAge, at: now).count
        guard causeCount > 0 else { return Finding("last-sync", .ok, "Every source was synced within the last day.") }
        return Finding(
            "last-sync", .warning, "Found \(causeCount.pluralized("problem")). For details, run: ghcache status --check"
        )
    }
}

extension UnitState {
    var finding: Finding {
        let check = manager.rawValue + "-unit"
        let advice = " For the cause, run: journalctl \(manager == .user ? "--user " : "")-u ghcache"
        if activeState == "failed" || isRestarting { return Finding(check, .error, "The service has failed." + advice) }
        let stateText = "The service is \(activeState) and \(isEnabled ? "enabled" : "not enabled")."
        guard isEnabled && activeState == "inactive" else { return Finding(check, .ok, stateText) }
        return Finding(check, .warning, stateText + advice)
    }
}

extension TerminalCapabilities {
    var finding: Finding {
        guard isInteractive else {
            return Finding("terminal", .ok, "The output is not a terminal, so its graphics were not detected.")
        }
        let colorText =
            switch colorDepth {
            case .none: "no color"
            case .ansi16: "16 colors"
            case .ansi256: "256 colors"
            case .trueColor: "24-bit color"
            }
        let graphicsText =
            switch pixelProtocol {
            case .kitty: "the kitty graphics protocol"
            case .sixel: "sixel graphics"
            case .iterm: "the iTerm2 image protocol"
            case nil: "text characters"
            }
        return Finding(
            "terminal", .ok,
            "Avatars are drawn with \(graphicsText); \(colorText); \(supportsUnicode ? "UTF-8" : "ASCII").")
    }
}
