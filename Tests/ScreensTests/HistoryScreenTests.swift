import Model
import Query
import Screens
import TerminalUI
import TestSupport
import Testing

/// Returns a change to the account `ada`. Each increment of `passID` dates the change three days earlier.
private func makeChange(
    _ kind: Change.Kind, _ sourceName: String? = nil, field: Change.Attribute? = nil, old oldValue: String? = nil,
    new newValue: String? = nil, passID: Int = 1
) -> Change {
    // An invalid `sourceName` results in a change without a source, which fails the expected sentence.
    let source = sourceName.flatMap { try? Source(parsing: $0) }
    var change = Change(
        timestamp: .sample - .days(3 * (passID - 1)), kind: kind, accountID: 1, login: "ada", source: source,
        field: field, oldValue: oldValue, newValue: newValue)
    change.name = "Ada"
    change.passID = passID
    return change
}

private let offboardingChanges =
    (1...36).map { makeChange(.left, "team:acme/t\($0)") } + [makeChange(.left, "org:acme")]

@Test(arguments: [
    (offboardingChanges, "left acme and 36 teams"),
    ([makeChange(.joined, "team:acme/b"), makeChange(.left, "team:acme/a")], "left acme/a; joined acme/b"),
    ([makeChange(.changed, "org:acme", field: .role, old: "member", new: "owner")], "became an owner of acme"),
    (
        [makeChange(.changed, "team:acme/a", field: .role, old: "maintainer", new: "member")],
        "is no longer a maintainer of acme/a"
    ),
    (
        [makeChange(.changed, "collaborators:acme/a", field: .role, old: "admin", new: "read")],
        "now has read access to acme/a"
    ),
    ((1...3).map { makeChange(.left, "collaborators:acme/r\($0)") }, "lost access to 3 repositories"),
    ([makeChange(.joined, "outside:acme")], "became an outside collaborator of acme"),
    (
        [makeChange(.renamed, old: "old\n", new: "ada"), makeChange(.gone)],
        "is no longer visible; was renamed from @old"
    ),
    (
        [makeChange(.changed, field: .bio, old: "a", new: "b"), makeChange(.changed, field: .avatar)],
        "changed their bio and avatar"
    ),
])
func changeGroupIsSummarizedInOneSentence(changes: [Change], expectedClauses: String) {
    #expect(changes.changeGroups.map(\.summaryText) == ["Ada @ada " + expectedClauses])
}

@Test(arguments: [true, false])
func historyIsGroupedByDay(showsAvatars: Bool) {
    let changes = offboardingChanges + [makeChange(.changed, field: .company, old: "Globex", new: "@acme", passID: 2)]
    let history = HistoryResult(
        changes.changeGroups.map { HistoryResult.Entry($0, of: AccountViewModel(account: .mona)) },
        omittedChangeCount: 3)
    let sections = HistoryScreen.makeSections(
        history, coverage: "Watching.", avatarView: showsAvatars ? makeInitialsView() : nil, now: .sample)
    let lines = renderLines(Page(sections, width: 80))
    let text = lines.joined(separator: "\n")
    #expect(lines.count == (showsAvatars ? 9 : 7))
    #expect(text.hasPrefix("Today"))
    #expect(text.hasSuffix("3 more changes; --limit shows more. Watching."))
    #expect(text.contains("Ada @ada left acme and 36 teams"))
    #expect(text.contains("changed their company"))
    #expect(text.contains("Globex → @acme"))
}
