import FakeGitHub
import Glibc

func writeLine(_ line: String, to descriptor: Int32) {
    _ = write(descriptor, line + "\n", line.utf8.count + 1)
}

func exitWithError(_ message: String, status: Int32) -> Never {
    writeLine(message, to: STDERR_FILENO)
    exit(status)
}

/// Runs `command` and returns its exit status, or 128 plus the signal number if a signal terminated it.
func runCommand(_ command: [String]) -> Int32 {
    var childPID = pid_t()
    let errorCode = posix_spawnp(&childPID, command[0], nil, nil, command.map { strdup($0) } + [nil], environ)
    guard errorCode == 0 else {
        exitWithError("fake-github: Cannot run \(command[0]): \(String(cString: strerror(errorCode)))", status: 127)
    }
    // Ignore SIGINT: the child process also receives it, and may need the server while it shuts down.
    signal(SIGINT, SIG_IGN)
    var status: Int32 = 0
    while waitpid(childPID, &status, 0) < 0, errno == EINTR {}
    let fatalSignal = status & 0x7F
    return fatalSignal == 0 ? status >> 8 & 0xFF : 128 + fatalSignal
}

guard let arguments = Arguments(Array(CommandLine.arguments.dropFirst())) else {
    exitWithError(Arguments.usage, status: 2)
}
do {
    let github = try FakeGitHub { $0 = arguments.options }
    if arguments.epoch == 1 { github.updateState { $0.applyDemoChanges() } }
    if arguments.hasDistinctNames { github.updateState { $0.assignDistinctNames(to: .followers()) } }
    github.installControlEndpoints(arguments)
    if arguments.command.isEmpty {
        writeLine(github.url, to: STDOUT_FILENO)
        while true { pause() }
    }
    setenv("GHCACHE_API_URL", github.url, 1)
    let status = runCommand(arguments.command)
    github.stop()
    exit(status)
} catch {
    exitWithError("fake-github: \(error)", status: 1)
}
