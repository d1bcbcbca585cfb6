import FakeGitHub
import Model
import Screens
import TerminalUI
import TestSupport
import Testing

/// Creates ten teams, each with `mona` and one other member. `a` is the parent of `a-1`, the parent of `a-1-1`.
private func makeTeamTreeFixture() throws -> BrowserFixture {
    var fixture = try BrowserFixture(accountCount: 0, size: Size(width: 70, height: 24), grouping: .team)
    let parentsBySlug = ["a-1": "acme/a", "a-1-1": "acme/a-1"]
    for (index, slug) in ["a", "a-1", "a-1-1", "b", "c", "d", "e", "f", "g", "h"].enumerated() {
        try fixture.cacheFixture.addAccounts(
            [.mona, .makeSample(index + 2, "only-" + slug)], to: "team:acme/" + slug, roles: [1: .maintainer])
        try fixture.cacheFixture.setTeam("acme/" + slug, parent: parentsBySlug[slug])
    }
    fixture.sendEvent(.cacheChanged)
    return fixture
}

@Test func manyTeamsStartCollapsed() throws {
    let fixture = try makeTeamTreeFixture()
    #expect(Array(fixture.screenLines[2...3]) == ["▌▸ acme/a · 2 · 1 team", " ▸ acme/b · 2"])
    #expect(!fixture.isShowing("@"))
}

@Test func rightExpandsChildTeamsBeforeAccounts() throws {
    var fixture = try makeTeamTreeFixture()
    fixture.pressKeys(.right, .down, .right, .down, .enter)
    #expect(Array(fixture.screenLines[2...3]) == [" ▾ acme/a · 2 · 1 team", "   ▾ acme/a-1 · 2 · 1 team"])
    #expect(fixture.isShowing("@only-a-1-1"))
    #expect(fixture.isShowing("maintainer"))
    #expect(fixture.isShowing("acme/h"))
}

@Test func leftCollapsesEachAncestorInTurn() throws {
    var fixture = try makeTeamTreeFixture()
    let collapsedLines = fixture.screenLines
    fixture.pressKeys(.right, .down, .right, .down, .enter, .down)
    fixture.pressKeys(.left, .left, .left, .left, .left, .left)
    #expect(fixture.screenLines == collapsedLines)
}

@Test func fullTextSearchExpandsTeamsWithMatches() throws {
    var fixture = try makeTeamTreeFixture()
    fixture.typeText("/mona")
    #expect(fixture.selectedID == 1)
    #expect(fixture.screenLines.count { $0.contains("@mona") } > 3)
}

@Test(arguments: 1...scaleIterationCount(3))
func treeSelectionStaysVisibleUnderRandomKeys(seed: Int) throws {
    var fixture = try makeTeamTreeFixture()
    var generator = SeededGenerator(seed: UInt64(seed))
    let keys: [Key] =
        [.up, .down, .down, .left, .right, .right, .pageUp, .pageDown, .home, .end] + " []r".map(Key.character)
    for _ in 0..<100 {
        fixture.pressKeys(generator.pickElement(from: keys))
        let screenText = fixture.screenLines.joined(separator: "\n")
        #expect(screenText.contains("▌"), "\(screenText)")
        #expect(!screenText.contains("Loading"), "\(screenText)")
    }
}

@Test func sectionExpandedAtBottomScrollsIntoView() throws {
    var fixture = try makeTeamTreeFixture()
    fixture.sendEvent(.resized(Size(width: 70, height: 9)))
    fixture.pressKeys(.end, .enter)
    #expect(fixture.isShowing("acme/h"))
    #expect(fixture.isShowing("@mona"))
    #expect(fixture.isShowing("@only-h"))
}
