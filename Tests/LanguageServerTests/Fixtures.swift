import Model
import TestSupport

extension Account {
    static let jose: Account = makeSample(10, "jose-garcia") { $0.name = "José García" }
    static let hana: Account = makeSample(11, "hana") { $0.name = "Hana Kim" }
}

extension CacheFixture {
    /// Returns a cache in which `@hana` has been renamed to `@hana-dev`.
    static func makeWithRenamedAccount() throws -> CacheFixture {
        let fixture = try CacheFixture([.mona, .jose, .hana])
        try fixture.renameAccount(.hana, to: "hana-dev")
        return fixture
    }

    func renameAccount(_ account: Account, to login: String) throws {
        var renamedAccount = account
        renamedAccount.identity.login = login
        try addAccounts([renamedAccount], to: "org:acme", at: .sample + .seconds(60))
    }
}
