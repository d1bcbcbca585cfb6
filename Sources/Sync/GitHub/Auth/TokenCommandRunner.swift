import Concurrency
import Model
import Posix
import Text

/// A program that prints a token on its standard output.
struct TokenCommand {
    var origin: String
    var arguments: [String]
    var environment: [String: String]
    /// Whether the program may be killed after a timeout. Killing gh while it refreshes a token loses the login.
    var isKillable: Bool
}

/// Runs a token command without blocking the sync actor. Cancellation never kills the command, because it may wrap gh.
@SyncActor final class TokenCommandRunner {
    /// The variables that would let the command notify systemd as the service.
    private static let systemdVariables = ["NOTIFY_SOCKET", "WATCHDOG_PID", "WATCHDOG_USEC"]

    private let timeout: Duration
    private var redactor: TokenRedactor
    /// The process of an earlier call that timed out or was cancelled, and was not killed.
    private var unfinishedRun: CapturedProcess?

    /// `secrets` are removed from the command's standard error, as are the tokens that it prints.
    nonisolated init(timeout: Duration, secrets: [String]) {
        self.timeout = timeout
        redactor = TokenRedactor(secrets: secrets)
    }

    /// - Throws: `StopReason.tokenCommandFailed`.
    func fetchCredential(from command: TokenCommand) async throws -> Credential {
        let run = try startOrResume(command)
        unfinishedRun = run
        let exitStatus = try await waitForExit(of: run)
        if exitStatus == nil && command.isKillable { run.process.killProcessGroup() }
        if exitStatus != nil || command.isKillable { unfinishedRun = nil }

        let credential = Credential(run.standardOutput, origin: command.origin, isRenewable: true)
        if exitStatus == 0, !run.hasExceededOutputLimit, let credential, credential.isWellFormed {
            redactor.addSecret(credential.token)
            return credential
        }
        let cause: TokenCommandFailure.Cause =
            switch exitStatus {
            case 0: .invalidOutput
            case let status?: .exited(status: status)
            case nil: run.hasExceededOutputLimit ? .invalidOutput : .timedOut
            }
        let errorLines = redactor.makeLines(of: run.standardError, standardOutput: run.standardOutput)
        throw StopReason.tokenCommandFailed(
            TokenCommandFailure(origin: command.origin, cause: cause, errorLines: errorLines))
    }

    /// Returns `unfinishedRun` if it is still running, so that a command that hangs never has several processes.
    private func startOrResume(_ command: TokenCommand) throws -> CapturedProcess {
        if let unfinishedRun, unfinishedRun.process.pollExitStatus() == nil { return unfinishedRun }
        unfinishedRun = nil
        do {
            return try CapturedProcess(
                command.arguments, environment: command.environment.filter { !Self.systemdVariables.contains($0.key) })
        } catch let error as SystemError {
            throw StopReason.tokenCommandFailed(
                TokenCommandFailure(origin: command.origin, cause: .launchFailed(reason: error.reason)))
        }
    }

    /// Returns the exit status, or nil if `timeout` expires or the output exceeds its limit first.
    private func waitForExit(of run: CapturedProcess) async throws -> Int32? {
        let deadline = SuspendingClock.now + timeout
        while true {
            // The status is polled first, so that the output of a process that has exited is complete.
            let exitStatus = run.process.pollExitStatus()
            try run.readAvailableOutput()
            if let exitStatus { return exitStatus }
            guard .now < deadline, !run.hasExceededOutputLimit else { return nil }
            try await SerialTaskExecutor.sleep(for: .milliseconds(5))
        }
    }
}
