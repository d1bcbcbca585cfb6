import FakeGitHub
import Testing
import Text

/// Provokes errors, extracts what their messages suggest, and requires each suggestion to succeed.
@Suite struct SuggestionTests {
    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    private func syncSources() throws {
        try fixture.run("ghcache sync org:acme 'team:acme/*' collaborators:acme/widget following:@me --no-avatars")
    }

    /// Runs each command that the error of `commandLine` suggests, in order.
    private func runSuggestedCommands(after commandLine: String, expectedStatus: Int32) throws {
        let message = try fixture.run(commandLine, expectedStatus: expectedStatus).standardError
        let commands = message.matches(of: #/'(ghcache [^']*)'|: (ghcache .*)/#).compactMap { $0.1 ?? $0.2 }
        #expect(!commands.isEmpty, "\(message)")
        for command in commands { try fixture.run(String(command)) }
    }

    /// Runs `command` once with each argument that the error for `invalidArgument` suggests in its place.
    private func runSuggestedArguments(for invalidArgument: String, of command: String) throws {
        let message = try fixture.run("ghcache \(command) \(invalidArgument.shellQuoted)", expectedStatus: 2)
            .standardError
        let nextSteps = message.drop { $0 != "\n" }
        let arguments = nextSteps.matches(of: #/'([^']+)'/#).map { String($0.1) }
        #expect(!arguments.isEmpty, "\(message)")
        for argument in arguments {
            // A suggestion that starts with two dashes is an option with its value.
            try fixture.run("ghcache \(command) \(argument.hasPrefix("--") ? argument : argument.shellQuoted)")
        }
    }

    @Test func suggestedCommandsSucceed() throws {
        try syncSources()
        let invalidCommands = [
            "show @acme/core", "show team:acme/core", "show team:core", "show acme/widget", "show acme/core --json",
            "show org:acme", "show following:@me", "show shoe:42", "show 'Mona Lisa'", "show -- '-x y'",
            "avatar @acme/core", "forget org:acme", "query 'team:acme/zz*'", "query --no-such-option",
            "show stargazers:acme/widget", "show acme/docs", "query followers:@me", "query outside:acme",
            "changes contributors:acme/widget", "untrack acme/nothing",
        ]
        for command in invalidCommands { try runSuggestedCommands(after: "ghcache " + command, expectedStatus: 2) }
    }

    @Test func commandsSuggestedForTheFollowersOfACachedLoginSucceed() throws {
        try syncSources()
        try runSuggestedCommands(after: "ghcache query followers:mona", expectedStatus: 2)
    }

    @Test func suggestedTermsSucceed() throws {
        try syncSources()
        let invalidTerms = [
            "team:core", "-in:team:core", "team:acme", "in:acme/widget", "collaborators:widget", "following:@me",
            "folowing:@me", "taem:acme/core", "-langauge:go", "rol:nobody", "sort:name", "sort:stars", "is:bot",
            #"shoe:"4 2""#, "followers:>many", "followers:many", "joined:7d", "role:>=member", "--gird", "-n",
        ]
        for term in invalidTerms { try runSuggestedArguments(for: term, of: "query") }
    }

    @Test(arguments: [
        ("changes", "team:core"), ("changes", "acme/widget"), ("sync --no-avatars", "team:core"),
        ("changes --since", "3M"), ("changes --since", "3mo"), ("sync --no-avatars --max-age", "1M"),
        ("query --sort", "joind"), ("query --fields", "logni"),
    ])
    func suggestedArgumentSucceeds(command: String, invalidArgument: String) throws {
        try fixture.run("ghcache sync team:acme/core collaborators:acme/widget --no-avatars")
        try runSuggestedArguments(for: invalidArgument, of: command)
    }

    @Test func commandSuggestedForARetiredTeamListsItsMembers() throws {
        try fixture.run("ghcache sync 'team:acme/*' --no-avatars")
        let members = try fixture.run("ghcache query team:acme/design").lines
        fixture.github.updateState { $0.deleteTeam("design") }
        try fixture.run("ghcache sync --no-avatars")
        let message = try fixture.run("ghcache query team:acme/design", expectedStatus: 2).standardError
        let command = try #require(message.firstMatch(of: #/: (ghcache query .*)/#)).1
        #expect(try fixture.run(String(command)).lines == members)
    }

    @Test func suggestedCommandUsesTheSameCache() throws {
        try fixture.run("ghcache sync mona --no-avatars --db 'other cache.db'")
        try runSuggestedCommands(after: "ghcache query team:acme/core --db 'other cache.db'", expectedStatus: 2)
        try fixture.run("ghcache query team:acme/core --db 'other cache.db'")
    }

    @Test func commandsSuggestedForAnUncachedAccountSucceed() throws {
        try fixture.run("ghcache sync mona --no-avatars")
        let login = try fixture.findMember(at: 3, of: .team("core")).login
        try runSuggestedCommands(after: "ghcache show " + login, expectedStatus: 1)
    }
}
