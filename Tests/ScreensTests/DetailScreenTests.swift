import Model
import Query
import Screens
import TestSupport
import Testing

private func makeDetailScreen(teamCount: Int, changeCount: Int) -> DetailScreen {
    var account = Account.mona
    account.profile.pronouns = "she/her"
    account.profile.topRepositories = ["widget", "dotfiles"]
    account.profile.statusMessage = "Back on Monday"
    account.profile.hasLimitedAvailability = true
    let memberships =
        [Membership(source: Source(kind: .org, target: "acme"), attributes: MembershipAttributes(role: .owner))]
        + (1...teamCount).map {
            Membership(
                source: Source(kind: .team, target: "acme/team-\($0)"),
                attributes: MembershipAttributes(role: $0 == teamCount ? .maintainer : .member))
        }
    let team = Source(kind: .team, target: "acme/team-1")
    let changes = (0..<changeCount).map { passID in
        var change = Change(timestamp: .sample, kind: .joined, accountID: 1, login: "mona", source: team)
        change.passID = passID
        return change
    }
    let detail = AccountDetail(
        viewModel: AccountViewModel(account: account), memberships: memberships, formerLogins: ["lisa"],
        recentChangeGroups: changes.changeGroups)
    return DetailScreen(detail, avatarView: makeInitialsView(), now: .sample + .hours(3))
}

@Test func detailScreenMatchesSnapshot() throws {
    let page = makeDetailScreen(teamCount: 3, changeCount: 0).makePage(width: 80, maxHeight: nil)
    try expectSnapshot(renderLines(page), named: "detail")
}

@Test func accountInHundredsOfTeamsFitsSmallTerminal() {
    let lines = renderLines(makeDetailScreen(teamCount: 300, changeCount: 8).makePage(width: 80, maxHeight: 23))
    #expect(lines.count <= 23)
    #expect(lines.contains { $0.contains("300 in acme: team-300 (maintainer), team-1") })
}
