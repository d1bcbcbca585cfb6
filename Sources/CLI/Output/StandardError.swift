import Posix
import Text

/// Writes `bytes` to standard error. A write error is ignored, because there is no other stream to report it on.
func writeToStandardError(_ bytes: [UInt8]) { try? File.standardError.write(bytes) }

/// Prints `lines` to standard error, with control characters removed.
func printToStandardError(_ lines: [String]) {
    writeToStandardError(Array(lines.map { $0.sanitizedForTerminal + "\n" }.joined().utf8))
}

func printToStandardError(_ line: String) { printToStandardError([line]) }
