import Glibc
import ImageCodecs
import Model
import Posix
import Query
import Text

/// Writes one avatar file per account to a directory.
///
/// File names cannot escape the directory and are unique per account. A file is replaced or removed only if an export
/// wrote it.
package struct AvatarDirectoryWriter {
    /// The state of a path before the export writes to it.
    private enum ExistingFile: Equatable {
        case absent
        case regular(content: [UInt8])
        /// A symbolic link, a directory, or a file that is unreadable or larger than `maxImageBytes`.
        case unsupported
    }

    /// This limit leaves room for a suffix and the extension within the common file name limit of 255 bytes.
    private static let maxBaseNameBytes: Int = 100
    private static let maxImageBytes: Int = 64 << 20

    package private(set) var writtenCount: Int = 0
    package private(set) var unchangedCount: Int = 0
    /// The names of existing files that no export wrote and that prevented an avatar from being written.
    package private(set) var conflictingFileNames: [String] = []
    private let path: String
    /// Whether files are named by display name, as Gource requires, instead of by login.
    private let usesDisplayNames: Bool
    private var manifest: AvatarManifest
    /// The base names in use. They are lowercased, because some file systems are case-insensitive.
    private var usedBaseNames: Set<String> = []

    package init(path: String, usesDisplayNames: Bool) throws {
        try File.createDirectory(path)
        self.path = path
        self.usesDisplayNames = usesDisplayNames
        manifest = try AvatarManifest(directoryPath: path)
    }

    /// Writes the avatar of `viewModel`, if it has one. `holdsLogin` is false if its login has been reassigned.
    package mutating func writeAvatar(_ viewModel: AccountViewModel, holdsLogin: Bool) throws {
        guard let cachedImage = viewModel.avatarBytes else { return }
        // Gource cannot read GIF files.
        let needsConversion = usesDisplayNames && ImageFormat(detectingFrom: cachedImage) == .gif
        let image = needsConversion ? Bitmap(decoding: cachedImage)?.encodedAsPNG() : cachedImage
        guard let image, let format = ImageFormat(detectingFrom: image) else { return }
        let baseName = allocateBaseName(for: viewModel.account, holdsLogin: holdsLogin)
        guard try writeImage(image, fileName: "\(baseName).\(format.fileExtension)") else { return }
        // An earlier export may have written this account's avatar in a different format.
        for otherFormat in ImageFormat.allCases where otherFormat != format {
            try removeExportedFile(named: "\(baseName).\(otherFormat.fileExtension)", cachedImage: cachedImage)
        }
    }

    /// Compacts the manifest. Call this method after the last `writeAvatar` call.
    package func finish() throws { try manifest.compact() }

    /// Returns a unique file name without an extension. A collision adds the login or the ID in parentheses.
    private mutating func allocateBaseName(for account: Account, holdsLogin: Bool) -> String {
        let login = Self.sanitizeFileName(account.login)
        let preferredName = usesDisplayNames ? Self.sanitizeFileName(account.displayName) : login
        let isNamedByLogin = preferredName == login
        var baseName = isNamedByLogin && !holdsLogin ? "\(login) (\(account.id))" : preferredName
        while !usedBaseNames.insert(baseName.lowercased()).inserted {
            let suffix = baseName == preferredName && !isNamedByLogin ? login : String(account.id)
            baseName += " (\(suffix))"
        }
        return baseName
    }

    /// Returns false, and writes nothing, if `fileName` conflicts with a file that no export wrote.
    private mutating func writeImage(_ image: [UInt8], fileName: String) throws -> Bool {
        let existingFile = readExistingFile(named: fileName)
        let isUnchanged = existingFile == .regular(content: image)
        guard existingFile == .absent || isUnchanged || isExported(existingFile, named: fileName) else {
            conflictingFileNames.append(fileName)
            return false
        }
        try manifest.addEntry(named: fileName, content: image)
        if isUnchanged {
            unchangedCount += 1
        } else {
            // `fsync` would dominate the run time, and the next export repairs any file that a power loss damages.
            try File.replaceAtomically("\(path)/\(fileName)", isDurable: false) { try $0.write(image) }
            writtenCount += 1
        }
        return true
    }

    /// Removes `fileName` if an export wrote it or its content equals `cachedImage`.
    private mutating func removeExportedFile(named fileName: String, cachedImage: [UInt8]) throws {
        let existingFile = readExistingFile(named: fileName)
        if existingFile == .regular(content: cachedImage) || isExported(existingFile, named: fileName) {
            guard unlink("\(path)/\(fileName)") == 0 else { throw SystemError("\(path)/\(fileName)") }
        }
        manifest.removeEntry(named: fileName)
    }

    private func isExported(_ existingFile: ExistingFile, named fileName: String) -> Bool {
        guard case .regular(let content) = existingFile else { return false }
        // A power loss can leave a new file empty.
        if content.isEmpty { return manifest.containsEntry(named: fileName) }
        return manifest.containsEntry(named: fileName, content: content)
    }

    private func readExistingFile(named fileName: String) -> ExistingFile {
        let filePath = "\(path)/\(fileName)"
        var status = stat()
        guard lstat(filePath, &status) == 0 else { return errno == ENOENT ? .absent : .unsupported }
        // A read error is not thrown, because the caller reports an unreadable file as a conflict.
        guard status.st_mode & S_IFMT == S_IFREG, status.st_size <= Self.maxImageBytes,
            let content = try? File(path: filePath).readToEnd(maxByteCount: Self.maxImageBytes)
        else { return .unsupported }
        return .regular(content: content)
    }

    /// Replaces path separators, removes leading dots, and truncates the result to `maxBaseNameBytes`.
    private static func sanitizeFileName(_ text: String) -> String {
        let scalars = text.sanitizedForTerminal.unicodeScalars.map { $0 == "/" || $0 == "\\" ? "_" : $0 }
            .drop { $0 == "." }
        var fileName = String(String.UnicodeScalarView(scalars)).trimmed
        while fileName.utf8.count > maxBaseNameBytes { fileName.removeLast() }
        return fileName.nonEmpty ?? "_"
    }
}
