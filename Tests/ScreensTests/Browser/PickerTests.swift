import Model
import Screens
import TerminalUI
import Testing

@Test func pickerStartsInSearchModeAndEnterPicksSelection() throws {
    var fixture = try BrowserFixture(accountCount: 300, grouping: nil, isPicking: true)
    fixture.typeText("user29")
    fixture.pressKeys(.up, .down, .enter)
    #expect(fixture.pickedLogins == ["user290"])
}

@Test func escapeQuitsPicker() throws {
    var fixture = try BrowserFixture(accountCount: 300, grouping: nil, isPicking: true)
    fixture.typeText("user29")
    fixture.pressKeys(.escape)
    #expect(fixture.effects.last == .quit)
}

@Test func enterIsDeferredUntilSearchCompletes() throws {
    var fixture = try BrowserFixture(accountCount: 300, isPicking: true)
    fixture.typeText("/user299", completesLoad: false)
    fixture.pressKeys(.enter, completesLoad: false)
    #expect(fixture.isShowing("/ user299"))
    #expect(fixture.effects == [])

    fixture.completeLoad()
    #expect(fixture.pickedLogins == ["user299"])
}

@Test func searchLineInsertsAtInsertionPoint() throws {
    var fixture = try BrowserFixture(accountCount: 300, isPicking: true)
    fixture.typeText("uer17")
    fixture.pressKeys(.home, .right, .character("s"), .enter)
    #expect(fixture.pickedLogins == ["user17"])
}

@Test(arguments: [true, false])
func fuzzyMatchIsPickedOnlyAfterItIsDisplayed(isDisplayed: Bool) throws {
    var fixture = try BrowserFixture(accountCount: 3, isPicking: true)
    fixture.typeText("usre2", completesLoad: isDisplayed)
    fixture.pressKeys(.enter)
    #expect(fixture.isShowing("no exact matches"))
    #expect(fixture.pickedLogins == (isDisplayed ? ["user2"] : []))
}
