import Model
import TestSupport
import Testing

@testable import LanguageServer

struct CompletionTests {
    private let fixture: CacheFixture
    private let client: TestClient

    init() throws {
        let busyAccount = Account.makeSample(12, "1984") { profile in
            profile.name = "Winston\u{1B}\nSmith"
            profile.hasLimitedAvailability = true
        }
        fixture = try CacheFixture([.mona, .jose, busyAccount])
        for slug in ["core", "platform", "data-platform", "platform-storage"] {
            try fixture.addAccounts([.mona], to: "team:acme/" + slug)
            try fixture.setTeam("acme/" + slug)
        }
        client = try TestClient(fixture)
    }

    @Test func itemReplacesTypedPrefixAndPassesClientFilter() throws {
        let item = try #require(try client.requestCompletions("Fix\r\n\r🎉 thanks @Garc| and all").first)
        #expect(item.textEdit == ["range": .range(2, 10..<15), "newText": "@jose-garcia"])
        #expect(item.filterText.stringValue.hasPrefix("@Garc"))
        #expect(item.sortText == "000")
        #expect(item.detail == "José García")
        #expect(try client.sendRequest("completion", at: 2, 15).result.isIncomplete == .bool(true))
    }

    @Test(arguments: ["@jose-", "@josé", "(@gar", "_@gar", "谢谢@gar", "cc:@gar", "# @gar", "`x` @gar", "\u{FEFF}@gar"])
    func handleIsCompletedInProse(text: String) throws {
        #expect(try client.requestCompletionTexts(text, in: "notes.md") == ["@jose-garcia"])
    }

    @Test(arguments: [
        ("notes.md", "me@gar"), ("notes.md", "josé@gar"), ("notes.md", "a_b_@gar"), ("notes.md", "x.com/@gar"),
        ("notes.md", "```\n@gar|\n```"), ("notes.md", "`npm i @gar|`"), ("notes.md", "text\n\n    @gar"),
        ("page.html", "<style>@gar|</style>"), ("CODEOWNERS", "@gar"), ("notes.md", "@gar "), ("notes.md", "gar"),
        ("COMMIT_EDITMSG", "Co-authored-by: José <jose"),
    ])
    func noCompletionsOutsideHandleContext(fileName: String, text: String) throws {
        #expect(try client.requestCompletionTexts(text, in: fileName) == [])
    }

    @Test func detailIsSingleLineAndIncludesBusyStatus() throws {
        #expect(try client.requestCompletions("@winst").map(\.detail) == ["Winston Smith · busy"])
    }

    @Test func teamsMatchByOrganizationOrSlugToken() throws {
        let platformTeams = ["@acme/platform", "@acme/platform-storage", "@acme/data-platform"]
        #expect(try client.requestCompletionTexts("* @ACME/pl", in: "CODEOWNERS") == platformTeams)
        #expect(try client.requestCompletionTexts("@platf") == platformTeams)
        #expect(try client.requestCompletionTexts("@acme/").count == 4)
        #expect(try client.requestCompletionTexts("@other/").isEmpty)
    }

    @Test func teamsMatchWithTypo() throws {
        #expect(try client.requestCompletionTexts("@acme/croe") == ["@acme/core"])
    }

    @Test func deletedTeamIsNotCompleted() throws {
        try fixture.retireSource("team:acme/core", at: .sample + .seconds(60))
        #expect(try client.requestCompletionTexts("@acme/co") == [])
    }

    @Test(arguments: ["Co-authored-by: jose g", "co-authored-by:  @jose-g", "Co-Authored-By: garc"])
    func coauthorCompletionInsertsNameAndEmail(line: String) throws {
        #expect(
            try client.requestCompletionTexts("Fix\n\n" + line) == [
                "José García <10+jose-garcia@users.noreply.github.com>"
            ])
    }

    @Test func coauthorCompletionInsertsMissingSpace() throws {
        #expect(
            try client.requestCompletionTexts("Co-authored-by:mona") == [" Mona Lisa <1+mona@users.noreply.github.com>"]
        )
    }

    @Test func emptyCoauthorPrefixMatchesAllAccounts() throws {
        #expect(try client.requestCompletionTexts("Co-authored-by: ").count == 3)
    }

    @Test func bareLoginFormatsOmitAtSign() throws {
        #expect(try client.requestCompletionTexts("approvers:\n- @gar", in: "OWNERS") == ["jose-garcia"])
        #expect(try client.requestCompletionTexts("members: [mona, @winst", in: "org.yaml") == ["\"1984\""])
        #expect(try client.requestCompletionTexts("@winst", in: "SECURITY_CONTACTS") == ["1984"])
        #expect(try client.requestCompletionTexts("approvers:\n- mona # ask: @gar", in: "OWNERS") == ["@jose-garcia"])
    }

    @Test func helixLabelsIncludeDetail() throws {
        let helixClient = try TestClient(cachePath: fixture.cache.path, shouldInitialize: false)
        try helixClient.sendRequest("initialize", ["clientInfo": ["name": "helix"]])
        #expect(try helixClient.requestCompletions("@garc").map(\.label) == ["@jose-garcia  José García"])
    }

    @Test func resolveAddsHoverCardAsDocumentation() throws {
        let item = try #require(try client.requestCompletions("@mon").first)
        let resolvedItem = try client.sendRequest("completionItem/resolve", item).result
        #expect(resolvedItem.textEdit == item.textEdit)
        #expect(resolvedItem.documentation.value.stringValue.hasPrefix("**Mona Lisa**"))
    }
}
