import Glibc
import Posix
import TestSupport
import Testing

extension CLIFixture {
    static let repositoryPath: String = File.parentDirectory(
        of: File.parentDirectory(of: File.parentDirectory(of: #filePath)))

    /// Saves the first shell script after `heading` in the documentation `page` as the executable `recipe`.
    func installRecipe(after heading: String, in page: String) throws {
        let bytes = try File(path: "\(Self.repositoryPath)/docs/\(page)").readToEnd(maxByteCount: 1 << 20)
        let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n", omittingEmptySubsequences: false)
        let script = lines.drop { $0 != heading }.drop { $0 != "#!/bin/sh" }.prefix { $0 != "```" }
        try #require(!script.isEmpty)
        try home.write((script.joined(separator: "\n") + "\n").utf8, to: "recipe")
        chmod(home["recipe"], 0o755)
    }
}
