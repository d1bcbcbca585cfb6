import Model
import Queries
import SQLite
import Text

extension PurgeError: Diagnosable {
    var diagnostic: Diagnostic {
        Diagnostic(
            "The data is deleted, but cannot be purged from \(cause.path): \(cause.message).",
            "Free enough disk space for a second copy of the file, and run the same command again.")
    }
}

extension UntrackPlan.ListMatchesPatternError: Diagnosable {
    var diagnostic: Diagnostic {
        Diagnostic(
            "Cannot untrack \(list.name): it is tracked through \(pattern.name), so the next sync would restore it.",
            "To untrack the pattern, run: ghcache untrack \(pattern.name.shellQuoted)",
            exitStatus: ExitStatus.usageError)
    }
}

extension ForgetResult {
    /// The confirmation, followed by a hint for each source or account that still contains an erased login.
    var messageLines: [String] {
        let sourceHints = sourcesNamedAfterUser.map {
            "The name of source \($0.name) still contains the login. To remove it, run: ghcache untrack \($0.name.shellQuoted)"
        }
        let accountHints = formerHolderLogins.map {
            "Another account that previously had the login was kept. To erase it, run: ghcache forget \($0.shellQuoted)"
        }
        return ["Forgot \(logins.joinedAsList("and"))."] + sourceHints + accountHints
    }
}

extension UntrackPlan {
    /// The erased data that no sync can fetch again, as a noun phrase.
    var erasedHistorySummary: String {
        let counts = [(erasedChangeCount, "change"), (erasedPastMembershipCount, "past membership")]
        return counts.filter { $0.0 > 0 }.map { $0.pluralized($1) }.joinedAsList("and") + " from the history"
    }
}

extension UntrackPlan.Item {
    func makeMessage(removedAccountCount: Int) -> String {
        if !source.isPattern, let pattern = retainedLists.first?.parentPattern {
            return "\(source.name) is no longer tracked explicitly, but is still tracked through \(pattern.name)."
        }
        let listClause = source.isPattern ? erasedLists.count.pluralized("list") + " and " : ""
        let keptSentence =
            retainedLists.isEmpty ? "" : " Kept \(retainedLists.count.pluralized("explicitly tracked list"))."
        return
            "Untracked \(source.name), and removed \(listClause)\(removedAccountCount.pluralized("account")).\(keptSentence)"
    }
}
