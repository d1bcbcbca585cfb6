import FakeGitHub
import Testing

struct ExportCommandTests {
    @Test func pageDisclosesOnlySourcesInItsQuery() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync org:acme 'team:acme/*' followers:mona --no-avatars")
        for terms in ["", "in:org:acme", "in:team:acme/core --group-by location", "--group-by letter"] {
            let page = try fixture.run("ghcache export html \(terms) -o -").standardOutput
            for privateText in ["acme/security", "followers:mona", "Recently changed"] {
                #expect(!page.contains(privateText), "\(terms): \(privateText)")
            }
            #expect(page.contains(">Owner<") == (terms == "in:org:acme"), "\(terms)")
        }
    }

    @Test func pageGroupedByTeamAppliesOptionsAndWarnsAboutSecretTeams() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync org:acme 'team:acme/*' followers:mona --no-avatars")
        let result = try fixture.run(
            "ghcache export html in:org:acme --group-by team --include-secret-teams --cards --title ' A&B' -o -")
        #expect(result.standardOutput.contains("<h1><bdi>A&amp;B<"))
        #expect(result.standardOutput.contains("<body data-layout=\"cards\""))
        #expect(!result.standardOutput.contains("followers:mona"))
        #expect(result.standardError.contains("1 secret team: acme/security"))
    }

    @Test func defaultSortDependsOnTheSourceKind() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync org:acme contributors:acme/widget --no-avatars")
        for (terms, sort) in [
            ("in:org:acme", "name"), ("in:contributors:acme/widget", "contributions"), ("--limit 5", "name"),
        ] {
            let cards = try fixture.run(
                "ghcache export html \(terms) -o - | grep -o 'card\" id=\"@[^\"]*' | cut -d@ -f2")
            let expected = try fixture.run("ghcache query \(terms) --sort \(sort) --format '{login}'")
            #expect(cards.lines.count >= 5)
            #expect(cards.lines == expected.lines, "\(terms)")
        }
    }

    @Test func wallOmitsBotsUnlessTheQuerySelectsThem() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync contributors:acme/widget --no-avatars")
        func exportWallLogins(_ terms: String) throws -> [String] {
            try fixture.run("ghcache export wall \(terms) -o wall.MD && grep -o 'alt=\"@[^\"]*' wall.MD | cut -d@ -f2")
                .lines
        }
        let allLogins = try fixture.run("ghcache query in:contributors:acme/widget --format '{login}'").lines
        let botLogins = try fixture.run("ghcache query in:contributors:acme/widget type:bot --format '{login}'").lines
        try #require(!botLogins.isEmpty)
        #expect(try exportWallLogins("type:bot") == botLogins)
        #expect(try exportWallLogins("type:user OR type:bot") == allLogins)
        #expect(try exportWallLogins("--limit 7") == Array(allLogins.filter { !botLogins.contains($0) }.prefix(7)))
        #expect(
            try fixture.run("ghcache export wall '\(botLogins[0])' -o -", expectedStatus: 1).standardError.contains(
                "Add type:bot"))
    }

    @Test func exportAtATimestampIncludesFormerMembers() throws {
        let fixture = try CLIFixture()
        let departedMember = try fixture.findMember(at: 3, of: .team("core"))
        try fixture.run("ghcache sync team:acme/core && date -u +%FT%TZ -d '1 second' >timestamp")
        fixture.github.updateState { $0.offboardAccount(departedMember.id) }
        // `--at` has a resolution of one second, so the departure must be recorded in a later second.
        try fixture.run("until [[ $(date -u +%FT%TZ) > $(<timestamp) ]]; do sleep .1; done; ghcache sync")
        for exportArguments in ["html -o -", "wall -o -", "avatars -o avatars && ls avatars"] {
            for (flag, isIncluded) in [("", false), ("--at $(<timestamp)", true)] {
                let output = try fixture.run("ghcache export \(exportArguments.replacing("-o", with: flag + " -o"))")
                    .standardOutput
                #expect(output.contains(departedMember.login) == isIncluded, "\(exportArguments) \(flag)")
            }
        }
    }

    @Test func invalidExportsReportTheCauseAndWriteNoFiles() throws {
        let fixture = try CLIFixture()
        try fixture.run(
            "ghcache sync mona && mkdir avatars && for e in png jpg gif; do echo existing >avatars/mona.$e; done")
        for (arguments, status, expectedText) in [
            ("wall -o wall.PNG", 2, "unsupported file type .png"), ("html -o people.pdf", 2, "FILE.html"),
            ("wall --title x -o -", 2, "only to 'export html'"),
            ("html --grid --list -o -", 2, "cannot be used together"),
            ("avatars -o -", 2, "Pass a directory"), ("avatars -o avatars", 3, "ghcache did not create: mona."),
        ] as [(String, Int32, String)] {
            #expect(
                try fixture.run("ghcache export " + arguments, expectedStatus: status).standardError.contains(
                    expectedText), "\(arguments)")
        }
        #expect(
            try fixture.run("cat avatars/*; ls | grep -v cache.db").lines == [
                "existing", "existing", "existing", "avatars",
            ])
    }
}
