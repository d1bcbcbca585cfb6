import FakeGitHub
import Model
import SQLite
import TestSupport
import Testing

@testable import SearchIndex
@testable import Store

extension CacheFixture {
    fileprivate func executeAndReindex(_ script: String) throws {
        try cache.database.withTransaction(isWriting: true) {
            try cache.database.execute(script: script)
            try cache.searchIndex.update()
        }
    }
}

@Test(arguments: [
    "UPDATE accounts SET bio = 'other'", "UPDATE accounts SET followers = 1", "UPDATE members SET role = 'owner'",
    "DELETE FROM accounts", "DELETE FROM search_entries",
])
func verifyContentsDetectsAnUnindexedChange(change: String) throws {
    let fixture = try CacheFixture([.mona])
    try fixture.cache.verifySearchIndex()
    try fixture.cache.database.execute(script: change + "; DELETE FROM search_pending")
    #expect(throws: SearchIndexError.corrupt) { try fixture.cache.verifySearchIndex() }
}

@Test(arguments: IndexedAccount.sourceColumnNames)
func updateOfEveryIndexedColumnIsQueued(column: String) throws {
    let fixture = try CacheFixture([.mona])
    try fixture.cache.database.execute("UPDATE accounts SET \(column) = 424242")
    #expect(try fixture.cache.searchIndex.readStatus() == .stale)
}

@Test func indexStaysConsistentAfterRandomUpdatesAndMerges() throws {
    var random = SeededGenerator(seed: 4)
    let fixture = try CacheFixture()
    for batch in 0..<9 {
        try fixture.addAccounts((1...70).map { .makeRandom(batch * 70 + $0, using: &random) }, to: "org:acme")
    }
    #expect((2...3).contains(try Segment.readAll(from: fixture.cache.database).count))
    let changes = [
        "UPDATE accounts SET bio = name, followers = id WHERE id", "UPDATE accounts SET login = upper(login) WHERE id",
        "UPDATE accounts SET is_listed = NOT is_listed WHERE id", "DELETE FROM accounts WHERE id",
        "UPDATE members SET role = 'owner' WHERE account_id", "DELETE FROM members WHERE account_id",
    ]
    for _ in 0..<scaleIterationCount(8) {
        try fixture.executeAndReindex(
            "\(random.pickElement(from: changes)) % \(random.pickElement(from: [5, 9, 200])) = \(random.nextInteger(in: 0...4))"
        )
        try fixture.cache.verifySearchIndex()
    }
    try fixture.cache.searchIndex.purgeDeletedAccounts()
    try fixture.cache.verifySearchIndex()
}

@Test func purgeRemovesTermsOfDeletedAccounts() throws {
    let fixture = try CacheFixture(
        (1...70).map { id in .makeSample(id, "u\(id)") { $0.bio = id == 7 ? "zeppelin" : nil } })
    func indexContainsTerm() throws -> Bool {
        try fixture.cache.database.fetchInteger(
            "SELECT count(*) FROM search_terms WHERE instr(terms, CAST('zeppelin' AS BLOB))") > 0
    }
    // The update leaves the term in a tombstoned document before the account is deleted.
    try fixture.executeAndReindex("UPDATE accounts SET bio = NULL WHERE id = 7")
    try fixture.executeAndReindex("DELETE FROM accounts WHERE id = 7")
    #expect(try indexContainsTerm())
    try fixture.cache.searchIndex.purgeDeletedAccounts()
    #expect(try !indexContainsTerm())
}

@Test func groupWithTruncatedKeyContainsItsMembers() throws {
    let fixture = try CacheFixture([.makeSample(1, "a") { $0.company = "x" + String(repeating: "北", count: 100) }])
    let results = try fixture.runSearch(grouping: .company)
    #expect(try results.sections.flatMap { try results.loadRange(0..<1, of: $0).viewModels.map(\.id) } == [1])
}
