import Export
import Glibc
import Messages
import Model
import Ownership
import Posix
import Queries
import Text

/// The result of a `check` run, with its exit status and printed report.
struct CheckOutcome {
    /// An error in reading or parsing a file.
    struct FileError {
        let path: String
        let location: TextLocation?
        let cause: String

        var pathAndLine: String { path + (location.map { ":\($0.line)" } ?? "") }
    }

    let options: CheckOptions
    let result: CheckResult
    /// The reason that `--fetch` was incomplete, if it was.
    let fetchDiagnostic: Diagnostic?

    var files: DocumentSet { result.files }
    var report: CheckReport { result.report }

    var records: [ProblemRecord] { report.problems.map(ProblemRecord.init) }

    var fileErrors: [FileError] {
        let readErrors = files.readErrors.map { failure in
            let cause =
                failure.code == EFBIG
                ? "The file is larger than \(ParseLimits.maxFileByteCount >> 20) MB" : failure.reason
            return FileError(path: failure.resourceName, location: nil, cause: cause + ".")
        }
        return readErrors
            + files.documents.flatMap { document in
                var converter = TextLocationConverter(document.bytes)
                return document.parseErrors.map {
                    FileError(path: document.path, location: converter.location(of: $0.offset), cause: $0.message)
                }
            }
    }

    var exitStatus: Int32 {
        guard report.problems.isEmpty, fileErrors.isEmpty else { return ExitStatus.failure }
        if let fetchDiagnostic, fetchDiagnostic.exitStatus != ExitStatus.incomplete {
            return fetchDiagnostic.exitStatus
        }
        let isComplete = fetchDiagnostic == nil && report.indeterminateMentions.isEmpty && report.handleCount > 0
        return isComplete || options.allowsUnknown ? ExitStatus.success : ExitStatus.incomplete
    }

    /// Prints the problems to standard output, and everything else to standard error.
    func printReport() throws {
        if let fetchDiagnostic { fetchDiagnostic.print() } else { result.completeness.printWarnings() }
        printToStandardError(
            result.renames.map { "\($0.path):\($0.location.line): fixed: @\($0.handle.name) is now @\($0.detail)" })
        if options.outputFormat == .github {
            try File.standardOutput.write(annotations.map { $0 + "\n" }.joined())
        } else {
            var writer = RecordWriter(
                options.outputFormat == .json ? .json(ProblemRecord.jsonFields) : .lines(\ProblemRecord.textLine),
                to: .standardOutput)
            for record in records { try writer.write(record) }
            try writer.finish()
        }
        printToStandardError(fileErrors.map { "ghcache: \($0.pathAndLine): \($0.cause)" })
        printToStandardError([summaryLine] + makeAdviceLines(maxHandleCount: File.standardError.isTerminal ? 20 : .max))
    }
}
