import Model
import Queries
import TestSupport
import Testing

@Test func loginResolutionIgnoresCaseWhitespaceAndAtSign() throws {
    let cache = try CacheFixture([.mona]).cache
    #expect(try cache.withQueryService { try $0.resolveAccount(login: " @MONA ").id } == 1)
    #expect(throws: UnknownAccountError.self) { try cache.withQueryService { try $0.resolveAccount(login: "nobody") } }
}
