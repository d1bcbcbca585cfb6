/// The teams of an organization that a token can access.
package struct TeamListing: Hashable, Sendable {
    /// The teams, whose names have the form `ORG/SLUG`.
    package var teams: [SourceEntity]
    /// Whether the token can access every team, including secret teams.
    package var isComplete: Bool

    package init(teams: [SourceEntity], isComplete: Bool) {
        self.teams = teams
        self.isComplete = isComplete
    }
}
