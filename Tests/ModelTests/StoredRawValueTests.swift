import Model
import Testing

/// Pins the raw values that caches store, so that renaming an enum case cannot change the format.
@Suite struct StoredRawValueTests {
    private func expectRawValues<Value: RawRepresentable & Hashable>(
        _ expectedRawValues: [Value: Value.RawValue], sourceLocation: SourceLocation = #_sourceLocation
    ) where Value.RawValue: Equatable {
        for (value, expectedRawValue) in expectedRawValues {
            #expect(value.rawValue == expectedRawValue, sourceLocation: sourceLocation)
        }
    }

    @Test func sourceKindRawValuesAreStable() {
        expectRawValues([
            Source.Kind.users: "users", .user: "user", .followers: "followers", .following: "following", .org: "org",
            .team: "team", .contributors: "contributors", .stargazers: "stargazers", .collaborators: "collaborators",
            .outside: "outside", .search: "search",
        ])
    }

    @Test func roleRawValuesAreStable() {
        expectRawValues([
            Role.read: "read", .member: "member", .triage: "triage", .write: "write", .maintain: "maintain",
            .maintainer: "maintainer", .admin: "admin", .owner: "owner",
        ])
    }

    @Test func listOriginRawValuesAreStable() {
        expectRawValues([TrackedList.Origin.builtInDefault: "starter", .user: "user", .daemonSettings: "settings"])
    }

    @Test func listNoteRawValuesAreStable() {
        expectRawValues([
            ListNote.capped: "capped", .nearCap: "near_cap", .searchCapped: "search_capped", .publicOnly: "public_only",
            .membersHidden: "withheld", .tooLarge: "too_large", .repositoryBlocked: "blocked",
            .directCollaboratorsOnly: "direct_only", .unreadableEnterpriseTeam: "enterprise_team",
        ])
    }

    @Test func organizationVisibilityRawValuesAreStable() {
        expectRawValues([OrganizationVisibility.nonMember: 0, .member: 1, .owner: 2])
    }

    @Test func membershipEndReasonRawValuesAreStable() {
        expectRawValues([
            MembershipEndReason.left: "left", .accountNotFound: "vanished", .droppedWithoutEvent: "displaced",
            .roleChanged: "new_role",
            .listRetired: "retired",
        ])
    }

    @Test func pageChangeStateRawValuesAreStable() {
        expectRawValues([PageMetadata.PageChangeState.reconciled: 0, .unchanged: 1, .changed: 2])
    }

    @Test func pageDefectRawValuesAreStable() {
        expectRawValues([PageMetadata.PageDefect.none: 0, .unreadableRow: 1, .missingRow: 2])
    }

    @Test func changeKindRawValuesAreStable() {
        expectRawValues([
            Change.Kind.joined: "joined", .left: "left", .renamed: "renamed", .changed: "changed", .gone: "gone",
            .returned: "returned",
        ])
    }

    @Test func changeAttributeRawValuesAreStable() {
        expectRawValues([
            Change.Attribute.login: "login", .role: "role", .avatar: "avatar", .name: "name", .company: "company",
            .blog: "blog", .location: "location", .bio: "bio", .twitterUsername: "twitter_username",
        ])
    }

    @Test func rateLimitResourceRawValuesAreStable() {
        expectRawValues([RateLimitResource.core: "core", .search: "search", .graphql: "graphql"])
    }

    @Test func accountTypeRawValuesAreStable() {
        expectRawValues([AccountType.user: "User", .organization: "Organization", .bot: "Bot"])
    }
}
