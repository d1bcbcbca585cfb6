import Model
import Queries
import Query
import Screens
import Text

extension UnknownAccountError: Diagnosable {
    var diagnostic: Diagnostic {
        let suggestionText = suggestions.isEmpty ? "" : " Did you mean \(suggestions.joinedAsList("or"))?"
        return Diagnostic(
            "Account '\(login)' is not in the cache.\(suggestionText)",
            "To search for it, run: ghcache query \(login.shellQuoted)",
            "To fetch it, run: ghcache sync \(login.shellQuoted)")
    }
}

extension NoHistoryAtTimestampError: Diagnosable {
    var diagnostic: Diagnostic {
        guard let watchedSince else {
            return Diagnostic(
                "No history exists for \(source?.name ?? "this cache"): its first sync has not finished.",
                "Run 'ghcache sync'. --at accepts any time after that sync.")
        }
        // Rounding up to a whole second makes the printed timestamp a valid value for `--at`.
        let earliest = watchedSince + .milliseconds(999)
        return Diagnostic(
            "The history of \(source?.name ?? "this cache") starts on \(watchedSince.formatLocalTime("%Y-%m-%d %H:%M")).",
            "Earlier memberships are unknown. The earliest valid value is: --at \(earliest.iso8601String)")
    }
}

extension NoSingleMatchError: Diagnosable {
    var diagnostic: Diagnostic {
        let quotedQuery = query.text.isEmpty ? "" : " '\(query.text)'"
        guard matchCount > 0 else {
            return Diagnostic(
                "No account matches\(quotedQuery).",
                candidates.suggestionText ?? Message.makeNoMatchMessage(for: query).advice)
        }
        let overflowText =
            matchCount > candidates.count ? " and \((matchCount - candidates.count).withThousandsSeparators) more" : ""
        return Diagnostic(
            "\(matchCount.withThousandsSeparators) accounts match\(quotedQuery): \(candidates.map(\.loginAndName).joined(separator: ", "))\(overflowText).",
            "Specify the exact login, or add a search term.")
    }
}

extension Account {
    fileprivate var loginAndName: String { profile.name == nil ? login : "\(login) (\(displayName))" }
}

extension [Account] {
    /// Nil if the array is empty. For example: `Did you mean mona (Mona Lisa)?`
    var suggestionText: String? { isEmpty ? nil : "Did you mean \(prefix(3).map(\.loginAndName).joinedAsList("or"))?" }
}
