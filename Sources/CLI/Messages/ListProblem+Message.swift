import Messages
import Model
import Text

extension ListProblem {
    /// Returns the cause and the next step. `parentPattern` is the pattern through which `source` is tracked, if any.
    func makeMessage(for source: Source, parentPattern: Source? = nil) -> String {
        // `--accept-departures` must name the pattern to retire a missing list, and the list itself to remove members.
        let isListMissing = self == .possiblyHidden || self == .noLongerVisible
        let sourceToAccept = isListMissing ? parentPattern ?? source : source
        let acceptCommand = "ghcache sync \(sourceToAccept.name.shellQuoted) --accept-departures"
        return switch self {
        case .notFound: "Not found on GitHub. Check the spelling, and that the token has access."
        case .noLongerVisible:
            "No longer visible to this token; the cached members are kept. Check the token. If the source was deleted, run: \(acceptCommand)"
        case .needsToken: "Listing the members requires a token. Set GHCACHE_TOKEN, or run: gh auth login"
        case .tokenHasNoUser: "Cannot resolve @me: a GitHub App token has no user. Replace @me with a login."
        case .needsSingleSignOn(let url):
            "The token is not authorized for the organization's SAML single sign-on. Authorize it "
                + (url.map { "at " + $0 } ?? "in GitHub's settings.")
        case .accessDenied(let requiredAccess): "Cannot list the members: \(requiredAccess.requirementText)."
        case .tooLarge:
            "\(ListNote.tooLarge.message) To stop syncing it, run: ghcache untrack \(source.name.shellQuoted)"
        case .errorResponse(let statusCode, let message):
            "Cannot list the members (HTTP \(statusCode)): \(message) Check the token's permissions."
        case .requestFailed(let failure) where failure.isRepositoryBlocked:
            "Cannot list the members: \(failure.reason). Any cached members are kept. "
                + "To stop syncing, run: ghcache untrack \((parentPattern ?? source).name.shellQuoted)"
        case .requestFailed(let failure): "Cannot list the members: \(failure.reason). Try again later."
        case .reducedVisibility where source.kind == .collaborators:
            "This token can list only direct collaborators, so no member was removed. Use an organization member's token, "
                + "or an App's with the Members permission. To keep only the direct collaborators, run: \(acceptCommand)"
        case .reducedVisibility:
            "This token can list only public members, so no member was removed. Use a member's token with the read:org scope. "
                + "To keep only the public members, run: \(acceptCommand)"
        case .possiblyHidden:
            "No longer listed, but kept because it may be hidden from this token. Check the token. If the source was deleted, run: \(acceptCommand)"
        case .paginationLoop: "The server's pagination repeats or does not end. Check the API URL."
        case .invalidRows: "The response had missing or invalid rows, so no member was removed. Try again later."
        case .modifiedDuringScan:
            "The list changed while it was being fetched, so some departures are unconfirmed. Try again later."
        case .unconfirmedMassRemoval(let count):
            "\(count.pluralized("unconfirmed departure")): the members may be hidden from this token, so they are kept. "
                + "Check the token. To record the departures, run: \(acceptCommand)"
        case .unverifiedRemovals(let count): "Cannot verify \(count.pluralized("possible departure")). Try again later."
        case .unspecified: "The last sync of this source failed. Sync again to see the cause."
        }
    }

    /// Returns one line for each distinct message, prefixed with its sources, because hundreds of lists of one pattern
    /// can have the same problem. More than 12 lines are truncated to 10 and a count.
    static func makeMessageLines(for failures: [(source: Source, parentPattern: Source?, problem: ListProblem)])
        -> [String]
    {
        let messages = failures.map { $0.problem.makeMessage(for: $0.source, parentPattern: $0.parentPattern) }
        var sourcesByMessage = Dictionary(zip(messages, failures.map { [$0.source] }), uniquingKeysWith: +)
        let lines = messages.compactMap { message in
            sourcesByMessage.removeValue(forKey: message).map { "\($0.abridgedNames): \(message)" }
        }
        guard lines.count > 12 else { return lines }
        return lines.prefix(10) + [
            "And \((lines.count - 10).withThousandsSeparators) more problems: see 'ghcache status --json'."
        ]
    }
}

extension RequiredAccess {
    fileprivate var requirementText: String {
        switch self {
        case .collaborators:
            "the token must belong to a collaborator, and a fine-grained or Actions token needs 'contents: write'"
        case .writers: "the token needs write access to the repository"
        case .members: "the token must belong to an organization member and have the read:org scope"
        case .owners: "the token must belong to an organization owner"
        }
    }
}

extension TrackedList {
    var problemMessage: String? { problem?.makeMessage(for: source, parentPattern: parentPattern) }
}
