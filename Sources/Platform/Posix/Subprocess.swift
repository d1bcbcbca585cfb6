import Glibc

/// A child process.
package struct Subprocess: Sendable {
    /// `POSIX_SPAWN_SETSID`, which the Glibc module does not export.
    private static let newSessionFlag: Int32 = 0x80
    /// The status of a child whose real status is lost. It must not count as success.
    private static let unknownExitStatus: Int32 = 255

    package let processID: pid_t

    /// Spawns the program `arguments[0]`, which is looked up in `PATH`. A nil stream is connected to `/dev/null`.
    /// If `createsProcessGroup` is true, `killProcessGroup()` can kill the child and its descendants. `createsSession`
    /// has the same effect, and also detaches the child from the controlling terminal. `inheritedFiles` stay open in
    /// the child, under their current descriptors.
    package init(
        _ arguments: [String], environment: [String: String], standardInput: File? = nil,
        standardOutput: File? = nil, standardError: File? = nil, inheritedFiles: [File] = [],
        createsProcessGroup: Bool = false, createsSession: Bool = false
    ) throws {
        Self.stopIgnoringChildExits()
        var fileActions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&fileActions)
        defer { posix_spawn_file_actions_destroy(&fileActions) }
        let streams = [(STDIN_FILENO, standardInput), (STDOUT_FILENO, standardOutput), (STDERR_FILENO, standardError)]
        for (childDescriptor, file) in streams {
            if let file {
                posix_spawn_file_actions_adddup2(&fileActions, file.descriptor, childDescriptor)
            } else {
                posix_spawn_file_actions_addopen(&fileActions, childDescriptor, "/dev/null", O_RDWR, 0)
            }
        }
        // Duplicating a descriptor onto itself clears its close-on-exec flag.
        for file in inheritedFiles { posix_spawn_file_actions_adddup2(&fileActions, file.descriptor, file.descriptor) }

        // By default, the child would inherit this thread's signal mask and this process's ignored signals.
        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var emptyMask = sigset_t()
        posix_spawnattr_setsigmask(&attributes, &emptyMask)
        var allSignals = sigset_t()
        sigfillset(&allSignals)
        posix_spawnattr_setsigdefault(&attributes, &allSignals)
        let groupFlag = createsSession ? Self.newSessionFlag : createsProcessGroup ? POSIX_SPAWN_SETPGROUP : 0
        let flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | groupFlag
        posix_spawnattr_setflags(&attributes, Int16(flags))

        let argv = arguments.map { strdup($0) }
        let envp = environment.map { strdup("\($0)=\($1)") }
        defer { for cString in argv + envp { free(cString) } }
        var childID: pid_t = 0
        let program = arguments.first ?? ""
        let errorCode = posix_spawnp(&childID, program, &fileActions, &attributes, argv + [nil], envp + [nil])
        guard errorCode == 0 else { throw SystemError(program, code: errorCode) }
        processID = childID
    }

    package func sendSignal(_ signalNumber: Int32) { kill(processID, signalNumber) }

    /// Sends `SIGKILL` to the child's process group and waits for the child to exit.
    package func killProcessGroup() {
        kill(-processID, SIGKILL)
        waitUntilExit()
    }

    /// Returns the same status as `waitUntilExit()` without blocking, or nil if the child is still running.
    package func pollExitStatus() -> Int32? { reapChild(options: WNOHANG) }

    /// Waits for the child, and returns its exit status, or 128 plus the number of the signal that terminated it.
    @discardableResult
    package func waitUntilExit() -> Int32 { reapChild(options: 0) ?? Self.unknownExitStatus }

    /// While `SIGCHLD` is ignored, which a parent process can pass on, the kernel discards the exit status of children.
    /// No code in this process installs a handler for the signal.
    private static func stopIgnoringChildExits() { signal(SIGCHLD, SIG_DFL) }

    private func reapChild(options: Int32) -> Int32? {
        var waitStatus: Int32 = 0
        var reapedID: pid_t
        repeat { reapedID = waitpid(processID, &waitStatus, options) } while reapedID < 0 && errno == EINTR
        guard reapedID > 0 else { return reapedID == 0 ? nil : Self.unknownExitStatus }
        let signalNumber = waitStatus & 0x7F
        return signalNumber == 0 ? (waitStatus >> 8) & 0xFF : 128 + signalNumber
    }
}
