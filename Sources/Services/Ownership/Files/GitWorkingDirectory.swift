import Glibc
import Posix

/// Runs read-only git commands in one directory of a repository.
struct GitWorkingDirectory {
    private struct CommandResult {
        var status: Int32 = 0
        var standardOutput: [UInt8] = []
        var standardError: [UInt8] = []
    }

    var executable: String = "git"
    private let path: String
    private let repositoryPath: String
    private let environment: [String: String]

    /// Returns nil if neither `path` nor any ancestor contains `.git`. `path` must be a canonical absolute path.
    init?(path: String, environment: [String: String]) {
        var ancestorPath = path
        while FileStatus(path: ancestorPath + "/.git") == nil {
            guard ancestorPath.hasPrefix("/"), ancestorPath != "/" else { return nil }
            ancestorPath = File.parentDirectory(of: ancestorPath)
        }
        self.path = path
        repositoryPath = ancestorPath
        // `makeError(from:)` matches git's English messages, so translation is disabled.
        self.environment = environment.merging(["LC_ALL": "C"]) { _, override in override }
    }

    /// Returns the tracked files and the untracked files that are not ignored, relative to the directory.
    func listFiles(where isIncluded: (String) -> Bool) throws -> [String] {
        let result = try runGit(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
        guard result.status == 0 else { throw makeError(from: result) }
        let paths = result.standardOutput.split(separator: 0).lazy.map { String(decoding: $0, as: UTF8.self) }
        return paths.filter(isIncluded)
    }

    /// Returns whether an ignore rule matches the directory itself and the directory contains no tracked file.
    func isIgnored() throws -> Bool {
        // `git check-ignore` would match the root of the working tree against the pattern `*`, so the root is treated
        // as not ignored.
        guard path != repositoryPath else { return false }
        let result = try runGit(["check-ignore", "--quiet", "."])
        guard result.status == 0 || result.status == 1 else { throw makeError(from: result) }
        return result.status == 0
    }

    private func runGit(_ arguments: [String]) throws -> CommandResult {
        let (process, outputReader, errorReader) = try launchGit(arguments)
        var result = CommandResult()
        // Both pipes are drained together, because git blocks as soon as either is full.
        var openReaders = [outputReader, errorReader]
        while !openReaders.isEmpty {
            for reader in File.poll(openReaders, timeout: nil) {
                let chunk = try reader.readAvailableBytes()
                if chunk.isEmpty {
                    openReaders.removeAll { $0 === reader }
                } else if reader === outputReader {
                    result.standardOutput += chunk
                } else {
                    result.standardError += chunk
                }
            }
        }
        result.status = process.waitUntilExit()
        return result
    }

    /// Starts git with `arguments`. The write ends of the pipes close on return, so the readers reach end of file when
    /// git exits.
    private func launchGit(_ arguments: [String]) throws -> (Subprocess, outputReader: File, errorReader: File) {
        // The repository's configuration could set `core.fsmonitor` to an arbitrary program, which git would run, so
        // the setting is overridden.
        let command = [executable, "-C", path, "-c", "core.fsmonitor=false"] + arguments
        do {
            let (outputReader, outputWriter) = try File.makePipe(named: "git")
            let (errorReader, errorWriter) = try File.makePipe(named: "git")
            let process = try Subprocess(
                command, environment: environment, standardOutput: outputWriter, standardError: errorWriter)
            return (process, outputReader, errorReader)
        } catch let error as SystemError {
            let reason: GitError.Reason = error.code == ENOENT ? .notInstalled : .launchFailed(error)
            throw GitError(repositoryPath: repositoryPath, reason: reason)
        }
    }

    private func makeError(from result: CommandResult) -> GitError {
        let message = String(decoding: result.standardError, as: UTF8.self)
        // Older versions of git report "unsafe repository".
        if message.contains("dubious ownership") || message.contains("unsafe repository") {
            return GitError(repositoryPath: repositoryPath, reason: .dubiousOwnership)
        }
        return GitError(
            repositoryPath: repositoryPath, reason: .nonZeroExit(status: result.status, standardError: message))
    }
}
