import Glibc
import Posix
import Text

/// The list of files that exports have written to a directory, stored there as a dotfile in `sha256sum` format.
///
/// The checksum distinguishes an exported file from one that the user has modified or replaced.
struct AvatarManifest {
    static let fileName: String = ".ghcache-avatars"
    private static let maxFileBytes: Int = 1 << 30
    private static let checksumLength: Int = 64
    private static let separator: String = "  "

    private let path: String
    /// The directory stays open to hold its `flock`, which serializes concurrent exports.
    private let lockedDirectory: File
    private let journal: File
    /// A file name has two checksums if an export was interrupted while it replaced that file.
    private var checksumsByName: [String: Set<String>] = [:]
    private var needsCompaction: Bool = false

    init(directoryPath: String) throws {
        path = directoryPath + "/" + Self.fileName
        lockedDirectory = try File(path: directoryPath, flags: O_RDONLY | O_DIRECTORY)
        try lockedDirectory.lockExclusively()
        journal = try File(path: path, flags: O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW)
        let text = String(decoding: try journal.readToEnd(maxByteCount: Self.maxFileBytes), as: UTF8.self)
        for line in text.unicodeScalars.split(whereSeparator: { $0 == "\n" || $0 == "\r" }) {
            let name = String(line.dropFirst(Self.checksumLength + Self.separator.count))
            checksumsByName[name, default: []].insert(String(line.prefix(Self.checksumLength)))
        }
    }

    func containsEntry(named name: String) -> Bool { checksumsByName[name] != nil }

    func containsEntry(named name: String, content: [UInt8]) -> Bool {
        checksumsByName[name]?.contains(SHA256(of: content).hexString) == true
    }

    /// Appends an entry. Call this method before writing the file, so that a crash cannot leave an unlisted file.
    mutating func addEntry(named name: String, content: [UInt8]) throws {
        let checksum = SHA256(of: content).hexString
        guard checksumsByName[name] != [checksum] else { return }
        try journal.write(Self.formatEntry(checksum: checksum, name: name))
        checksumsByName[name] = [checksum]
        needsCompaction = true
    }

    mutating func removeEntry(named name: String) {
        if checksumsByName.removeValue(forKey: name) != nil { needsCompaction = true }
    }

    /// Rewrites the manifest sorted by file name and without superseded entries.
    func compact() throws {
        guard needsCompaction else { return }
        let lines = checksumsByName.sorted { $0.key < $1.key }.flatMap { name, checksums in
            checksums.map { Self.formatEntry(checksum: $0, name: name) }
        }
        try File.replaceAtomically(path, isDurable: false) { try $0.write(lines.joined()) }
    }

    private static func formatEntry(checksum: String, name: String) -> String { checksum + separator + name + "\n" }
}
