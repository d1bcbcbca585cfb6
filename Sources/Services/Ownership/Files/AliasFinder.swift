import FoundationEssentials
import Posix

/// Finds the aliases that apply to an `OWNERS` file, and caches them by directory.
package struct AliasFinder {
    private var aliasesByDirectory: [String: Set<String>] = [:]
    private let workingDirectory = FileManager.default.currentDirectoryPath

    package init() {}

    /// Returns the aliases of the nearest `OWNERS_ALIASES` in the directory of `path` or in an ancestor.
    ///
    /// The search stops at the repository root. The result is empty unless `path` is an `OWNERS` file.
    package mutating func findAliases(for path: String) -> Set<String> {
        guard HandleFormat(path: path) == .owners else { return [] }
        let absolutePath = path.hasPrefix("/") ? path : workingDirectory + "/" + path
        let directoryNames = absolutePath.utf8.split(separator: UInt8(ascii: "/")).dropLast().map(Substring.init)
        var pathComponents: [Substring] = []
        for name in directoryNames where name != "." {
            if name == ".." {
                _ = pathComponents.popLast()
            } else {
                pathComponents.append(name)
            }
        }
        return findAliases(inDirectory: pathComponents[...])
    }

    private mutating func findAliases(inDirectory pathComponents: ArraySlice<Substring>) -> Set<String> {
        let directory = "/" + pathComponents.joined(separator: "/")
        if let cachedAliases = aliasesByDirectory[directory] { return cachedAliases }
        let path = directory + "/OWNERS_ALIASES"
        var aliases: Set<String> = []
        if FileStatus(path: path)?.isRegularFile == true {
            // An unreadable file defines no aliases, so its alias names are validated as logins.
            // The read error is reported when `OWNERS_ALIASES` itself is checked.
            let bytes = try? File(path: path).readToEnd(maxByteCount: ParseLimits.maxFileByteCount)
            aliases = Document(path: path, bytes: bytes ?? []).definedAliases
        } else if !pathComponents.isEmpty, FileStatus(path: directory + "/.git") == nil {
            aliases = findAliases(inDirectory: pathComponents.dropLast())
        }
        aliasesByDirectory[directory] = aliases
        return aliases
    }
}
