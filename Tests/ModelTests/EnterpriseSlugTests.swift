import Model
import Testing

@Test(arguments: [
    "team:acme/ent:sre", "@acme/ent:sre", "in:team:acme/ent:sre", "https://github.com/orgs/acme/teams/ent:sre",
])
func enterpriseTeamIsParsed(text: String) throws {
    #expect(try Source(parsing: text) == Source(kind: .team, target: "acme/ent:sre"))
}

@Test func repositoryNameCannotContainColon() {
    #expect(throws: SourceError.invalidTarget("acme/ent:sre", kind: .contributors)) {
        try Source(parsing: "contributors:acme/ent:sre")
    }
}

@Test func enterpriseTeamWithoutKindSuggestsOnlyTheTeam() {
    let team = Source(kind: .team, target: "acme/ent:sre")
    #expect(throws: SourceError.ambiguous("acme/ent:sre", candidates: [team])) { try Source(parsing: "acme/ent:sre") }
}
