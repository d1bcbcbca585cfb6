import FakeGitHub
import Model
import Screens
import TerminalUI
import TestSupport
import Testing

@Test func browserWithExpandedRowMatchesSnapshot() throws {
    var fixture = try BrowserFixture(accountCount: 1234, size: Size(width: 70, height: 16))
    fixture.typeText("j j")
    try expectSnapshot(fixture.screenLines, named: "browser")
}

@Test func selectedAccountPersistsAcrossLayoutGroupingSortAndResize() throws {
    var fixture = try BrowserFixture(accountCount: 2000)
    fixture.pressKeys(.end, .up)
    for key in [Key.tab, .character("g"), .tab, .character("r"), .tab] + Array(repeating: .character("s"), count: 4) {
        fixture.pressKeys(key)
        fixture.sendEvent(.resized(Size(width: fixture.browser.size.width + 9, height: 20)))
        #expect(fixture.selectedID == 1999)
        #expect(fixture.isShowing("@user1999"))
    }
}

@Test(arguments: [Presentation.list, .carousel])
func accountsArePrefetchedBeforeCursorReachesThem(presentation: Presentation) throws {
    var fixture = try BrowserFixture(accountCount: 500, presentation: presentation)
    for expectedID in 2...120 {
        fixture.pressKeys(.right, completesLoad: false)
        #expect(fixture.selectedID == expectedID)
        #expect(!fixture.isShowing("Loading"))
        fixture.completeLoad()
    }
}

@Test func escapeRestoresResultsAndSelectionAfterSearch() throws {
    var fixture = try BrowserFixture(accountCount: 300)
    fixture.typeText("jjj/user29")
    #expect(fixture.isShowing("11 matches"))
    #expect(fixture.selectedID == 29)

    fixture.pressKeys(.escape)
    #expect(fixture.isShowing("300 accounts"))
    #expect(fixture.selectedID == 4)
}

@Test func pastedTextIsSearchedInsteadOfHandledAsKeys() throws {
    var fixture = try BrowserFixture(accountCount: 300)
    fixture.pressKeys(.paste("q\nzz"))
    #expect(fixture.isShowing("No accounts match 'q zz'"))
    #expect(fixture.effects == [])
}

@Test func incompleteQualifierKeepsResults() throws {
    var fixture = try BrowserFixture(accountCount: 300)
    fixture.typeText("/user29 ")
    for text in ["followers:", ">"] {
        fixture.typeText(text)
        #expect(fixture.isShowing("11 matches"), "\(text)")
    }
}

@Test func cacheChangeMarksChangedAccountsWithoutMovingSelection() throws {
    var fixture = try BrowserFixture(accountCount: 300)
    fixture.typeText("jjj")
    fixture.pressKeys(.pageDown, .pageDown)
    let selectedID = try #require(fixture.selectedID)
    let selectedRowIndex = fixture.selectedRowIndex
    let changedAccount = Account.makeSample(selectedID + 1, "user\(selectedID + 1)") {
        $0.followerCount = 300 - selectedID
        $0.name = "Changed"
    }
    let unchangedAccount = Account.makeSample(selectedID + 2, "user\(selectedID + 2)") {
        $0.followerCount = 299 - selectedID
        $0.name = "Name \(selectedID + 2)"
    }
    let newAccounts = (1000..<1200).map { Account.makeSample($0, "new\($0)") { $0.followerCount = 5000 } }
    try fixture.cacheFixture.addAccounts(
        [changedAccount, unchangedAccount] + newAccounts, to: "followers:mona", at: .sample + .hours(1))

    fixture.sendEvent(.cacheChanged)
    #expect(fixture.selectedID == selectedID)
    #expect(fixture.selectedRowIndex == selectedRowIndex)
    #expect(fixture.screenLines.filter { $0.contains("●") }.map { $0.contains("Changed") } == [true])

    fixture.sendEvent(.fadeTimerFired)
    #expect(!fixture.isShowing("●"))
}

@Test func detailScreenShowsAndCopiesSelectedAccount() throws {
    var fixture = try BrowserFixture(accountCount: 30)
    fixture.pressKeys(.down, .enter, .character("y"))
    #expect(fixture.isShowing("Esc back"))
    #expect(fixture.isShowing("@user2"))
    #expect(!fixture.isShowing("@user3"))
    #expect(fixture.effects == [.copy("user2")])
}

@Test func closingDetailScreenRestoresResults() throws {
    var fixture = try BrowserFixture(accountCount: 30)
    fixture.typeText("j")
    let expectedLines = fixture.screenLines
    fixture.pressKeys(.enter, .character("y"), .escape)
    #expect(fixture.screenLines == expectedLines)
}

@Test func spaceOnHeaderCollapsesSection() throws {
    var fixture = try BrowserFixture(accountCount: 30)
    fixture.typeText("jkk ")
    #expect(fixture.isShowing("▸ Everyone"))
    #expect(!fixture.isShowing("@user1"))
}

@Test func clickSelectsAccountAndSecondClickOpensIt() throws {
    var fixture = try BrowserFixture(accountCount: 30)
    fixture.pressKeys(.click(x: 10, y: 5))
    #expect(fixture.selectedID == 3)
    #expect(!fixture.isShowing("Esc back"))

    fixture.pressKeys(.click(x: 10, y: 5))
    #expect(fixture.isShowing("Esc back"))
}

@Test func emptyCacheSuggestsSync() throws {
    #expect(try BrowserFixture(accountCount: 0).isShowing("ghcache sync"))
}

@Test func failedLoadShowsItsAdvice() throws {
    var fixture = try BrowserFixture(accountCount: 0)
    fixture.sendEvent(.cacheChanged, completesLoad: false)
    let sequenceNumber = try #require(fixture.pendingRequest).sequenceNumber
    fixture.sendEvent(
        .failed(sequenceNumber: sequenceNumber, Message("Load failed.", advice: "Try again.")), completesLoad: false)
    #expect(fixture.isShowing("Try again."))
}

@Test(arguments: 1...scaleIterationCount(6))
func selectionStaysVisibleUnderRandomEvents(seed: Int) throws {
    var generator = SeededGenerator(seed: UInt64(seed))
    var fixture = try BrowserFixture(accountCount: generator.nextInteger(in: 1...150), presentation: nil, grouping: nil)
    let keys: [Key] =
        [.up, .down, .down, .left, .right, .pageUp, .pageDown, .home, .end, .tab, .wheelDown, .wheelUp]
        + " gsr[]".map(Key.character)
    for _ in 0..<120 {
        let completesLoad = generator.nextBool(percentTrue: 70)
        switch generator.nextInteger(in: 0...11) {
        case 0:
            let size = Size(width: generator.nextInteger(in: 0...130), height: generator.nextInteger(in: 0...30))
            fixture.sendEvent(.resized(size), completesLoad: completesLoad)
        case 1:
            let id = generator.nextInteger(in: 1...160)
            let followerCount = generator.nextInteger(in: 0...150)
            try fixture.cacheFixture.addAccounts(
                [.makeSample(id, "user\(id)") { $0.followerCount = followerCount }], to: "followers:mona")
            fixture.sendEvent(.cacheChanged, completesLoad: completesLoad)
        default: fixture.pressKeys(generator.pickElement(from: keys), completesLoad: completesLoad)
        }
        // Rendering precedes the guard, because it must not trap at any size or during a load.
        let screenText = fixture.screenLines.joined(separator: "\n")
        guard completesLoad, fixture.browser.size.width >= 12, fixture.browser.size.height >= 1 else { continue }
        #expect(screenText.contains { $0 == "▌" || $0 == "┏" }, "\(screenText)")
        #expect(!screenText.contains("Loading"), "\(screenText)")
    }
}
