import Glibc
import Posix
import TestSupport
import Testing

@Suite struct ReplacingTests {
    private let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    @Test func temporaryFileHasNoDirectoryEntryWhileItIsWritten() throws {
        for (text, namesDuringWrite) in [("one", []), ("two", ["file"])] {
            try File.replaceAtomically(directory["file"]) {
                try $0.write(text)
                #expect(try directory.listFileNames() == namesDuringWrite)
            }
            #expect(try directory.listFileNames() == ["file"])
            #expect(try directory.readText(of: "file") == text)
        }
    }

    @Test func failedWriteKeepsTheOldFileAndLeavesNoTemporaryFile() throws {
        try directory.write("old".utf8, to: "file")
        #expect(throws: SystemError("disk", code: ENOSPC)) {
            try File.replaceAtomically(directory["file"]) {
                try $0.write("partial")
                throw SystemError("disk", code: ENOSPC)
            }
        }
        #expect(try directory.listFileNames() == ["file"])
        #expect(try directory.readText(of: "file") == "old")
    }

    @Test(arguments: [0o600, 0o755, 0o666, 0o444] as [mode_t])
    func fileModeIsPreserved(mode: mode_t) throws {
        try directory.write("old".utf8, to: "file")
        chmod(directory["file"], mode)
        try File.replaceAtomically(directory["file"]) { try $0.write("new") }
        #expect(FileStatus(path: directory["file"])?.permissions == mode)
    }

    @Test func replacingThroughASymbolicLinkPreservesTheLinkAndTheTargetMode() throws {
        try directory.write("old".utf8, to: "file")
        try #require(chmod(directory["file"], 0o640) == 0)
        try #require(symlink("file", directory["link"]) == 0)
        try File.replaceAtomically(directory["link"]) { try $0.write("new") }
        #expect(try directory.readText(of: "file") == "new")
        #expect(FileStatus(path: directory["file"])?.permissions == 0o640)
        #expect(FileStatus(path: directory["link"])?.isSameFile(as: FileStatus(path: directory["file"])) == true)
    }

    @Test func danglingSymbolicLinkChainIsFollowed() throws {
        symlink("second", directory["first"])
        symlink(directory["file"], directory["second"])
        for text in ["one", "two"] {
            try File.replaceAtomically(directory["first"]) { try $0.write(text) }
            #expect(try directory.readText(of: "file") == text)
        }
    }

    @Test func namedPipeIsWrittenToInsteadOfReplaced() throws {
        try #require(mkfifo(directory["pipe"], 0o600) == 0)
        let reader = try File(path: directory["pipe"], flags: O_RDONLY | O_NONBLOCK)
        try File.replaceAtomically(directory["pipe"]) { try $0.write("new") }
        #expect(try reader.readAvailableBytes() == Array("new".utf8))
        #expect(FileStatus(path: directory["pipe"])?.isRegularFile == false)
    }

    @Test(arguments: [("loop", ELOOP), ("missing/file", ENOENT), ("", EISDIR)])
    func errorContainsTheRequestedPath(name: String, expectedCode: Int32) {
        symlink("loop", directory["loop"])
        let path = directory[name]
        #expect(throws: SystemError(path, code: expectedCode)) { try File.replaceAtomically(path) { _ in } }
    }
}
