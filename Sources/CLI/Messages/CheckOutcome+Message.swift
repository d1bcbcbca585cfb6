import Messages
import Model
import Ownership
import Queries
import Text

extension CheckOutcome {
    /// For example: `12 handles in 3 files: 2 problems, 1 unverified. The oldest data was synced 2 hours ago.`
    var summaryLine: String {
        let fileCountText = files.documents.count.pluralized("file")
        guard !files.documents.isEmpty else { return "No file was checked." }
        guard report.handleCount > 0 else { return "No handle was found in \(fileCountText)." }
        var counts = [report.problems.isEmpty ? "no problems" : report.problems.count.pluralized("problem")]
        if !result.renames.isEmpty { counts.append("\(result.renames.count.withThousandsSeparators) fixed") }
        if !report.indeterminateMentions.isEmpty {
            counts.append("\(report.indeterminateMentions.count.withThousandsSeparators) unverified")
        }
        let syncText = result.syncedAt.map { "synced " + $0.formatAge(at: .now) } ?? "never fully synced"
        let ageSentence = options.shouldFetch ? "" : " The oldest data was \(syncText)."
        return
            "\(report.handleCount.pluralized("handle")) in \(fileCountText): \(counts.joined(separator: ", ")).\(ageSentence)"
    }

    /// Returns the next steps. Each reason for unverified handles gets two lines: the handles, and how to verify them.
    func makeAdviceLines(maxHandleCount: Int) -> [String] {
        var lines: [String] = []
        if files.documents.isEmpty, files.readErrors.isEmpty {
            lines.append(
                "In a directory, only ownership files such as CODEOWNERS are checked. Pass other files explicitly.")
        }
        if report.fixableCount > 0, !options.shouldFix {
            lines.append("Run with --fix to fix \(report.fixableCount.pluralized("problem")) automatically.")
        }
        let entriesByReason = Dictionary(grouping: report.indeterminateMentions, by: \.detail)
        for (reason, entries) in entriesByReason.sorted(by: { describeReason($0.key) < describeReason($1.key) }) {
            var names = entries.prefix(maxHandleCount).map { "@" + $0.handle.name }
            if entries.count > maxHandleCount {
                names.append("\((entries.count - maxHandleCount).withThousandsSeparators) more")
            }
            lines += [
                "Unverified because \(describeReason(reason)): \(names.joinedAsList("and"))",
                "  " + makeNextStep(for: reason),
            ]
        }
        if let path = options.lockfilePath, report.missingLockfileEntryCount > 0 {
            lines.append(
                "\(path) is missing \(report.missingLockfileEntryCount.pluralized("login")). To update it, run: \(options.makeFetchCommandLine("--fix"))"
            )
        }
        return lines
    }

    func describeReason(_ reason: ValidationResult.IndeterminateReason) -> String {
        switch reason {
        case .unknownAccount: "the account is not in the cache"
        case .accountNotRefreshed: "accounts that are in no source are not refreshed"
        case .lookupIncomplete: "the lookup on GitHub did not complete"
        case .untrackedTeams(let organization): "the teams of \(organization) are not all cached"
        case .hiddenTeams(let organization): "some teams of \(organization) may be hidden from the token"
        case .incompleteSource(let source): "\(source.name) is only partially cached"
        case .possiblyForgotten: "a member was erased with 'ghcache forget'"
        case .outdatedData: "the cached data is over \(ValidationResult.maxDataAge.humanReadable) old"
        }
    }

    private func makeNextStep(for reason: ValidationResult.IndeterminateReason) -> String {
        let fetchCommand = options.makeFetchCommandLine()
        switch reason {
        case .unknownAccount, .accountNotRefreshed: return "To look them up on GitHub, run: \(fetchCommand)"
        case .outdatedData: return "Run 'ghcache sync', or look them up on GitHub: \(fetchCommand)"
        case .lookupIncomplete: return "Retry with a token in GHCACHE_TOKEN: \(fetchCommand)"
        case .untrackedTeams(let organization):
            return "With a token that can read its teams, run: \(options.makeTeamSyncCommandLine(for: organization))"
        case .hiddenTeams(let organization):
            return "With an owner's token, run: \(options.makeTeamSyncCommandLine(for: organization))"
        case .incompleteSource(let source):
            let list = result.lists.first { $0.source == source }
            let note = list?.problem == .tooLarge ? .tooLarge : list?.note
            let step =
                [nil, .publicOnly, .directCollaboratorsOnly, .unreadableEnterpriseTeam].contains(note)
                ? "With a token that can list all of its members, run: \(fetchCommand)"
                : "GitHub returns no more members for any token. Add another source with --in, or pass --allow-unknown."
            return (note.map { $0.message + " " } ?? "") + step
        case .possiblyForgotten:
            return "To restore an account, run: ghcache sync LOGIN. To verify the other handles, run: \(fetchCommand)"
        }
    }
}
