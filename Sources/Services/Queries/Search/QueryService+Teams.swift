import Model
import Query
import Store
import Text

/// A team with its parent and its first members.
package struct TeamDetail: Sendable {
    package let list: TrackedList
    package let parent: Source?
    /// The first members, with maintainers before the other members.
    package let members: [AccountViewModel]
}

extension QueryService {
    /// Returns the teams for which `input` is a prefix of `ORG/SLUG` or of a word in the slug. After a slash, one typo
    /// is tolerated.
    package func findTeams(completing input: String, limit: Int) throws -> [TrackedList] {
        let source = Source(kind: .team, target: input.lowercased())
        let hasOwner = input.contains("/")
        let ownerPrefix = hasOwner ? source.owner + "/" : ""
        let slugPrefix = hasOwner ? source.slug : source.target
        var teams = try reader.searchTeams(ownerPrefix: ownerPrefix, wordPrefix: slugPrefix, limit: limit)
        if teams.isEmpty, !ownerPrefix.isEmpty, slugPrefix.count >= 4,
            let correctedText = SpellChecker.findClosestMatch(
                to: slugPrefix, among: try reader.fetchSlugPrefixes(ownerPrefix: ownerPrefix, length: slugPrefix.count))
        {
            teams = try reader.searchTeams(ownerPrefix: ownerPrefix, wordPrefix: correctedText, limit: limit)
        }
        return teams.filter { $0.visibleTeam != nil }
    }

    /// Returns the team whose current or former name is `source`.
    package func loadTeamDetail(named source: Source, memberLimit: Int) throws -> TeamDetail? {
        guard let list = try reader.findList(named: source), let team = list.visibleTeam else { return nil }
        return TeamDetail(
            list: list,
            parent: try team.parentTeamID.flatMap { try reader.findList(kind: .team, entityID: $0) }?.source,
            members: try reader.fetchFirstMembers(of: list, limit: memberLimit))
    }
}
