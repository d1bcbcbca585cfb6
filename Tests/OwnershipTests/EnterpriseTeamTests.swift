import Model
import Ownership
import Queries
import Store
import TestSupport
import Testing

@Test(arguments: [
    ("README.md", "cc @acme/ent:sre.", "1:acme/ent:sre"), ("README.md", "@acme/ent: please review", "1:acme/ent"),
    ("README.md", "@acme/core:review", "1:acme/core"), ("CODEOWNERS", "* @acme/ent:sre", "1:acme/ent:sre"),
])
func mentionIncludesColonOnlyInEnterpriseSlug(path: String, text: String, expectedSummary: String) {
    let document = parseDocument(text, path: path)
    #expect(document.mentionSummary == expectedSummary)
    #expect(document.errorLineNumbers == [])
}

@Test(arguments: [
    (Handle.Usage.ordinary, ValidationResult.Status.valid), (.codeOwner, .problem(.enterpriseTeamAsCodeOwner)),
])
func enterpriseTeamIsValidExceptAsCodeOwner(usage: Handle.Usage, expectedStatus: ValidationResult.Status) throws {
    let fixture = try CacheFixture()
    try fixture.addAccounts([.mona], to: "team:acme/ent:sre")
    try fixture.setTeam("acme/ent:sre")
    let result = try fixture.cache.withQueryService(at: .sample) { queries in
        var validator = try queries.makeHandleValidator()
        return try validator.validateHandle(Handle("acme/ent:sre", usage: usage))
    }
    #expect(result.status == expectedStatus)
}
