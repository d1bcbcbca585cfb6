import Glibc
import Posix
import TestSupport
import Testing

private func runProgram(_ arguments: [String], environment: [String: String] = [:]) throws -> String {
    let run = try CapturedProcess(arguments, environment: environment)
    try #require(run.process.waitUntilExit() == 0)
    try run.readAvailableOutput()
    return run.standardOutput
}

@Suite struct SubprocessTests {
    @Test func argumentsArePassedWithoutShellExpansion() throws {
        let arguments = ["a b", "$HOME", "*", "'\"", "", "Zoë\n"]
        #expect(try runProgram(["printf", "[%s]"] + arguments) == arguments.map { "[\($0)]" }.joined())
    }

    @Test func childReceivesOnlyTheSpecifiedEnvironment() throws {
        #expect(try runProgram(["env"], environment: ["ONLY": "this"]) == "ONLY=this\n")
    }

    @Test func childInheritsNoFileDescriptors() throws {
        let directory = try TemporaryDirectory()
        let file = try File(path: directory["private"], flags: O_WRONLY | O_CREAT)
        let listing = try withExtendedLifetime(file) { try runProgram(["ls", "-l", "/proc/self/fd"]) }
        #expect(listing.contains("/dev/null"))
        #expect(!listing.contains(directory.path))
    }

    @Test(arguments: [("exit 0", Int32(0)), ("exit 3", 3), ("kill -KILL $$", 128 + SIGKILL)])
    func exitStatusFollowsTheShellConvention(script: String, expectedStatus: Int32) throws {
        #expect(try Subprocess(["sh", "-c", script], environment: [:]).waitUntilExit() == expectedStatus)
    }

    @Test func errorForAMissingProgramContainsItsPath() {
        #expect(throws: SystemError("/no/such/program", code: ENOENT)) {
            try Subprocess(["/no/such/program"], environment: [:])
        }
    }
}

@Test func raisedSignalIsReadFromTheSignalPipe() throws {
    let signalPipe = try SignalPipe([SIGUSR2])
    // Test threads block signals, so this thread unblocks them and raises the signal itself. Delivery to another thread
    // could interrupt a system call in another test.
    var emptyMask = sigset_t()
    var savedMask = sigset_t()
    pthread_sigmask(SIG_SETMASK, &emptyMask, &savedMask)
    raise(SIGUSR2)
    pthread_sigmask(SIG_SETMASK, &savedMask, nil)
    try #require(signalPipe.file.waitUntilReadable(timeout: .zero))
    #expect(signalPipe.readSignals() == [SIGUSR2])
}
