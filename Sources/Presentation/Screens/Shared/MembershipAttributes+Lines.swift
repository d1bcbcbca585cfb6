import Model
import TerminalUI
import Text

extension MembershipAttributes {
    /// The role, which is highlighted if it grants write access or more.
    var roleLine: Line? { role.map { [Span($0.rawValue, $0.hasWriteAccess ? Style(.violet) : .dim)] } }

    /// `roleLine`, or nil for the `member` role, which is too common to be informative.
    var notableRoleLine: Line? { role == .member ? nil : roleLine }

    /// The contribution count, which for a repository is GitHub's count of commits.
    var contributionsLine: Line? {
        contributionCount.map { [Span($0.withThousandsSeparators), Span($0 == 1 ? " commit" : " commits", .dim)] }
    }

    var starredAtLine: Line? { starredAt.map { [Span("★ ", .dim), Span($0.formatLocalTime("%d %b %Y"))] } }
}
