import Export
import Model
import Query
import TestSupport
import Testing

struct SVGWallTests {
    private func renderWall(_ viewModels: [AccountViewModel], expectedCount: Int? = nil, columnCount: Int? = nil) throws
        -> String
    {
        try TemporaryDirectory.captureOutput { file in
            var wall = SVGWall(
                expectedCount: expectedCount ?? viewModels.count, requestedColumnCount: columnCount, to: file)
            for viewModel in viewModels { try wall.addTile(viewModel) }
            try wall.finish()
        }
    }

    @Test func tilesFillRowsInInsertionOrder() throws {
        let svg = try renderWall(
            [makeViewModel(3, "c") { $0.name = "Cy Twombly" }, makeViewModel(1, "a"), makeViewModel(2, "b")],
            columnCount: 2
        )
        #expect(svg.findSubstrings(between: "<title>", and: "<") == ["Cy Twombly (@c)", "@a", "@b"])
        #expect(svg.findSubstrings(between: "translate(", and: ")") == ["0 0", "72 0", "0 72"])
        #expect(svg.findSubstrings(between: "<a href=\"https://github.com/", and: "\"") == ["c", "a", "b"])
        #expect(svg.hasSuffix("</a>\n</svg>\n"))
    }

    @Test func avatarsAreEmbeddedOrReplacedByInitials() throws {
        let svg = try renderWall([
            makeViewModel(1, "a", avatar: pngSignature), makeViewModel(2, "b", avatar: jpegSignature),
            makeViewModel(3, "c", avatar: Array("<html>".utf8)),
            makeViewModel(-4, "d") { $0.name = "Dora Maar" },
        ])
        #expect(
            svg.findSubstrings(between: "href=\"data:", and: "\"") == [
                "image/png;base64,iVBORw==", "image/jpeg;base64,/9j/",
            ])
        #expect(svg.findSubstrings(between: "<image ", and: ">").count == 2)
        #expect(svg.findSubstrings(between: "fill=\"#fff\">", and: "<") == ["C", "DM"])
    }

    @Test(
        arguments: [
            (0, nil, "72 72"), (5, nil, "360 72"), (30, nil, "864 216"), (5000, nil, "7200 3600"), (3, 0, "72 216"),
            (3, .max, "216 72"), (.max, 100, "7200 7200"),
        ] as [(Int, Int?, String)])
    func viewBoxDependsOnTileAndColumnCount(tileCount: Int, columnCount: Int?, expectedSize: String) throws {
        let svg = try renderWall([], expectedCount: tileCount, columnCount: columnCount)
        #expect(svg.findSubstrings(between: "viewBox=\"0 0 ", and: "\"") == [expectedSize])
    }

    @Test func specialCharactersAreEscapedForXML() throws {
        let svg = try renderWall([makeViewModel(1, "a") { $0.name = "<b>&\"'\0\u{1B}\u{FFFF}\u{202E}]]>" }])
        #expect(svg.findSubstrings(between: "<title>", and: "<") == ["&lt;b&gt;&amp;&quot;&#39;\u{FFFD}]]&gt; (@a)"])
    }

    @Test func unsafeProfileURLIsNotLinked() throws {
        var untrustedViewModel = makeViewModel(1, "a")
        untrustedViewModel.account.identity.htmlURL = "javascript:alert(1)"
        #expect(try renderWall([untrustedViewModel]).findSubstrings(between: "href=\"", and: "\"") == [])
    }
}
