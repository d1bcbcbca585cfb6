import Model
import Query
import Screens
import TerminalUI
import Testing

private let failureMessage = Message("Load failed.", advice: "Try again.")

@Test func cacheChangeDuringLoadWaitsForThatLoad() throws {
    var fixture = try BrowserFixture(accountCount: 3)
    fixture.sendEvent(.cacheChanged, completesLoad: false)
    let firstSequenceNumber = try #require(fixture.pendingRequest).sequenceNumber
    fixture.sendEvent(.cacheChanged, completesLoad: false)
    #expect(fixture.pendingRequest?.sequenceNumber == firstSequenceNumber)

    fixture.sendEvent(.failed(sequenceNumber: firstSequenceNumber, failureMessage), completesLoad: false)
    #expect(fixture.pendingRequest?.sequenceNumber == firstSequenceNumber + 1)
}

@Test func responseToSupersededRequestIsIgnored() throws {
    var fixture = try BrowserFixture(accountCount: 3)
    fixture.typeText("s", completesLoad: false)
    let oldRequest = try #require(fixture.pendingRequest)
    fixture.typeText("s", completesLoad: false)
    let emptySnapshot = SearchSnapshot(search: oldRequest.search, revision: 0, sections: [], totalAccountCount: 0)
    fixture.sendEvent(.loaded(sequenceNumber: oldRequest.sequenceNumber, emptySnapshot), completesLoad: false)
    fixture.sendEvent(.failed(sequenceNumber: oldRequest.sequenceNumber, failureMessage), completesLoad: false)
    #expect(fixture.browser.isLoading)
    #expect(fixture.isShowing("@user1"))
}

@Test func failedLoadDiscardsDeferredKey() throws {
    var fixture = try BrowserFixture(accountCount: 3)
    fixture.typeText("sy", completesLoad: false)
    let sequenceNumber = try #require(fixture.pendingRequest).sequenceNumber
    fixture.sendEvent(.failed(sequenceNumber: sequenceNumber, failureMessage), completesLoad: false)
    fixture.sendEvent(.cacheChanged)
    #expect(fixture.isShowing("@user1"))
    #expect(fixture.effects == [])
}

@Test func editingQueryDiscardsDeferredKey() throws {
    var fixture = try BrowserFixture(accountCount: 3, isPicking: true)
    fixture.typeText("user", completesLoad: false)
    fixture.pressKeys(.enter, .character("2"), completesLoad: false)
    fixture.completeLoad()
    #expect(fixture.pickedLogins == [])
}
