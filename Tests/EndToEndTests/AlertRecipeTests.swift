import FakeGitHub
import FoundationEssentials
import TestSupport
import Testing

@Suite struct AlertRecipeTests {
    private static let promotion =
        #"{"kind":"changed","login":"mona","name":"Mona","source":"org:acme","field":"role","old":"member","new":"owner"}"#
    private static let profileEdit = #"{"kind":"changed","login":"mona","name":"Mona","field":"bio","new":"text"}"#
    private static let manyJoins = (0..<600).map {
        #"{"kind":"joined","login":"user\#($0)","name":"<!channel> & 名前 \#($0)","source":"org:acme","role":"owner"}"#
    }

    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        fixture.github.setInterceptor { _ in .respond(status: 200) }
    }

    /// Runs the script under `heading`, and returns the request bodies that the server received.
    private func runRecipe(_ heading: String, changes: [String], expectedStatus: Int32 = 0) throws -> [String] {
        try fixture.installRecipe(after: heading, in: "alerts.md")
        try fixture.home.write(changes.joined(separator: "\n").utf8, to: "changes")
        let notifySend = #"printf '#!/bin/sh\ncurl -sS --data-raw "$3" "$NTFY_URL"' >notify-send; chmod +x notify-send"#
        try fixture.run(
            notifySend
                + "; PATH=$PATH:$HOME SLACK_WEBHOOK=$GHCACHE_API_URL NTFY_URL=$GHCACHE_API_URL ./recipe <changes",
            expectedStatus: expectedStatus)
        return fixture.github.requestLog.map { String(decoding: $0.request.body, as: UTF8.self) }
    }

    private func runSlackRecipe(changes: [String]) throws -> [String] {
        struct Message: Decodable { let text: String }
        return try runRecipe("## Slack", changes: changes).map {
            try JSONDecoder().decode(Message.self, from: Data($0.utf8)).text
        }
    }

    @Test func slackReportsARoleChangeButNoProfileEdit() throws {
        let messages = try runSlackRecipe(changes: [Self.profileEdit, Self.promotion])
        #expect(messages == ["Mona (mona) is now owner (was member) in org:acme"])
    }

    @Test func slackPostsNothingForProfileEdits() throws {
        #expect(try runSlackRecipe(changes: [Self.profileEdit]) == [])
    }

    @Test func slackSplitsManyChangesIntoShortMessages() throws {
        let messages = try runSlackRecipe(changes: Self.manyJoins)
        let expectedLines = (0..<600).map { "&lt;!channel&gt; &amp; 名前 \($0) (user\($0)) joined org:acme as owner" }
        #expect(messages.allSatisfy { $0.utf8.count < 4000 })
        #expect(messages.joined(separator: "\n") == expectedLines.joined(separator: "\n"))
    }

    @Test func slackStopsAtTheFirstRejectedMessage() throws {
        fixture.github.setInterceptor { _ in .respond(status: 403) }
        #expect(try runRecipe("## Slack", changes: Self.manyJoins, expectedStatus: 22).count == 1)
    }

    @Test(arguments: [("## ntfy", "And 581 more"), ("## Desktop notifications", "And 591 more")])
    func notificationNamesTheRoleAndCountsTheOmittedChanges(heading: String, summary: String) throws {
        let message = try #require(try runRecipe(heading, changes: [Self.promotion] + Self.manyJoins).first)
        #expect(message.contains("changed org:acme role owner\n"))
        #expect(message.contains(summary))
        #expect(message.utf8.count < 4000)
    }
}
