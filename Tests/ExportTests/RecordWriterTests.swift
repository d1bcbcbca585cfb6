import Export
import FakeGitHub
import FoundationEssentials
import Model
import Posix
import Query
import TestSupport
import Testing
import Text

private func writeRecords(_ accounts: [Account], as format: DataFormat<Account>) throws -> String {
    try TemporaryDirectory.captureOutput { file in
        var writer = RecordWriter(format, to: file)
        for account in accounts { try writer.write(account) }
        try writer.finish()
    }
}

private let specialCharacterAccount = Account.makeSample(7, "x") {
    $0.name = " =1+1"
    $0.company = "@acme"
    $0.bio = "\"a\",\r\nb\t\u{1B}c"
    $0.followerCount = nil
}

@Test func csvAndTSVPreventFormulaInjection() throws {
    let fields = try Account.parseFields("ID, name,company,bio,followers,repos")
    #expect(
        try writeRecords([specialCharacterAccount], as: .csv(fields))
            == "id,name,company,bio,followers,public_repos\n7,' =1+1,'@acme,\"\"\"a\"\", b c\",,0\n")
    #expect(try writeRecords([specialCharacterAccount], as: .tsv(fields)) == "7\t' =1+1\t'@acme\t'\"a\", b c\t\t0\n")
}

@Test func jsonRoundTripsTextAndEscapesControlCharacters() throws {
    struct DecodedRecord: Decodable {
        let bio: String
    }
    var random = SeededGenerator(seed: 1)
    let accounts = (1...scaleIterationCount(200)).map { Account.makeRandom($0, using: &random) }
    let text = try writeRecords(accounts, as: .json(Account.jsonFields))
    #expect(
        try JSONDecoder().decode([DecodedRecord].self, from: Data(text.utf8)).map { Array($0.bio.utf8) }
            == accounts.map { Array(($0.profile.bio ?? "").utf8) })
    #expect(!text.unicodeScalars.contains { $0.isControl && $0 != "\n" })
}

@Test func jsonWithoutRecordsIsEmptyArray() throws {
    #expect(try writeRecords([], as: .json(Account.jsonFields)) == "[]\n")
}

@Test func templateRendersFieldsOnOneLine() throws {
    #expect(
        try LineTemplate<Account>("{{{login}}}\\t{bio}{followers}").renderLine(for: specialCharacterAccount)
            == "{x}\t\"a\", b c")
}

@Test func invalidTemplateSuggestsCorrection() {
    #expect(#expect(throws: UsageError.self) { try LineTemplate<Account>("{lgoin}") }?.fix == "Did you mean 'login'?")
    #expect(#expect(throws: UsageError.self) { try LineTemplate<Account>("json") }?.fix == "Did you mean --json?")
}

@Test func coauthorTrailerSanitizesName() {
    #expect(
        Account.makeSample(7, "x") { $0.name = "A <a@b>\nB" }.coauthorTrailer
            == "Co-authored-by: A a@b B <7+x@users.noreply.github.com>")
}

@Test func expiredStatusIsNotExported() throws {
    let accounts = [Timestamp(seconds: 1), .now + .seconds(86_400)].map { expiry in
        Account.makeSample(7, "x") { profile in
            profile.statusMessage = "Away"
            profile.hasLimitedAvailability = true
            profile.statusExpiresAt = expiry
        }
    }
    #expect(try writeRecords(accounts, as: .tsv(Account.parseFields("status,busy"))) == "\tfalse\nAway\ttrue\n")
}

@Test func failedExportPreservesExistingFile() throws {
    let directory = try TemporaryDirectory()
    try directory.write("old".utf8, to: "wall.svg")
    #expect(throws: CancellationError.self) {
        try File.replaceAtomically(directory["wall.svg"]) { file in
            try file.write("new")
            throw CancellationError()
        }
    }
    #expect(try directory.listFileNames() == ["wall.svg"])
    #expect(try directory.readText(of: "wall.svg") == "old")
}

@Test func jsonOnlyFieldsAreExcludedFromDefaultCSVColumns() {
    #expect(Account.csvFields.last?.name == "synced_at")
    #expect(Change.csvFields.last?.name == "new")
    #expect(AccountRow.jsonFields.suffix(4).map(\.name) == ["pronouns", "status", "busy", "top_repos"])
    #expect(Change.jsonFields.suffix(3).map(\.name) == ["seq", "name", "role"])
}

@Test(arguments: [("acme.ghe.com", "github.com"), ("git.acme.example", "git.acme.example")])
func coauthorEmailDomainDependsOnHost(host: String, expectedDomain: String) {
    let account = Account(identity: AccountIdentity(id: 7, login: "x", htmlURL: "https://\(host)/x"))
    #expect(account.coauthorTrailer == "Co-authored-by: x <7+x@users.noreply.\(expectedDomain)>")
}
