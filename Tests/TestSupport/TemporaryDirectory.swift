import FoundationEssentials
import Posix

/// A temporary directory that is deleted when the last reference to this object is released.
package final class TemporaryDirectory: Sendable {
    package let path = FileManager.default.temporaryDirectory.appending(path: "ghcache-test-\(UUID().uuidString)").path

    package init() throws { try File.createDirectory(path) }

    // A deinitializer cannot throw, and a leftover directory does not affect other tests.
    deinit { try? FileManager.default.removeItem(atPath: path) }

    /// The path of the entry `name` in this directory.
    package subscript(name: String) -> String { path + "/" + name }

    package func listFileNames(in subdirectory: String = "") throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: self[subdirectory]).sorted()
    }

    package func readBytes(of name: String) throws -> [UInt8] {
        try File(path: self[name]).readToEnd(maxByteCount: 1 << 30)
    }

    package func readText(of name: String) throws -> String { String(decoding: try readBytes(of: name), as: UTF8.self) }

    package func write(_ bytes: some Sequence<UInt8>, to name: String) throws {
        try File.replaceAtomically(self[name]) { try $0.write(Array(bytes)) }
    }

    /// Returns the text that `writeOutput` writes to a temporary file.
    package static func captureOutput(_ writeOutput: (File) throws -> Void) throws -> String {
        let directory = try TemporaryDirectory()
        try File.replaceAtomically(directory["output"], with: writeOutput)
        return try directory.readText(of: "output")
    }
}
