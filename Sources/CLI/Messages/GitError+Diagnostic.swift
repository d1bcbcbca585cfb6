import Ownership
import Posix
import Text

extension GitError: Diagnosable {
    var diagnostic: Diagnostic {
        let summary = "Cannot list the files of repository \(repositoryPath)"
        let alternative = "Alternatively, pass the paths of the files instead of a directory."
        switch reason {
        case .notInstalled:
            return Diagnostic("\(summary): git is not on PATH.", "Install git.", alternative)
        case .launchFailed(let error):
            return Diagnostic(
                "\(summary): cannot run git: \(error.reason).", "Check that 'git --version' works.", alternative)
        case .dubiousOwnership:
            return Diagnostic(
                "\(summary): git detected dubious ownership, because another user owns the repository.",
                "If you trust it, run: git config --global --add safe.directory \(repositoryPath.shellQuoted)",
                alternative)
        case .nonZeroExit(let status, let standardError):
            // Warnings may precede the fatal error, and hints may follow it.
            let lines = standardError.split(whereSeparator: \.isNewline)
            let errorLine = lines.first { $0.hasPrefix("fatal:") } ?? lines.last
            let detail = errorLine.map { " (\($0))" } ?? ""
            return Diagnostic(
                "\(summary): git exited with status \(status)\(detail).",
                "To diagnose the failure, run: git -C \(repositoryPath.shellQuoted) ls-files", alternative)
        }
    }
}
