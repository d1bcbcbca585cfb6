import Screens
import TerminalUI
import Testing

@Test func helpStopsScrollingAtItsLastLine() throws {
    var fixture = try BrowserFixture(accountCount: 3)
    fixture.pressKeys(.character("?"), .end)
    let linesAtEnd = fixture.screenLines
    #expect(!fixture.isShowing("PgUp"))

    fixture.pressKeys(.down)
    #expect(fixture.screenLines == linesAtEnd)
}

@Test func helpReopensAtItsFirstLine() throws {
    var fixture = try BrowserFixture(accountCount: 3)
    fixture.typeText("?")
    let linesAtStart = fixture.screenLines
    fixture.pressKeys(.end, .escape, .character("?"))
    #expect(fixture.screenLines == linesAtStart)
}

@Test(arguments: [Key.escape, .enter, .character("x")])
func nonScrollingKeyClosesHelp(key: Key) throws {
    var fixture = try BrowserFixture(accountCount: 3)
    let expectedLines = fixture.screenLines
    fixture.pressKeys(.character("?"), key)
    #expect(fixture.screenLines == expectedLines)
}
