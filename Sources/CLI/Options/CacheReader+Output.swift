import Model
import Posix
import Queries
import Text

extension CacheReader {
    /// Atomically replaces the file at `outputPath` with what `body` writes. `-` means standard output.
    /// Throws a usage error if `outputPath` is one of the cache's files.
    func writeOutput(to outputPath: String, _ body: (File) throws -> Void) throws {
        guard outputPath != "-" else { return try body(.standardOutput) }
        if isCacheFile(outputPath) {
            throw UsageError(
                "Cannot write to \(outputPath): it is the cache file.", fix: "Pass another path to --output.")
        }
        try File.replaceAtomically(outputPath, with: body)
    }
}
