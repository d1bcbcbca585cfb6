import Model
import Query
import Screens
import Testing

@Test(arguments: [
    ("org:acme joined:2020", "after the first sync"),
    ("in:org:acme role:owner", "Try fewer terms"), ("in:org:acme role:owner jo", "shorter words"),
    ("followers:>9", "ghcache status"), ("language:js", "language's full name"),
])
func noMatchAdviceDependsOnQueryTerms(queryText: String, expectedAdvice: String) throws {
    #expect(Message.makeNoMatchMessage(for: try Query(parsing: [queryText])).advice.contains(expectedAdvice))
}
