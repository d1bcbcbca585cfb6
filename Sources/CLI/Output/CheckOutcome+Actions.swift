import Glibc
import Messages
import Model
import Ownership
import Posix
import Queries
import Text

/// The output of `--format github`, for GitHub Actions.
extension CheckOutcome {
    /// GitHub discards a step summary that is larger than 1 MiB.
    private static let maxSummaryRowCount = 1000

    /// One workflow command for each problem, file error and unverified handle.
    var annotations: [String] {
        let problems = records.map {
            makeAnnotation("error", $0.entry.path, $0.entry.location, title: $0.entry.detail.code, $0.message)
        }
        let errors = fileErrors.map { makeAnnotation("error", $0.path, $0.location, title: "invalid", $0.cause) }
        let warnings = report.indeterminateMentions.map {
            makeAnnotation(
                "warning", $0.path, $0.location, title: "unverified",
                "@\($0.handle.name) is unverified: \(describeReason($0.detail))")
        }
        return problems + errors + warnings
    }

    func appendStepSummary(to path: String) throws {
        let rows =
            records.map { [$0.pathAndLine, $0.entry.detail.code, $0.message] }
            + fileErrors.map { [$0.pathAndLine, "invalid", $0.cause] }
        var lines = ["### Handles", "", summaryLine.escapedForMarkdown, ""]
        if !rows.isEmpty {
            lines += ["| Location | Problem | Message |", "|---|---|---|"]
            lines += rows.prefix(Self.maxSummaryRowCount).map {
                "| " + $0.map(\.escapedForMarkdown).joined(separator: " | ") + " |"
            }
            lines.append("")
        }
        if rows.count > Self.maxSummaryRowCount {
            lines += ["See the log for \((rows.count - Self.maxSummaryRowCount).withThousandsSeparators) more.", ""]
        }
        lines += makeAdviceLines(maxHandleCount: 100).flatMap { [$0.escapedForMarkdown, ""] }
        try File(path: path, flags: O_WRONLY | O_CREAT | O_APPEND).write(lines.joined(separator: "\n") + "\n")
    }

    private func makeAnnotation(
        _ level: String, _ path: String, _ location: TextLocation?, title: String, _ message: String
    ) -> String {
        let file = String(path.trimmingPrefix("./")).percentEncoding("%\r\n:,")
        let position = location.map { ",line=\($0.line),col=\($0.column)" } ?? ""
        return "::\(level) file=\(file)\(position),title=\(title)::\(message.percentEncoding("%\r\n"))"
            .sanitizedForTerminal
    }
}

extension String {
    /// Returns the string with each of `reservedCharacters`, which must be ASCII, percent-encoded.
    fileprivate func percentEncoding(_ reservedCharacters: String) -> String {
        unicodeScalars.map { scalar in
            let code = String(0x100 + scalar.value, radix: 16, uppercase: true).suffix(2)
            return reservedCharacters.unicodeScalars.contains(scalar) ? "%" + code : String(scalar)
        }.joined()
    }

}
