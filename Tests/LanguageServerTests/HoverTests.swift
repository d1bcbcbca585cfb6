import CMarkdown
import FakeGitHub
import Model
import Store
import TestSupport
import Testing
import Text

@testable import LanguageServer

/// Returns the hover text for a document that contains `text`, or an empty string if there is no hover.
private func requestHoverText(for text: String, in fixture: CacheFixture) throws -> String {
    let client = try TestClient(fixture)
    try client.openDocument("notes.md", text)
    return try client.sendRequest("hover", at: 0, 3).result.contents.value.stringValue
}

@Test func accountCardShowsProfileAndMemberships() throws {
    var mona = Account.mona
    mona.profile.pronouns = "she/her"
    mona.profile.statusMessage = "On leave"
    mona.profile.hasLimitedAvailability = true
    mona.profile.topRepositories = ["widget", "dot_files"]
    let fixture = try CacheFixture([mona])
    try fixture.addAccounts([mona], to: "team:acme/core", roles: [1: .maintainer])
    #expect(
        try requestHoverText(for: "@MONA", in: fixture) == """
            **Mona Lisa** · @mona · she/her

            Keeps the widgets turning, and writes about how it is done.

            - Status: busy · On leave
            - Company: @acme
            - Location: Lisbon
            - Member of: acme
            - Teams: acme/core (maintainer)
            - Repositories: widget, dot_files
            """)
}

@Test func teamCardListsMaintainersFirst() throws {
    let fixture = try CacheFixture()
    let otherMembers = (100..<120).map { Account.makeSample($0, "user\($0)") }
    try fixture.addAccounts(otherMembers + [.jose, .mona], to: "team:acme/storage", roles: [1: .maintainer])
    try fixture.setTeam("acme/platform")
    try fixture.setTeam("acme/storage", parent: "acme/platform")
    let lines = try requestHoverText(for: "@acme/storage", in: fixture).split(separator: "\n")
    #expect(
        lines.prefix(3) == [
            "**@acme/storage** · team of 22 · in @acme/platform", "- @mona Mona Lisa · maintainer",
            "- @jose-garcia José García",
        ])
    #expect(lines.last == "- and 10 more")
}

@Test func formerLoginShowsRenamedAccountWithWarning() throws {
    #expect(
        try requestHoverText(for: "@hana", in: .makeWithRenamedAccount())
            .hasPrefix("**Hana Kim** · @hana-dev\n\n⚠ @hana was renamed to @hana-dev."))
}

@Test func unknownHandlesAndPlainTextHaveNoHover() throws {
    let fixture = try CacheFixture([.mona])
    for text in [
        "@nobody", "@acme/none", "mona", "me@mona", "a long way from @mona", "9+mona@users.noreply.github.com",
    ] {
        #expect(try requestHoverText(for: text, in: fixture) == "")
    }
}

@Test func clientWithoutContentFormatGetsPlainText() throws {
    let fixture = try CacheFixture([.makeSample(1, "mona") { $0.name = "*Mona*" }])
    let client = try TestClient(cachePath: fixture.cache.path, shouldInitialize: false)
    try client.sendRequest("initialize", ["capabilities": []])
    try client.openDocument("OWNERS", "\u{FEFF}approvers: [mona]")
    let hover = try client.sendRequest("hover", at: 0, 13).result
    #expect(hover.contents == ["kind": "plaintext", "value": "*Mona* · @mona\n\nMember of: acme"])
    #expect(hover.range == .range(0, 13..<17))
}

/// Parses `markdown` with md4c and returns its text, with a placeholder for each element other than a paragraph.
private func renderMarkdown(_ markdown: String) -> String {
    var parser = MD_PARSER()
    parser.flags = UInt32(MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS)
    parser.enter_block = { type, _, output in
        type == MD_BLOCK_DOC || type == MD_BLOCK_P ? 0 : appendText("<block>", output)
    }
    parser.enter_span = { _, _, output in appendText("<span>", output) }
    parser.leave_block = { _, _, _ in 0 }
    parser.leave_span = { _, _, _ in 0 }
    parser.text = { type, text, size, output in
        let bytes = UnsafeRawBufferPointer(start: text, count: Int(size))
        return appendText(type == MD_TEXT_NORMAL ? String(decoding: bytes, as: UTF8.self) : "<special>", output)
    }
    var output = ""
    withUnsafeMutablePointer(to: &output) { _ = md_parse(markdown, MD_SIZE(markdown.utf8.count), &parser, $0) }
    return output
}

private func appendText(_ text: String, _ output: UnsafeMutableRawPointer?) -> Int32 {
    output?.assumingMemoryBound(to: String.self).pointee += text
    return 0
}

@Test func escapedMarkdownRendersAsLiteralText() {
    var random = SeededGenerator(seed: 1)
    let fragments =
        ["![x](https://example.org/t.png)", "<img src=x>", "&amp;", "&#60;", "1", "a", " ", "---", "```", "[x]: y"]
        + "\\`*_{}[]()<>#+-.!|~$=&;".map(String.init)
    for _ in 0..<scaleIterationCount(1000) {
        let line = random.nextText(from: fragments, maxFragmentCount: 8).sanitizedForTerminal.trimmed
        #expect(renderMarkdown(line.escapedForMarkdown) == line)
    }
}

@Test func cardOfOldPartialDataHasAWarning() throws {
    let fixture = try CacheFixture([.mona])
    let longAgo = Timestamp(seconds: 1_500_000_000)
    try fixture.updateList("org:acme") { try $0.markSynced($1.id, note: .publicOnly, credentialKey: nil, at: longAgo) }
    let lastLine = try requestHoverText(for: "@mona", in: fixture).split(separator: "\n").last ?? ""
    #expect(lastLine.hasSuffix("years ago; only public members are listed"))
}
