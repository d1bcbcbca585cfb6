import Model
import Ownership
import Queries
import Text

/// Builds the completion items for a `CompletionContext`.
struct CompletionProvider {
    private static let maxNameWidth: Int = 40

    let context: CompletionContext
    /// This option is for clients whose completion menu displays only `label`.
    let shouldAppendDetailToLabel: Bool

    /// Returns the matching accounts, followed by the matching teams.
    func makeItems(using queries: QueryService) throws -> [CompletionItem] {
        let searchText = context.searchText
        var items: [CompletionItem] = []
        if !searchText.contains("/") {
            let accounts = try queries.findCompletions(for: searchText, limit: Limits.maxAccountCompletionCount)
            items += accounts.compactMap { makeItem(for: $0, at: queries.now) }
        }
        if case .handle(let form) = context.kind, !searchText.isEmpty {
            let teams = try queries.findTeams(completing: searchText, limit: Limits.maxTeamCompletionCount)
            let validTeams = teams.filter { context.format != .codeOwners || !$0.source.isEnterpriseTeam }
            items += validTeams.map { makeItem(for: $0, form: form) }
        }
        let labelWidth = items.map(\.label.count).max() ?? 0
        return items.enumerated().map { rank, item in
            var item = item
            let labelWithDetail = (item.label.padded(to: labelWidth) + "  " + (item.detail ?? "")).trimmed
            // Clients compare `sortText` as a string, so the rank is zero-padded to three digits.
            item.sortText = String(String(1000 + rank).dropFirst())
            // Clients drop an item whose `filterText` does not start with the typed prefix. Until the next response
            // arrives, they match further keystrokes against the remainder of `filterText`.
            item.filterText = context.typedPrefix + " " + labelWithDetail
            if shouldAppendDetailToLabel {
                item.label = labelWithDetail
                item.detail = nil
            }
            return item
        }
    }

    /// Returns nil if the login is invalid, or if `account` is an organization and the context is a co-author.
    private func makeItem(for account: Account, at now: Timestamp) -> CompletionItem? {
        guard Login.isValid(account.login) else { return nil }
        let name = account.profile.name?.sanitizedForTerminal.trimmed.nonEmpty?.truncated(to: Self.maxNameWidth)
        var item = CompletionItem(label: "@" + account.login, kind: CompletionItem.referenceKind)
        item.detail = HoverCard.joinDetails([name, account.profile.isBusy(at: now) ? "busy" : nil])
        item.data = .init(name: account.login, id: account.id)
        switch context.kind {
        case .handle(let form): item.textEdit = makeEdit(inserting: account.login, as: form)
        case .coauthor(let needsLeadingSpace):
            guard account.identity.type != .organization else { return nil }
            let newText = (needsLeadingSpace ? " " : "") + account.coauthorNameAndEmail
            item.textEdit = TextEdit(range: context.replacementRange, newText: newText)
        }
        return item
    }

    private func makeItem(for team: TrackedList, form: Mention.Form) -> CompletionItem {
        let name = team.source.target
        return CompletionItem(
            label: "@" + name, kind: CompletionItem.moduleKind, detail: HoverCard.formatTeamSummary(team),
            textEdit: makeEdit(inserting: name, as: form), data: .init(name: name))
    }

    private func makeEdit(inserting name: String, as form: Mention.Form) -> TextEdit {
        TextEdit(range: context.replacementRange, newText: (form == .atSign ? "@" : "") + form.formatName(name))
    }
}
