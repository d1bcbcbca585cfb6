import Posix
import Testing

@Suite struct CapturedProcessTests {
    /// With `oflag=nonblock`, `dd` exits with status 1 where it would otherwise block on a full pipe. Unbounded storage
    /// would give status 0, and a pipe without a reader would raise `SIGPIPE`.
    @Test func orphanedWriterIsLimitedToThePipeCapacity() throws {
        let command = ["dd", "if=/dev/zero", "bs=4096", "count=2048", "oflag=nonblock"]
        let orphan = try CapturedProcess(command, environment: [:]).process
        #expect(orphan.waitUntilExit() == 1)
    }
}
