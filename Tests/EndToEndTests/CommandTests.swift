import FakeGitHub
import Posix
import TestSupport
import Testing
import Text

@Suite(.serialized) struct CommandTests {
    @Test func anonymousFirstSyncIsQueryableOffline() throws {
        let fixture = try CLIFixture()
        #expect(try fixture.run("ghcache query --grid", expectedStatus: 1).standardError.contains("ghcache sync"))
        #expect(
            try fixture.run("GHCACHE_TOKEN= ghcache sync").standardError.contains(
                "Profiles: 50 new, 0 changed, 0 unchanged."))
        fixture.github.stop()
        let grid = try fixture.run("COLUMNS=100 COLORTERM=truecolor ghcache query --grid --color always").standardOutput
        for expectedText in ["Most followed", "users:50", "24 of 50", "38;2;"] { #expect(grid.contains(expectedText)) }
        #expect(try fixture.run("ghcache query").lines.count == 50)
        #expect(try fixture.run("ghcache export html -o -").standardOutput.contains(">50 people<"))
        #expect(
            try fixture.run("GHCACHE_TOKEN= ghcache sync", expectedStatus: 1).standardError.contains(
                "Cannot connect to 127.0.0.1"))
    }

    @Test func errorsNameTheCauseAndTheNextStep() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        for (command, status, expectedText) in [
            ("qeury", 2, "Did you mean 'query'?"), ("query --sort folowers", 2, "Did you mean 'followers'?"),
            ("query --grid --csv", 2, "cannot be used together"), ("query in:org:acme", 2, "ghcache sync org:acme"),
            ("show nobody", 1, "ghcache sync nobody"),
            ("sync org:nobody", 3, "Not found on GitHub"), ("browse", 2, "no terminal is available"),
            ("export wall", 2, "-o PATH"),
            ("export wall -o missing/wall.svg", 1, "missing/wall.svg: No such file"),
            ("changes --since someday", 2, "a duration (7d)"), ("query -json", 2, "'--json' for the option"),
            ("export html -o cache.db", 2, "it is the cache file"),
            ("avatar mona -o ./cache.db", 2, "it is the cache file"),
            ("sync https://elsewhere.example/mona", 2, "GH_HOST=elsewhere.example"),
        ] as [(String, Int32, String)] {
            #expect(
                try fixture.run("ghcache " + command, expectedStatus: status).standardError.contains(expectedText),
                "\(command)")
        }
    }

    @Test func rejectedTokenIsReportedButNeverPrintedOrStored() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        let standardError = try fixture.run("GHCACHE_TOKEN=bad-token ghcache sync --verbose", expectedStatus: 4)
            .standardError
        #expect(standardError.contains("GHCACHE_TOKEN"))
        #expect(!standardError.contains("bad-token"))
        #expect(try fixture.run("ghcache status --json").standardOutput.contains("rejected the token"))
        try fixture.run("grep -q -e secret-token -e bad-token cache.db*", expectedStatus: 1)
    }

    @Test func exportToDevStdoutDoesNotTruncateARedirectedFile() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        #expect(
            try fixture.run("echo kept >log; ghcache export wall -o /dev/stdout >>log; head -1 log").lines == ["kept"])
    }

    @Test func commandsReflectARenameAndADeparture() throws {
        let fixture = try CLIFixture()
        let renamedMember = try fixture.findMember(at: 1, of: .team("core"))
        let departedMember = try fixture.findMember(at: 2, of: .team("core"))
        try fixture.run("ghcache sync team:acme/core")
        #expect(try fixture.run("ghcache changes").standardOutput.contains("History recorded since"))
        fixture.github.updateState { serverState in
            serverState.renameAccount(renamedMember.id, to: "new-name")
            serverState.removeMember(departedMember.id, from: .team("core"))
        }
        try fixture.run("ghcache sync")
        #expect(
            try fixture.run("ghcache changes team:acme/core --since 1h --kind left,gone --fields kind,login").lines == [
                "left\t" + departedMember.login
            ])
        #expect(
            try fixture.run("ghcache show @\(renamedMember.login.uppercased())").standardOutput.contains("@new-name"))

        try fixture.home.write(
            "* @MONA\r\n/a @\(renamedMember.login) @acme/core\r\n/b @\(departedMember.login)\r\n".utf8, to: "CODEOWNERS"
        )
        #expect(
            try fixture.run("ghcache check CODEOWNERS --in team:acme/core", expectedStatus: 1).lines == [
                "CODEOWNERS:2: @\(renamedMember.login) was renamed to @new-name",
                "CODEOWNERS:3: @\(departedMember.login) is not in team:acme/core",
            ])
        #expect(
            try fixture.run("ghcache check CODEOWNERS", expectedStatus: 1).standardError.contains(
                "not refreshed: @" + departedMember.login))
        #expect(
            try fixture.run("ghcache query \(departedMember.login) --list").standardOutput.contains(
                "no longer in any source"))
        try fixture.run(
            "ghcache export avatars -o avatars && ghcache avatar mona | cmp - avatars/mona.* && ghcache export html -o page.html"
        )
        #expect(try fixture.run("ghcache export wall -o - | grep -o '<image' | wc -l").lines == ["7"])
        try fixture.run(
            "ghcache forget mona && ! grep -q 'Mona Lisa' cache.db* && ghcache untrack team:acme/core --yes")
        #expect(
            try fixture.run("ghcache status --json").standardOutput.contains(#""accounts":0,"avatars":0,"pending":0"#))
    }

    @Test func controlCharactersInProfilesAreNeverPrinted() throws {
        let fixture = try CLIFixture { $0.followerCount = 600 }
        try fixture.run("ghcache sync team:acme/odd followers:mona --no-avatars")
        let flags = "--list --grid --carousel --cards --json --csv --tsv '--format={name}{bio}{company}'"
        let output = try fixture.run(
            "for flag in \(flags); do ghcache query in:team:acme/odd $flag || exit; done; ghcache show escapes"
        ).standardOutput
        #expect(output.contains("北京"))
        #expect(!output.unicodeScalars.contains { $0.isControl && $0 != "\n" && $0 != "\t" })
    }

    @Test func closedOutputPipePrintsNoError() throws {
        let fixture = try CLIFixture { $0.followerCount = 600 }
        try fixture.run("ghcache sync followers:mona --no-avatars")
        #expect(
            try fixture.run("ghcache query --jsonl | head -1; trap '' PIPE; ghcache query --jsonl | head -1")
                .standardError == ""
        )
    }

}
