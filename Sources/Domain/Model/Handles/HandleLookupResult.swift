/// GitHub's current responses for a set of handles.
/// A nil value means that the account does not exist. A missing key means that no response was received for that key.
package struct HandleLookupResult: Hashable, Sendable {
    /// The accounts, keyed by lowercase login.
    package var accountsByLogin: [String: AccountIdentity?] = [:]
    package var accountsByID: [Int: AccountIdentity?] = [:]
    /// The teams, keyed by the organization's lowercase login.
    package var teamsByOrganization: [String: TeamListing] = [:]

    package init() {}
}
