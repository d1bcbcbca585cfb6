/// The fields of an account that every list response includes.
package struct AccountIdentity: Hashable, Sendable {
    package var id: Int
    package var login: String
    package var type: AccountType
    package var isSiteAdmin: Bool
    package var nodeID: String?
    package var htmlURL: String?
    package var avatarURL: String?

    package init(
        id: Int, login: String, type: AccountType = .user, isSiteAdmin: Bool = false, nodeID: String? = nil,
        htmlURL: String? = nil, avatarURL: String? = nil
    ) {
        self.id = id
        self.login = login
        self.type = type
        self.isSiteAdmin = isSiteAdmin
        self.nodeID = nodeID
        self.htmlURL = htmlURL
        self.avatarURL = avatarURL
    }

    package var isOrganization: Bool { type == .organization }
}
