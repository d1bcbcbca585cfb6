import TestSupport
import Testing

@Test(arguments: [
    ("notes.md", "@acme/ent:s", ["@acme/ent:sre"]), ("notes.md", "@acme/sr", ["@acme/ent:sre"]),
    ("CODEOWNERS", "* @acme/ent", []),
])
func enterpriseTeamIsCompletedExceptAsCodeOwner(fileName: String, text: String, expectedTexts: [String]) throws {
    let fixture = try CacheFixture()
    try fixture.addAccounts([.mona], to: "team:acme/ent:sre")
    try fixture.setTeam("acme/ent:sre")
    #expect(try TestClient(fixture).requestCompletionTexts(text, in: fileName) == expectedTexts)
}
