import FakeGitHub
import Messages
import Model
import Query
import Screens
import TerminalUI
import TestSupport
import Testing
import Text

private let sampleViewModels = [
    Account.mona,
    .makeSample(2, "li-lei") {
        $0.name = "李雷"
        $0.location = "中国北京市"
    },
    Account(identity: AccountIdentity(id: 3, login: "Copilot", type: .bot)),
].map { AccountViewModel(account: $0) }

/// Returns the printed text of an untitled section that contains only `viewModel`.
private func renderAccount(_ viewModel: AccountViewModel, presentation: Presentation, now: Timestamp = .sample)
    -> String
{
    let result = ResultSection(id: "a", topic: .value(""), accountCount: 1, viewModels: [viewModel])
    var appearance = Appearance(avatarView: makeInitialsView(), presentation: presentation)
    appearance.now = now
    return renderLines(appearance.makePrintedPage([result], width: 80)).joined(separator: "\n")
}

@Test(arguments: Presentation.all, [30, 100])
func presentationMatchesSnapshot(presentation: Presentation, width: Int) throws {
    let viewModels = Array(sampleViewModels.prefix(width > 30 ? 3 : 1))
    let result = ResultSection(id: "a", topic: .value("org:acme"), accountCount: 1234, viewModels: viewModels)
    let appearance = Appearance(
        avatarView: makeInitialsView(), presentation: presentation, hasSectionBorders: width == 30)
    try expectSnapshot(
        renderLines(appearance.makePrintedPage([result], width: width)), named: "\(presentation.name)-\(width)")
}

@Test(arguments: Presentation.all)
func emptyProfileFieldsAreOmitted(presentation: Presentation) {
    let viewModel = AccountViewModel(account: Account(identity: AccountIdentity(id: 9, login: "bare")))
    #expect(renderAccount(viewModel, presentation: presentation).filter(\.isLowercase) == "bare")
}

@Test(arguments: Presentation.all)
func membershipAttributesAreShown(presentation: Presentation) {
    let attributesByExpectedText = [
        "maintainer": MembershipAttributes(role: .maintainer),
        "1,200 commits": MembershipAttributes(contributionCount: 1200),
        "Jan 2027": MembershipAttributes(starredAt: .sample),
    ]
    for (expectedText, attributes) in attributesByExpectedText {
        var viewModel = sampleViewModels[0]
        viewModel.membershipAttributes = attributes
        #expect(renderAccount(viewModel, presentation: presentation).contains(expectedText))
    }
}

@Test(arguments: Presentation.all)
func busyIndicatorIsShownUntilStatusExpires(presentation: Presentation) {
    let account = Account.makeSample(4, "away") {
        $0.hasLimitedAvailability = true
        $0.statusExpiresAt = .sample + .hours(1)
    }
    let viewModel = AccountViewModel(account: account)
    #expect(renderAccount(viewModel, presentation: presentation, now: .sample).contains("busy"))
    #expect(!renderAccount(viewModel, presentation: presentation, now: .sample + .hours(2)).contains("busy"))
}

@Test func hundredsOfTeamsArePrintedAsHeadersOnly() {
    let results = (0..<300).map { index in
        let team = Source(kind: .team, target: "acme/t\(index)")
        var result = ResultSection(id: "\(index)", topic: .team(team), accountCount: 20)
        result.depth = index % 3
        return result
    }
    let appearance = Appearance(avatarView: makeInitialsView())
    #expect(Set(appearance.computePrintedCounts(of: results, limit: nil, width: 80)) == [0])
    #expect(Set(appearance.computePrintedCounts(of: results, limit: 2, width: 80)) == [2])
    let lines = renderLines(appearance.makePrintedPage(results, width: 120))
    #expect(lines.count == 302)
    #expect(lines.prefix(3) == ["acme/t0 · 20", "  acme/t1 · 20", "    acme/t2 · 20"])
}

@Test(arguments: Presentation.all)
func randomTextNeverExceedsPageWidth(presentation: Presentation) {
    var generator = SeededGenerator(seed: 3)
    for _ in 0..<scaleIterationCount(25) {
        let width =
            generator.nextBool(percentTrue: 80)
            ? generator.nextInteger(in: 20...250) : generator.nextInteger(in: 1...19)
        let result = ResultSection(
            id: "a", topic: .value(generator.nextText()), accountCount: 9,
            viewModels: (1...3).map { AccountViewModel(account: .makeRandom($0, using: &generator)) })
        let appearance = Appearance(
            avatarView: makeInitialsView(), presentation: presentation,
            columnCount: generator.pickElement(from: [nil, 1, 7]),
            hasSectionBorders: generator.nextBool(percentTrue: 50))
        for line in renderLines(appearance.makePrintedPage([result], width: width)) {
            #expect(line.displayWidth <= width)
            if appearance.hasSectionBorders && width > 1 { #expect(line.displayWidth == width) }
            #expect(!line.unicodeScalars.contains { $0.isControl })
        }
    }
}
