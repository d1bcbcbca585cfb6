import Model
import Text

extension Change {
    /// A description that fits on a small card, such as "was @old" or "new avatar".
    var shortDescription: String {
        switch kind {
        case .renamed: "was @\(oldValue ?? "")"
        case .changed where isRoleChange: "now \(newValue ?? "")"
        case .changed: "new " + fieldDisplayName
        default: [self].clauses.map { $0.verb + $0.objectText }.joined()
        }
    }

    var isRoleChange: Bool { kind == .changed && field == .role }

    var fieldDisplayName: String {
        switch field {
        case .blog: "website"
        case .twitterUsername: "Twitter name"
        default: field?.rawValue ?? "profile"
        }
    }

    /// The verb phrase that precedes the source or field name. Changes with the same verb share a `ChangeClause`.
    var verb: String {
        switch kind {
        case .joined: source?.kind.membershipVerbs.joined ?? "joined"
        case .left: source?.kind.membershipVerbs.left ?? "left"
        case .renamed: "was renamed from"
        case .gone: "is no longer visible"
        case .returned: "is visible again"
        case .changed where isRoleChange: roleVerb
        case .changed where field == .avatar: "changed their"
        case .changed where oldValue == nil: "added their"
        case .changed where newValue == nil: "removed their"
        case .changed: "changed their"
        }
    }

    private var roleVerb: String {
        switch newValue.flatMap(Role.init) {
        case .owner: "became an owner of"
        case .maintainer: "became a maintainer of"
        case .member, nil: oldValue == Role.owner.rawValue ? "is no longer an owner of" : "is no longer a maintainer of"
        case let permission?: "now has \(permission.rawValue) access to"
        }
    }
}

extension Source.Kind {
    fileprivate var membershipVerbs: (joined: String, left: String) {
        switch self {
        case .followers: ("followed", "unfollowed")
        case .following: ("is now followed by", "is no longer followed by")
        case .stargazers: ("starred", "unstarred")
        case .contributors: ("became a contributor to", "is no longer a listed contributor to")
        case .collaborators: ("got access to", "lost access to")
        case .outside: ("became an outside collaborator of", "is no longer an outside collaborator of")
        case .org, .team, .user, .users, .search: ("joined", "left")
        }
    }

    /// The nouns with which a clause counts sources of this kind, as in "36 teams".
    var entityNouns: (singular: String, plural: String) {
        switch traits.targetKind {
        case .team: ("team", "teams")
        case .repository: ("repository", "repositories")
        case .organization: ("organization", "organizations")
        case .account: ("account", "accounts")
        case .count, .query: ("list", "lists")
        }
    }
}
