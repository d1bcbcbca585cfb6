import Arguments
import Export
import Model
import Query
import TestSupport
import Testing
import Text

@testable import CLI

@Suite struct DataOptionsTests {
    private func parseFormat(_ flags: String, defaultsToTSV: Bool = false) throws -> DataFormat<AccountRow>? {
        try DataOptions.parseAccountFormat(Arguments(commandLine: "query " + flags), defaultsToTSV: defaultsToTSV)
    }

    @Test(arguments: [
        ("--fields id,login", "1\tmona\n"), ("--tsv --fields login", "mona\n"),
        ("--jsonl --fields login", "{\"login\":\"mona\"}\n"), ("--csv --fields id,login", "id,login\n1,mona\n"),
        ("--excel --fields login", "\u{FEFF}login\nmona\n"), ("--csv --excel --fields login", "\u{FEFF}login\nmona\n"),
        ("--format '{login}={id}'", "mona=1\n"),
        ("--format CoAuthor", "Co-authored-by: Mona Lisa <1+mona@users.noreply.github.com>\n"),
    ])
    func flagsSelectTheFormat(flags: String, expectedOutput: String) throws {
        let format = try #require(try parseFormat(flags))
        let output = try TemporaryDirectory.captureOutput { file in
            var writer = RecordWriter(format, to: file)
            try writer.write(AccountRow(.mona, membershipAttributes: MembershipAttributes(role: nil)))
            try writer.finish()
        }
        #expect(output == expectedOutput)
    }

    @Test func formatIsNilWithoutFlags() throws { #expect(try parseFormat("")?.fieldNames == nil) }

    @Test func defaultFormatHasTheTSVFields() throws {
        #expect(try parseFormat("", defaultsToTSV: true)?.fieldNames == parseFormat("--tsv")?.fieldNames)
    }

    @Test(arguments: ["--json --csv", "--format x --fields login", "--format coauthor --json", "--fields unknown"])
    func invalidFlagsAreUsageErrors(flags: String) {
        #expect(throws: UsageError.self) { _ = try parseFormat(flags) }
    }
}
