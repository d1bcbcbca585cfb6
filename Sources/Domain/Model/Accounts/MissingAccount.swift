/// An account whose profile request returns 404.
package struct MissingAccount: Hashable, Sendable {
    package var id: Int
    package var availability: AccountAvailability
    /// Whether a list has removed the account because of the 404.
    package var wasRemovedFromList: Bool
    /// The IDs of the lists of which the account is still a member.
    package var listIDs: [Int]

    package init(id: Int, availability: AccountAvailability, wasRemovedFromList: Bool, listIDs: [Int]) {
        self.id = id
        self.availability = availability
        self.wasRemovedFromList = wasRemovedFromList
        self.listIDs = listIDs
    }
}
