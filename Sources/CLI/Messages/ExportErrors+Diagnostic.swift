import Export
import Model
import Queries
import Text

extension ExportError: Diagnosable {
    var diagnostic: Diagnostic {
        switch self {
        case .noMatches:
            Diagnostic("No account matches the query, so nothing was exported.", "Test the terms with 'ghcache query'.")
        case .onlyBotsMatch:
            Diagnostic("Only bots match the query, and a wall omits bots by default.", "Add type:bot to include them.")
        case .tooManyAccounts(let count, let maxCount):
            Diagnostic(
                "Too many accounts to export: \(count.withThousandsSeparators) match, but the maximum is \(maxCount.withThousandsSeparators).",
                "Narrow the query, or add --limit.", exitStatus: ExitStatus.usageError)
        }
    }
}

extension Diagnostic {
    /// Reports the files in `directoryPath` that have an avatar's file name but were not written by an export.
    init(conflictingFileNames names: [String], in directoryPath: String) {
        self.init(
            "Cannot overwrite \(names.count.pluralized("file")) in \(directoryPath) that ghcache did not create: \(names.joined(separator: ", ")).",
            "Remove the conflicting files, or pass another directory to --output.", exitStatus: ExitStatus.incomplete)
    }
}

extension UsageError {
    init(readmeByteCount: Int) {
        self.init(
            "The wall is too large: it has \((readmeByteCount / 1024 + 1).withThousandsSeparators) KiB, "
                + "but GitHub renders only the first \(ReadmeWall.maxByteCount / 1024) KiB of a README.",
            fix: "Narrow the query, or add --limit.")
    }
}
