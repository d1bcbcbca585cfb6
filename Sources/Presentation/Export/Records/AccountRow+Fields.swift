import Messages
import Model
import Query

/// The output columns of an account in a search result.
extension AccountRow: Exportable {
    package static let tsvFieldNames = "login,name,company,location,language,public_repos,followers,bio"

    /// The time against which status expiry is tested. The clock is read once per process, on first use.
    private static let exportTime: Timestamp = .now

    package static let allFields: [Field<AccountRow>] = [
        Field("id") { FieldValue($0.account.id) },
        Field("login") { FieldValue($0.account.login) },
        Field("type") { FieldValue($0.account.identity.type.rawValue) },
        Field("name") { FieldValue($0.account.profile.name) },
        Field("company") { FieldValue($0.account.profile.company) },
        Field("blog") { FieldValue($0.account.profile.blog) },
        Field("location") { FieldValue($0.account.profile.location) },
        Field("bio") { FieldValue($0.account.profile.bio) },
        Field("twitter_username") { FieldValue($0.account.profile.twitterUsername) },
        Field("hireable") { $0.account.profile.isHireable ? .bool(true) : .null },
        Field("site_admin") { .bool($0.account.identity.isSiteAdmin) },
        Field("public_repos") { FieldValue($0.account.profile.publicRepositoryCount) },
        Field("followers") { FieldValue($0.account.profile.followerCount) },
        Field("following") { FieldValue($0.account.profile.followingCount) },
        Field("created_at") { FieldValue($0.account.profile.createdAt) },
        Field("updated_at") { FieldValue($0.account.profile.updatedAt) },
        Field("html_url") { FieldValue($0.account.identity.htmlURL) },
        Field("avatar_url") { FieldValue($0.account.identity.avatarURL) },
        Field("language") { FieldValue($0.account.profile.language) },
        Field("sources") { .array($0.account.sources.map { .string($0.name) }) },
        Field("gone") { .bool($0.account.isGone) },
        Field("synced_at") { FieldValue($0.account.syncedAt) },
        Field("pronouns", .jsonOnly) { FieldValue($0.account.profile.pronouns) },
        Field("status", .jsonOnly) { FieldValue($0.account.profile.activeStatusMessage(at: exportTime)) },
        Field("busy", .jsonOnly) { $0.account.isBusyIfKnown(at: exportTime).map(FieldValue.bool) ?? .null },
        Field("top_repos", .jsonOnly) { .array($0.account.profile.topRepositories.map(FieldValue.string)) },
        Field("section", .hidden) { FieldValue($0.section?.title) },
        Field("role", .hidden) { FieldValue($0.membershipAttributes.role?.rawValue) },
        Field("contributions", .hidden) { FieldValue($0.membershipAttributes.contributionCount) },
        Field("starred_at", .hidden) { FieldValue($0.membershipAttributes.starredAt) },
    ]
}
