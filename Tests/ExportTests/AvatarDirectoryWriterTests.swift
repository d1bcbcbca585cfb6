import Export
import FakeGitHub
import Glibc
import ImageCodecs
import Model
import Query
import TestSupport
import Testing

struct AvatarDirectoryWriterTests {
    private let directory: TemporaryDirectory
    private let userContent: [UInt8] = Array("mine".utf8)

    init() throws { directory = try TemporaryDirectory() }

    private func makeImage(_ variant: Int, _ format: FakeAvatar.Format = .png) -> [UInt8] {
        FakeAvatar(variant: variant, format: format).encodedBytes
    }

    /// Exports `images`, keyed by display name. If `shouldFinish` is false, simulates an interrupted export.
    @discardableResult
    private func exportAvatars(
        _ images: KeyValuePairs<String, [UInt8]>, usesDisplayNames: Bool = true, shouldFinish: Bool = true
    ) throws -> (writtenCount: Int, conflictingFileNames: [String]) {
        var writer = try AvatarDirectoryWriter(path: directory.path, usesDisplayNames: usesDisplayNames)
        for (id, (name, image)) in images.enumerated() {
            try writer.writeAvatar(
                AccountViewModel(account: .makeSample(id, "u\(id)") { $0.name = name }, avatarBytes: image),
                holdsLogin: true)
        }
        if shouldFinish { try writer.finish() }
        return (writer.writtenCount, writer.conflictingFileNames)
    }

    private func listAvatarFiles() throws -> [String] {
        try directory.listFileNames().filter { $0 != ".ghcache-avatars" }
    }

    @Test func fileNamesAreSanitizedAndUnique() throws {
        for (format, expectedWrittenCount) in [(FakeAvatar.Format.png, 4), (.png, 0), (.jpeg, 1)] {
            let result = try exportAvatars([
                "Kim": makeImage(0, format), "KIM": makeImage(1), "../../x": makeImage(2), "..": makeImage(3),
            ])
            #expect(result == (expectedWrittenCount, []))
        }
        #expect(try listAvatarFiles() == ["KIM (u1).png", "Kim.jpg", "_.._x.png", "_.png"])
        #expect(
            try directory.readText(of: ".ghcache-avatars").split(separator: "\n").map { String($0.dropFirst(66)) }
                == listAvatarFiles())
    }

    @Test func filesNotInManifestAreNotModified() throws {
        for name in ["logo.png", "logo.gif", "icon.jpg", "target"] { try directory.write(userContent, to: name) }
        symlink("target", directory["link.png"])
        symlink("missing", directory["dangling.png"])
        let result = try exportAvatars([
            "logo": makeImage(0), "icon": makeImage(1), "link": makeImage(2), "dangling": makeImage(3),
        ])
        #expect(result == (1, ["logo.png", "link.png", "dangling.png"]))
        #expect(
            try ["logo.png", "logo.gif", "icon.jpg", "target"].allSatisfy {
                try directory.readBytes(of: $0) == userContent
            }
        )
    }

    @Test func userModifiedFileIsNotReplaced() throws {
        try exportAvatars(["Kim": makeImage(0)])
        try directory.write(userContent, to: "Kim.png")
        #expect(try exportAvatars(["Kim": makeImage(1)]) == (0, ["Kim.png"]))
        #expect(try exportAvatars(["Kim": makeImage(1, .jpeg)]) == (1, []))
        #expect(try directory.readBytes(of: "Kim.png") == userContent)
    }

    @Test func fileIdenticalToAvatarIsAddedToManifest() throws {
        try directory.write(makeImage(0), to: "Kim.png")
        #expect(try exportAvatars(["Kim": makeImage(0)]) == (0, []))
        #expect(try exportAvatars(["Kim": makeImage(1)]) == (1, []))
    }

    @Test func interruptedExportRecordsItsFilesInManifest() throws {
        try exportAvatars(["\u{301}Kim": makeImage(0)], shouldFinish: false)
        #expect(try exportAvatars(["\u{301}Kim": makeImage(1)], shouldFinish: false) == (1, []))
        #expect(try exportAvatars(["\u{301}Kim": makeImage(2, .jpeg)]) == (1, []))
        #expect(try listAvatarFiles() == ["\u{301}Kim.jpg"])
    }

    @Test func gifIsConvertedToPNGOnlyWithDisplayNames() throws {
        let gif = makeImage(0, .gif)
        try directory.write(gif, to: "Kim.gif")
        try exportAvatars(["Kim": gif])
        try exportAvatars(["Kim": gif], usesDisplayNames: false)
        #expect(try listAvatarFiles() == ["Kim.png", "u0.gif"])
        #expect(try Bitmap(decoding: directory.readBytes(of: "Kim.png")) == Bitmap(decoding: gif))
        #expect(try exportAvatars(["Kim": gif]) == (0, []))
    }
}
