import Model
import Query
import Testing

private func parseTerms(_ text: String) throws -> [Query.Term] { try Query(parsing: [text]).terms }

@Test(arguments: [
    ("org:acme", "in:org:acme"), ("-TEAM:acme/*", "-in:team:acme/*"), (#"team:"acme/core""#, "in:team:acme/core"),
    ("org:acme OR -outside:acme", "in:org:acme OR -in:outside:acme"), (#"search:"a b""#, #"in:search:"a b""#),
    ("collaborators:acme/widget", "in:collaborators:acme/widget"), ("users:50", "in:users:50"),
    ("contributors:acme/widget stargazers:acme/widget", "in:contributors:acme/widget in:stargazers:acme/widget"),
])
func sourceNeedsNoInQualifier(text: String, equivalentText: String) throws {
    #expect(try parseTerms(text) == parseTerms(equivalentText))
}

@Test(arguments: ["user:mona", "user:@mona", "user:https://github.com/mona"])
func userQualifierNamesAnAccount(text: String) throws {
    #expect(try parseTerms(text) == [Query.Term(.account(login: "mona"))])
}

@Test(arguments: [
    (">=write", [Role.write, .maintain, .admin]), (">WRITE", [.maintain, .admin]), ("<write", [.read, .triage]),
    ("<=read", [.read]), ("triage..write", [.triage, .write]), ("owner,>maintain,admin", [.owner, .admin]),
    ("member,", [.member]),
])
func roleValueExpandsToRoles(value: String, expectedRoles: [Role]) throws {
    #expect(try parseTerms("role:" + value) == [Query.Term(.role(expectedRoles))])
}

@Test(arguments: [("language:go,rust", "language:go OR language:rust"), ("type:user,bot", "type:user OR type:bot")])
func commaMeansOr(text: String, equivalentText: String) throws {
    #expect(try parseTerms(text) == parseTerms(equivalentText))
}

@Test func negationAppliesToEachCommaSeparatedValue() throws {
    #expect(try Query(parsing: ["-type:bot,org OR is:busy"]).positiveConditions == [.state(.busy)])
}

@Test func timestampInRangeCoversItsWholeSecond() throws {
    #expect(try parseTerms("joined:1970-01-01T00:00:01Z") == [Query.Term(.membershipRange(.joined, 1000...1999))])
}

private let organization = Source(kind: .org, target: "acme")

private let invalidQueries: [(text: String, expectedError: QueryError)] = [
    ("role:>=member", .invalidRoleComparison(token: "role:>=member")),
    ("role:>admin", .invalidRoleComparison(token: "role:>admin")),
    ("-role:<read", .invalidRoleComparison(token: "-role:<read")),
    ("org:acme role:admin", .impossibleRole(.admin, sources: [organization])),
    ("org:acme -role:admin", .impossibleRole(.admin, sources: [organization])),
    ("org:acme role:owner,maintainer", .impossibleRole(.maintainer, sources: [organization])),
    ("org:acme role:>=write OR is:busy", .impossibleRole(.write, sources: [organization])),
    ("org:acme -collaborators:acme/widget role:read", .impossibleRole(.read, sources: [organization])),
    ("org:acme starred:2020", .inapplicableField(.starred, sources: [organization])),
    ("org:acme -contributions:>5", .inapplicableField(.contributions, sources: [organization])),
    ("users:50 joined:2020", .inapplicableField(.joined, sources: [.builtInDefault])),
    ("joined:30d", .invalidRange(token: "joined:30d", qualifier: .joined)),
    ("followers:10x", .invalidRange(token: "followers:10x", qualifier: .followers)),
    ("language:,", .missingValue(token: "language:,")), ("org:", .missingValue(token: "org:")),
    ("team:core", .invalidSource(.invalidTarget("core", kind: .team))),
    ("user:a/b", .invalidSource(.invalidTarget("a/b", kind: .user))),
]

@Test(arguments: invalidQueries)
func invalidQualifierThrowsSpecificError(text: String, expectedError: QueryError) {
    #expect(throws: expectedError) { try Query(parsing: [text]) }
}

@Test(arguments: [
    "role:admin", "-org:acme role:admin", "org:acme OR role:admin", "user:mona role:admin",
    "org:acme collaborators:acme/widget role:owner,admin",
])
func roleIsValidIfAnyApplicableSourceCanHaveIt(text: String) { #expect(Query.isValid(text)) }

@Test(arguments: [
    "org:acme", "followers:@me", "user:mona", "search:language:go location:berlin", #"search:location:"New York""#,
])
func queryTermOfSourceParsesAsThatSource(name: String) throws {
    let source = try Source(parsing: name)
    #expect(try parseTerms(source.queryTerm) == [Query.Term(.source(source))])
}
