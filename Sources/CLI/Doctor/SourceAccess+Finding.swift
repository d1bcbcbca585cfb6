import Model
import Text

extension ServerDiagnosis {
    var sourceFindings: [Finding] {
        let skippedFinding = Finding("sources", .warning, "\(skippedSourceCount.pluralized("source")) not requested.")
        return sources.map(\.finding) + (skippedSourceCount > 0 ? [skippedFinding] : [])
    }
}

extension SourceAccess {
    fileprivate var finding: Finding {
        if let failure {
            return Finding(
                shareableName, .error,
                "Cannot be read: \(failure.shareableReason). For the next step, run: ghcache sync")
        }
        guard let limitation else { return Finding(shareableName, .ok, countText + ".") }
        return Finding(shareableName, .warning, "\(countText); \(limitation).")
    }

    /// The source's name, without the name of a secret team or a private repository, and without a search's text.
    private var shareableName: String {
        if source.kind == .search { return "search:[query]" }
        return hasPrivateName ? "\(source.kind.rawValue):\(source.owner)/[private]" : source.name
    }

    private var countText: String {
        guard !source.isPattern else {
            return source.kind == .team
                ? itemCount.pluralized("team") : itemCount.pluralized("repository", "repositories")
        }
        return (hasNextPage ? "At least " : "") + itemCount.pluralized("account")
    }

    private var limitation: String? {
        switch (source.kind, visibility) {
        case (.team, .member?), (.team, .nonMember?): "secret teams may be hidden from the token"
        case (.collaborators, .nonMember?): "the token may see only direct collaborators"
        case (_, .nonMember?): "the token sees only public members"
        default: nil
        }
    }
}
