import Messages
import Model
import Ownership
import Queries
import Query
import Text

/// The hover content for an account or a team. Its fields are plain text, which `render(as:)` escapes.
struct HoverCard {
    /// The maximum number of members, organizations or teams in one list.
    private static let maxListedNameCount: Int = 12

    private(set) var title: String
    private(set) var subtitle: String?
    private(set) var paragraphs: [String] = []
    private(set) var listItems: [(label: String, value: String)] = []

    /// Returns nil if `handle` is not in the cache.
    init?(for handle: Handle, using queries: QueryService) throws {
        var validator = try queries.makeHandleValidator()
        let result = try validator.validateHandle(handle)
        if let teamSource = handle.teamSource {
            guard let team = try queries.loadTeamDetail(named: teamSource, memberLimit: Self.maxListedNameCount) else {
                return nil
            }
            self.init(team, at: queries.now)
            addWarning(try queries.assessCompleteness(of: [], lists: [team.list]), at: queries.now)
        } else {
            guard let accountID = try handle.accountID ?? queries.findAccountID(login: handle.name),
                let detail = try queries.loadAccountDetail(of: accountID)
            else { return nil }
            self.init(detail, at: queries.now)
            addWarning(try queries.assessCompleteness(of: detail.viewModel.account), at: queries.now)
        }
        if let problem = result.problem { paragraphs.insert("⚠ \(problem.makeMessage(for: handle)).", at: 0) }
    }

    private init(_ detail: AccountDetail, at now: Timestamp) {
        let account = detail.viewModel.account
        let profile = account.profile
        title = account.displayName
        let typeLabel = account.identity.type == .user ? nil : account.identity.type.rawValue.lowercased()
        subtitle = Self.joinDetails(["@" + account.login, profile.pronouns, typeLabel])
        paragraphs = [profile.bio].compactMap(\.self)
        addListItem(
            "Status", Self.joinDetails([profile.isBusy(at: now) ? "busy" : nil, profile.activeStatusMessage(at: now)]))
        addListItem("Company", profile.company)
        addListItem("Location", profile.location)
        addListItem("Member of", Self.formatMemberships(detail.memberships, ofKind: .org))
        addListItem("Teams", Self.formatMemberships(detail.memberships, ofKind: .team))
        addListItem("Repositories", profile.topRepositories.joined(separator: ", "))
    }

    private init(_ team: TeamDetail, at now: Timestamp) {
        title = "@" + team.list.source.target
        subtitle = Self.joinDetails([Self.formatTeamSummary(team.list), team.parent.map { "in @" + $0.target }])
        listItems = team.members.map { member in
            let account = member.account
            let roleLabel = member.membershipAttributes.role == .maintainer ? "maintainer" : nil
            let busyLabel = account.profile.isBusy(at: now) ? "busy" : nil
            return ("@" + account.login, Self.joinDetails([account.profile.name, roleLabel, busyLabel]) ?? "")
        }
        let omittedCount = team.list.memberCount - listItems.count
        if omittedCount > 0 { listItems.append(("", "and \(omittedCount.withThousandsSeparators) more")) }
    }

    /// Returns a summary such as `secret team of 22`. The count is omitted until the team's members are synced.
    static func formatTeamSummary(_ team: TrackedList) -> String {
        let kind = team.entity?.isSecret == true ? "secret team" : "team"
        return team.syncedAt == nil && team.memberCount == 0
            ? kind : "\(kind) of \(team.memberCount.withThousandsSeparators)"
    }

    /// Joins the non-blank `details` with a middle dot. Returns nil if there are none.
    static func joinDetails(_ details: [String?]) -> String? {
        details.compactMap { $0?.trimmed.nonEmpty }.joined(separator: " · ").nonEmpty
    }

    private mutating func addWarning(_ completeness: Completeness, at now: Timestamp) {
        let ageText = completeness.isStale ? completeness.syncedAt.map { "synced " + $0.formatAge(at: now) } : nil
        let clauses = [ageText].compactMap(\.self) + completeness.summaries
        addListItem("Warning", clauses.joined(separator: "; "))
    }

    /// Appends a list item unless `value` is nil or blank.
    private mutating func addListItem(_ label: String, _ value: String?) {
        if let value = value?.sanitizedForTerminal.trimmed.nonEmpty { listItems.append((label + ":", value)) }
    }

    private static func formatMemberships(_ memberships: [Membership], ofKind kind: Source.Kind) -> String {
        let names = memberships.filter { $0.source.kind == kind }.map { membership in
            let roleSuffix = membership.attributes.role.flatMap { $0 == .member ? nil : " (\($0.rawValue))" }
            return membership.source.target + (roleSuffix ?? "")
        }
        let omittedCount = names.count - maxListedNameCount
        let overflowSuffix = omittedCount > 0 ? " and \(omittedCount.withThousandsSeparators) more" : ""
        return names.sorted().prefix(maxListedNameCount).joined(separator: ", ") + overflowSuffix
    }
}
