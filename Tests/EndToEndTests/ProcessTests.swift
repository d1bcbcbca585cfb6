import FakeGitHub
import Glibc
import Posix
import SQLite
import Synchronization
import TestSupport
import Testing

@Suite(.serialized) struct ProcessTests {
    private func expectCacheMatchesServer(_ fixture: CLIFixture) throws {
        let serverState = fixture.github.serverState
        let expectedLines = serverState.listMemberIDs(of: .followers()).sorted().compactMap(
            serverState.findAccount(id:)
        ).map {
            "\($0.id) \($0.login) \($0.followerCount)"
        }
        #expect(
            try fixture.run("ghcache query in:followers:mona --sort id --format '{id} {login} {followers}'").lines
                == expectedLines)
        try expectIntegrity(fixture)
    }

    private func expectIntegrity(_ fixture: CLIFixture) throws {
        let connection = try Connection(path: fixture.cachePath, isReadOnly: true)
        #expect(try connection.fetchFirst("PRAGMA integrity_check") { try $0.text("integrity_check") } == "ok")
    }

    @Test func sigkillDuringAWriteTransactionNeitherLosesNorDuplicatesChanges() throws {
        let fixture = try CLIFixture {
            $0.followerCount = 400
            $0.isRateLimitDisabled = true
        }
        var random = SeededGenerator(seed: 1)
        var expectedChanges: [String] = []
        try fixture.run("ghcache sync followers:mona --no-avatars")
        fixture.github.updateOptions { $0.latency = .milliseconds(25) }
        var originalFollowerIDs = fixture.github.serverState.listMemberIDs(of: .followers())
        try repeatUntilKilled(killCount: scaleIterationCount(8)) { attemptIndex in
            let departedID = originalFollowerIDs.remove(at: random.nextInteger(in: 1...99))
            let joinedID = fixture.github.updateState { $0.createAccount("follower\(attemptIndex)") }
            expectedChanges += ["left\t\(departedID)", "joined\t\(joinedID)"]
            fixture.github.updateState { serverState in
                serverState.removeMember(departedID, from: .followers())
                serverState.addMember(joinedID, to: .followers())
            }
            let minRequestCount = random.nextInteger(in: 1...7)
            let requestCount = Atomic(0)
            fixture.github.setInterceptor { request in
                if request.kind != .avatar { requestCount.add(1, ordering: .relaxed) }
                return .serve
            }
            let process = try fixture.spawn(
                [CLIFixture.executablePath, "sync", "--api", random.pickElement(from: ["auto", "rest"])],
                environment: ["GHCACHE_TOKEN": "token\(attemptIndex)"])
            let wasKilled = try process.killWhen {
                requestCount.load(ordering: .relaxed) >= minRequestCount && fixture.isCacheWriteLocked
            }
            try expectIntegrity(fixture)
            return wasKilled
        }
        fixture.github.setInterceptor(nil)
        // The first sync resumes the interrupted pass, and the second runs a complete pass.
        try fixture.run("ghcache sync && ghcache sync")
        try expectCacheMatchesServer(fixture)
        #expect(try fixture.run("ghcache changes --fields kind,id").lines.sorted() == expectedChanges.sorted())
    }

    @Test func syncRecoversFromAFullDisk() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        #expect(
            try fixture.run("ulimit -f 300; ghcache sync followers:mona", expectedStatus: 1).standardError.contains(
                "Free some disk space"))
        try fixture.run("ghcache show mona && ghcache sync")
        try expectCacheMatchesServer(fixture)
    }

    @Test func daemonSyncAndEightReadersShareTheCache() throws {
        let fixture = try CLIFixture()
        let (log, writer) = try File.makePipe(named: "log")
        let daemon = try fixture.spawn(
            [CLIFixture.executablePath, "daemon", "followers:mona", "--interval", "1h"], errors: writer)
        defer { daemon.sendSignal(SIGKILL) }
        try log.read(until: "120 new")
        let departedID = try fixture.findMember(at: 0, of: .followers()).id
        fixture.github.updateState { $0.removeMember(departedID, from: .followers()) }
        daemon.sendSignal(SIGHUP)
        let readersCommand =
            "for r in {1..8}; do (for n in $(seq \(scaleIterationCount(3))); do ghcache query a --list || echo failed >&2; done) & done"
        let errors = try fixture.run("\(readersCommand); ghcache sync org:acme --quiet; status=$?; wait; exit $status")
            .standardError
        // A reader that overlaps the first sync of `org:acme` warns that the list or its profiles are incomplete.
        #expect(errors.split(separator: "\n").filter { !$0.hasPrefix("Warning: ") } == [])
        try log.read(until: "1 left")
        #expect(try fixture.run("ghcache status --json").standardOutput.contains(#""running":true"#))
        #expect(try fixture.run("ghcache daemon", expectedStatus: 1).standardError.contains("already running"))
        daemon.sendSignal(SIGTERM)
        #expect(daemon.waitUntilExit() == 0)
        try expectCacheMatchesServer(fixture)
    }

    @Test func daemonNotifiesSystemdAndStopsDuringAStalledRequest() throws {
        let fixture = try CLIFixture()
        fixture.github.setInterceptor { _ in .stall }
        let socket = File(
            descriptor: Glibc.socket(AF_UNIX, Int32(SOCK_DGRAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "socket")
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) {
            $0.copyBytes(from: fixture.home["notify"].utf8.prefix($0.count - 1))
        }
        let bindResult = withUnsafeBytes(of: address) {
            bind(socket.descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
        }
        try #require(bindResult == 0)
        let daemon = try fixture.spawn(
            [CLIFixture.executablePath, "daemon"],
            environment: ["NOTIFY_SOCKET": fixture.home["notify"], "WATCHDOG_USEC": "300000"])
        #expect(try socket.read(until: "WATCHDOG=1WATCHDOG=1").contains("READY=1STATUS="))
        daemon.sendSignal(SIGTERM)
        #expect(daemon.waitUntilExit() == 0)
    }

    @Test(arguments: [nil, SIGTERM, SIGSEGV])
    func browserReloadsAfterASyncAndRestoresTheTerminal(signal: Int32?) throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        let terminal = try PseudoTerminal()
        let browser = try fixture.spawn(
            [CLIFixture.executablePath, "browse", "--avatars", "none"], input: terminal.secondary,
            output: terminal.secondary)
        try terminal.primary.read(until: "@mona")
        fixture.github.updateState { $0.updateAccount(1) { $0.name = "ZZZZ" } }
        try fixture.run("ghcache sync")
        try terminal.primary.read(until: "ZZZZ")

        if let signal { browser.sendSignal(signal) } else { try terminal.primary.write("q") }
        try terminal.primary.read(until: "\u{1B}[?1049l")
        #expect(browser.waitUntilExit() == signal.map { 128 + $0 } ?? 0)
        var terminalAttributes = termios()
        #expect(tcgetattr(terminal.secondary.descriptor, &terminalAttributes) == 0)
        #expect(terminalAttributes.c_lflag & tcflag_t(ECHO) != 0)
    }
}
