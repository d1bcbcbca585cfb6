/// The profile fields that are returned only if the GraphQL query selects them.
struct OptionalProfileFields {
    let includesPronouns: Bool
    let includesStatus: Bool
    let includesRepositoryNames: Bool

    init(_ query: GraphQLQuery) {
        includesPronouns = query.selectsField("pronouns", in: "User")
        includesStatus = query.selectsField("status", in: "User")
        includesRepositoryNames = query.selectsField("name", in: "nodes")
    }
}

/// Writes an account in each of GitHub's REST and GraphQL JSON representations.
struct AccountSerializer {
    let apiBaseURL: String
    let avatarBaseURL: String
    let avatarTokenParameter: String

    func writeSimpleUser(_ account: FakeAccount, to json: inout JSONWriter) {
        let url = apiBaseURL + "/users/" + (account.type == "Bot" ? percentEncode(account.login) : account.login)
        json.writeField("login", account.login)
        json.writeField("id", account.id)
        json.writeField("node_id", NodeID.encode(account))
        json.writeField("avatar_url", url: makeAvatarURLPrefix(of: account), "v=4")
        json.writeField("gravatar_id", "")
        json.writeField("url", url: url, "")
        json.writeField("html_url", makeProfileURL(of: account))
        json.writeField("followers_url", url: url, "/followers")
        json.writeField("following_url", url: url, "/following{/other_user}")
        json.writeField("gists_url", url: url, "/gists{/gist_id}")
        json.writeField("starred_url", url: url, "/starred{/owner}{/repo}")
        json.writeField("subscriptions_url", url: url, "/subscriptions")
        json.writeField("organizations_url", url: url, "/orgs")
        json.writeField("repos_url", url: url, "/repos")
        json.writeField("events_url", url: url, "/events{/privacy}")
        json.writeField("received_events_url", url: url, "/received_events")
        json.writeField("type", account.type)
        json.writeField("user_view_type", "public")
        json.writeField("site_admin", account.isSiteAdmin)
    }

    func writePublicUser(_ account: FakeAccount, to json: inout JSONWriter) {
        writeSimpleUser(account, to: &json)
        json.writeField("name", account.name)
        json.writeField("company", account.company)
        json.writeField("blog", account.blog ?? "")
        json.writeField("location", account.location)
        json.writeField("email", String?.none)
        json.writeField("hireable", account.isHireable ? true : nil)
        json.writeField("bio", account.bio)
        json.writeField("twitter_username", account.twitterUsername)
        json.writeField("public_repos", account.publicRepositoryCount)
        json.writeField("public_gists", 0)
        json.writeField("followers", account.followerCount)
        json.writeField("following", account.followingCount)
        json.writeField("created_at", Timestamp.formatISO8601(account.createdAt))
        json.writeField("updated_at", Timestamp.formatISO8601(account.updatedAt))
    }

    func writeOwnerNode(_ account: FakeAccount, to json: inout JSONWriter) {
        json.writeField("__typename", account.type)
        json.writeField("id", NodeID.encode(account))
        if account.type == "User" { json.writeField("databaseId", account.id) }
        json.writeField("login", account.login)
        writeURLFields(of: account, to: &json)
    }

    /// Writes no fields for an organization or a bot, because the fragment `... on User` does not match those types.
    func writeUserNode(_ account: FakeAccount, with optionalFields: OptionalProfileFields, to json: inout JSONWriter) {
        guard account.type == "User" else { return }
        json.writeField("databaseId", account.id)
        json.writeField("login", account.login)
        json.writeField("name", account.name)
        json.writeField("company", account.company)
        json.writeField("websiteUrl", account.blog)
        json.writeField("location", account.location)
        json.writeField("bio", account.bio)
        json.writeField("twitterUsername", account.twitterUsername)
        json.writeField("isHireable", account.isHireable)
        json.writeField("isSiteAdmin", account.isSiteAdmin)
        json.writeField("createdAt", Timestamp.formatISO8601(account.createdAt))
        json.writeField("updatedAt", Timestamp.formatISO8601(account.updatedAt))
        writeURLFields(of: account, to: &json)
        if optionalFields.includesPronouns { json.writeField("pronouns", account.pronouns) }
        if optionalFields.includesStatus {
            json.writeObject("status", of: account.status) { writeStatus($1, to: &$0) }
        }
        json.writeObject("followers") { $0.writeField("totalCount", account.followerCount) }
        json.writeObject("following") { $0.writeField("totalCount", account.followingCount) }
        json.writeObject("repositories") { json in
            json.writeField("totalCount", account.publicRepositoryCount)
            json.writeArray("nodes", account.repositories.prefix(10)) { json, repository in
                json.writeObject { json in
                    if optionalFields.includesRepositoryNames { json.writeField("name", repository.name) }
                    json.writeField("isFork", repository.isFork)
                    json.writeObject("primaryLanguage", of: repository.language) { $0.writeField("name", $1) }
                }
            }
        }
    }

    func writeStatus(_ status: FakeStatus, to json: inout JSONWriter) {
        json.writeField("message", status.message)
        json.writeField("indicatesLimitedAvailability", status.isBusy)
        json.writeField("expiresAt", status.expiresAt.map(Timestamp.formatISO8601))
    }

    private func writeURLFields(of account: FakeAccount, to json: inout JSONWriter) {
        let versionParameter = account.avatar.isIdenticon ? "" : "u=\(account.avatarHash)&"
        json.writeField("url", makeProfileURL(of: account))
        json.writeField("avatarUrl", url: makeAvatarURLPrefix(of: account) + versionParameter, "v=4")
    }

    /// Returns the avatar URL with a trailing `?` or `&`, so that the caller can append a query parameter.
    private func makeAvatarURLPrefix(of account: FakeAccount) -> String {
        "\(avatarBaseURL)/u/\(account.id)?\(avatarTokenParameter)"
    }

    private func makeProfileURL(of account: FakeAccount) -> String {
        "https://github.com/" + (account.type == "Bot" ? "apps/" + account.login.prefix { $0 != "[" } : account.login)
    }
}

func percentEncode(_ text: String) -> String {
    text.utf8.map { byte in
        let character = Character(Unicode.Scalar(byte))
        let isUnreserved = character.isASCII && (character.isLetter || character.isNumber || "-_.".contains(character))
        return isUnreserved ? String(character) : (byte < 0x10 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
}
