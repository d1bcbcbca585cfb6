import Glibc
import Posix
import Testing

extension Subprocess {
    private static let samplingIntervalMicroseconds: UInt32 = 200
    private static let samplingTimeout: Duration = .seconds(120)

    /// Repeatedly stops the process with SIGSTOP, and sends SIGKILL the first time that `condition` is true.
    /// The process does not run between the evaluation and the kill, so it dies in the state that `condition` observed.
    /// Returns false if the process exited first, which it must do with status 0. The caller should then retry.
    func killWhen(_ condition: () throws -> Bool) throws -> Bool {
        let deadline = ContinuousClock.now + Self.samplingTimeout
        while true {
            sendSignal(SIGSTOP)
            var waitStatus: Int32 = 0
            while waitpid(processID, &waitStatus, WUNTRACED) < 0 { try #require(errno == EINTR) }
            let isStopped = waitStatus & 0xFF == 0x7F
            guard isStopped else {
                #expect(waitStatus == 0)
                return false
            }
            let result = Result(catching: condition)
            let isTimedOut = ContinuousClock.now > deadline
            if case .success(false) = result, !isTimedOut {
                sendSignal(SIGCONT)
                usleep(Self.samplingIntervalMicroseconds)
                continue
            }
            sendSignal(SIGKILL)
            #expect(waitUntilExit() == 128 + SIGKILL)
            try #require(!isTimedOut)
            return try result.get()
        }
    }
}

/// Calls `attempt` until it has returned true `killCount` times, and fails if that takes too many attempts.
func repeatUntilKilled(killCount: Int, _ attempt: (_ attemptIndex: Int) throws -> Bool) throws {
    let maxAttemptCount = 12 * killCount
    var remainingKillCount = killCount
    for attemptIndex in 0..<maxAttemptCount where remainingKillCount > 0 {
        if try attempt(attemptIndex) { remainingKillCount -= 1 }
    }
    #expect(remainingKillCount == 0, "The process exited before the kill in too many of \(maxAttemptCount) attempts.")
}
