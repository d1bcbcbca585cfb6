import Posix
import TestSupport
import Testing

@testable import Ownership

private let defaultEnvironment: [String: String] = ["PATH": "/usr/bin:/bin"]

/// Creates a temporary directory with a file for each entry of `contentsByPath`.
private func makeDirectory(_ contentsByPath: [String: String]) throws -> TemporaryDirectory {
    let directory = try TemporaryDirectory()
    for (path, contents) in contentsByPath {
        try File.createDirectory(File.parentDirectory(of: directory[path]))
        try directory.write(contents.utf8, to: path)
    }
    return directory
}

private func makeRepository(_ contentsByPath: [String: String]) throws -> TemporaryDirectory {
    let directory = try makeDirectory(contentsByPath)
    try runGit(["init", "-q"], in: directory.path)
    return directory
}

private func runGit(_ arguments: [String], in path: String) throws {
    try #require(Subprocess(["git", "-C", path] + arguments, environment: defaultEnvironment).waitUntilExit() == 0)
}

/// Returns the relative path and the mention summary of each document that is loaded for `relativePaths`.
private func loadSummaries(
    in directory: TemporaryDirectory, _ relativePaths: String..., environment: [String: String] = defaultEnvironment
) throws -> [String] {
    try DocumentSet(paths: relativePaths.map { directory[$0] }, environment: environment).documents.map {
        $0.path.dropFirst(directory.path.count + 1) + " " + $0.mentionSummary
    }
}

@Test func directoryYieldsOwnershipFilesWithNearestAliases() throws {
    let directory = try makeDirectory([
        "OWNERS_ALIASES": "aliases: {Top: [a]}", "a/OWNERS": "approvers: [top, near]", "README.md": "@no",
        "b/OWNERS_ALIASES": "aliases: {near: []}", "b/c/OWNERS": "approvers: [top, near]", "maintainers.py": "@no",
    ])
    let expectedSummaries = ["OWNERS_ALIASES 1:a", "a/OWNERS 1:near", "b/OWNERS_ALIASES ", "b/c/OWNERS 1:top"]
    #expect(try loadSummaries(in: directory, "", "a/OWNERS") == expectedSummaries)
}

@Test func ignoredFileIsSkippedUnlessTracked() throws {
    let directory = try makeRepository([
        ".gitignore": "out/\n", "CODEOWNERS": "* @a", "out/OWNERS": "@b", "out/MAINTAINERS": "@c",
    ])
    try runGit(["add", "-f", "out/OWNERS"], in: directory.path)
    #expect(try loadSummaries(in: directory, "") == ["CODEOWNERS 1:a", "out/OWNERS 1:b"])
    #expect(try loadSummaries(in: directory, "out") == ["out/OWNERS 1:b"])
}

@Test(arguments: ["out/MAINTAINERS", "out"])
func ignoredPathIsReadWhenPassedExplicitly(path: String) throws {
    let directory = try makeRepository([".gitignore": "out/\n", "out/MAINTAINERS": "@c"])
    #expect(try loadSummaries(in: directory, path) == ["out/MAINTAINERS 1:c"])
}

@Test(arguments: [("*", ""), ("OWNERS", "a")])
func directoryWithOnlyIgnoredFilesYieldsNoDocuments(pattern: String, path: String) throws {
    let directory = try makeRepository([".gitignore": pattern, "a/OWNERS": "@a"])
    #expect(try loadSummaries(in: directory, path) == [])
}

@Test func gitignoreHasNoEffectOutsideRepository() throws {
    let directory = try makeDirectory([".gitignore": "out/\n", "out/OWNERS": "@a"])
    #expect(try loadSummaries(in: directory, "") == ["out/OWNERS 1:a"])
}

@Test func directoryWalkUsesGitInNestedRepository() throws {
    let directory = try makeDirectory(["a/.gitignore": "out/\n", "a/OWNERS": "@a", "a/out/OWNERS": "@b"])
    try runGit(["init", "-q"], in: directory["a"])
    #expect(try loadSummaries(in: directory, "") == ["a/OWNERS 1:a"])
}

@Test func nonZeroGitExitThrowsWithStatusAndMessage() throws {
    let directory = try makeRepository(["a/OWNERS": "@a"])
    try directory.write("corrupt".utf8, to: ".git/index")
    let error = try #require(throws: GitError.self) { try loadSummaries(in: directory, "a") }
    guard case .nonZeroExit(let status, let standardError) = error.reason else { throw error }
    #expect(status == 128)
    #expect(standardError.contains("index"))
    #expect(error.repositoryPath == OwnershipFileFinder.resolvePath(directory.path))
}

@Test func dubiousOwnershipThrows() throws {
    let directory = try makeRepository(["OWNERS": "@a"])
    let environment = ["GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_NOSYSTEM": "1"]
    let error = try #require(throws: GitError.self) { try loadSummaries(in: directory, "", environment: environment) }
    #expect(error.reason == .dubiousOwnership)
}

@Test func missingGitExecutableThrows() throws {
    let directory = try makeRepository(["OWNERS": "@a"])
    var git = try #require(GitWorkingDirectory(path: directory.path, environment: defaultEnvironment))
    git.executable = directory["missing-git"]
    #expect(throws: GitError(repositoryPath: directory.path, reason: .notInstalled)) {
        try git.listFiles { _ in true }
    }
}
