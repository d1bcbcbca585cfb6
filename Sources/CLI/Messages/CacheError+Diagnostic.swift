import Model
import Text

extension CacheError: Diagnosable {
    var diagnostic: Diagnostic {
        switch self {
        case .notFound(let path): Diagnostic("No cache exists at \(path).", "Run 'ghcache sync' to create it.")
        case .notACache(let path):
            Diagnostic("\(path) is not a ghcache database. It was not modified.", "Select another file with --db.")
        case .hardLink(let path):
            Diagnostic(
                "Cannot write to \(path): it is a hard link, and SQLite would not share its log with the file's other name.",
                "Delete one of the two names, or replace it with a symbolic link or a copy.")
        case .replacedWhileOpen(let path):
            Diagnostic("Cannot write to \(path): the file was replaced while it was open.", "Run the command again.")
        case .schemaTooNew(let path, let fileFormat, let supportedFormat):
            Diagnostic(
                "Cannot open \(path): it has format \(fileFormat), but this version supports up to \(supportedFormat).",
                "Upgrade ghcache.")
        case .needsMigration(let path, nil):
            Diagnostic(
                "Cannot upgrade \(path) from an older format: the file is read-only.",
                "Copy it to a writable directory, and select the copy with --db.")
        case .needsMigration(let path, let owner?):
            Diagnostic(
                "\(path) has an older format, which only its owner can upgrade.",
                "Run: sudo -u \(owner.shellQuoted) ghcache status --db \(path.shellQuoted)")
        case .indexUnreadableAfterRepair(let path):
            Diagnostic(
                "The search index of \(path) was unreadable again immediately after its repair.",
                "Stop any other program that writes to the file, and run the command again.")
        case .indexNeedsRebuild(let path, nil):
            Diagnostic(
                "The search index of \(path) must be rebuilt, but the file is read-only. Its data is intact.",
                "Copy it to a writable directory, and run: ghcache status --rebuild-index --db COPY")
        case .indexNeedsRebuild(let path, let owner?):
            Diagnostic(
                "The search index of \(path) must be rebuilt, which only its owner can do. Its data is intact.",
                "Run: sudo -u \(owner.shellQuoted) ghcache status --rebuild-index --db \(path.shellQuoted)")
        case .indexRebuiltDuringOutput(let path):
            Diagnostic(
                "The output is incomplete: the search index of \(path) was corrupt, and has been rebuilt.",
                "Run the command again.")
        case .ownedByAnotherUser(let path, let owner):
            Diagnostic(
                "Cannot write to \(path): it is owned by user \(owner).",
                "Run the command as that user (sudo -u \(owner.shellQuoted)), or select another file with --db.")
        case .unreadable(let path, let group?):
            Diagnostic(
                "Cannot read \(path): permission denied.",
                "Join the group '\(group)', then log in again: sudo usermod -aG \(group.shellQuoted) \"$USER\"")
        case .unreadable(let path, nil):
            Diagnostic(
                "Cannot read \(path): permission denied.",
                "Request read access from its owner, or select another file with --db.")
        case .sourceNotTracked(let source, _) where source.isPattern && !source.isSyncable:
            Diagnostic(
                "No tracked source matches \(source.name).", "Run 'ghcache status --json' to list the tracked sources.",
                exitStatus: ExitStatus.usageError)
        case .sourceNotTracked(let source, let trackedSources):
            Diagnostic(
                "Source \(source.name) is not tracked."
                    + (source.findSuggestion(among: trackedSources).map { " Did you mean \($0)?" } ?? ""),
                "To track it, run: ghcache sync \(source.name.shellQuoted)", exitStatus: ExitStatus.usageError)
        case .sourceRetired(let source, let retiredAt):
            Diagnostic(
                "Source \(source.name) was retired on \(retiredAt.formatLocalTime("%-d %B %Y")), when GitHub stopped listing it.",
                "To list its former members, run 'ghcache query --at' with an earlier date.",
                exitStatus: ExitStatus.usageError)
        case .checkpointBlocked(let path):
            Diagnostic(
                "The data is deleted, but cannot be purged from \(path)-wal while another process is reading the cache.",
                "Close that process, and run the same command again.")
        }
    }
}

extension Source {
    /// Returns the name of the source in `candidates` that the user most likely meant.
    /// A bare name parses as `user:NAME`, so a source of another kind with the same target is preferred.
    func findSuggestion(among candidates: [Source]) -> String? {
        let names = candidates.map(\.name)
        let nameWithSameTarget = names.first { kind == .user && $0.lowercased().hasSuffix(":" + target.lowercased()) }
        return nameWithSameTarget ?? SpellChecker.findClosestMatch(to: name, among: names)
    }
}
