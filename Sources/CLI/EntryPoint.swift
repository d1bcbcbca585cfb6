import Arguments
import FoundationEssentials
import Glibc
import Posix

/// Runs the command in the process's arguments, prints any error, and returns the exit status.
package func runProgram() -> Int32 {
    // Exceeding RLIMIT_FSIZE must fail the write, as a full disk does, instead of terminating the process.
    signal(SIGXFSZ, SIG_IGN)
    reserveStandardDescriptors()
    do {
        guard !CommandLine.arguments.isEmpty else {
            throw Diagnostic("Cannot read the command-line arguments.", "Mount /proc.")
        }
        let arguments = Array(CommandLine.arguments.dropFirst())
        return try Program.ghcache.run(arguments, environment: ProcessInfo.processInfo.environment)
    } catch let error as SystemError where error.code == EPIPE {
        return ExitStatus.success
    } catch {
        let diagnostic = Diagnostic(for: error)
        diagnostic.print()
        return diagnostic.exitStatus
    }
}

/// Opens /dev/null on each closed standard descriptor, so that no file opened later receives its number.
/// The access mode is the opposite of the stream's, so I/O on it still fails.
private func reserveStandardDescriptors() {
    for descriptor in STDIN_FILENO...STDERR_FILENO where fcntl(descriptor, F_GETFD) < 0 {
        _ = open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY)
    }
}
