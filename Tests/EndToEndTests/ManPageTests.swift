import Testing

@Suite struct ManPageTests {
    @Test func groffReportsNoWarnings() throws {
        #expect(
            try CLIFixture().run("ghcache __manual >ghcache.1 && groff -man -Tutf8 -ww -z ghcache.1").standardError
                == "")
    }

    @Test func renderedPageContainsCommandsOptionsAndExitStatuses() throws {
        let page = try CLIFixture().run("ghcache __manual | groff -man -Tascii -P-cbou").standardOutput
        for expectedText in ["GHCACHE(1)", "ghcache sync [", "--accept-departures", "'team:acme/*'", "EXIT STATUS"] {
            #expect(page.contains(expectedText))
        }
    }
}
