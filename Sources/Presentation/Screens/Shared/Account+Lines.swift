import Model
import TerminalUI
import Text

/// The styled profile fields from which cells are composed. An optional line is nil if its field is empty.
extension Account {
    static let repositoriesIcon: String = "▤"
    static let followersIcon: String = "♥"

    /// The login, followed by a label if the account is gone or is not a user.
    var loginLine: Line {
        let loginSpan = Span("@" + login, Style.login.linking(to: profileURL))
        if isGone { return [loginSpan, Span(" gone", .error)] }
        guard identity.type != .user else { return [loginSpan] }
        return [loginSpan, Span(identity.isOrganization ? " org" : " " + identity.type.rawValue.lowercased(), .dim)]
    }

    var nameLine: Line? { profile.name?.displayText.map { [Span($0)] } }
    var pronounsLine: Line? { profile.pronouns?.displayText.map { [Span($0, .dim)] } }
    var bioLine: Line? { profile.bio?.displayText.map { [Span($0)] } }
    var companyLine: Line? { profile.company?.displayText.map { [Span("⌂ ", .dim), Span($0)] } }
    var locationLine: Line? { profile.location?.displayText.map { [Span("⚑ ", .dim), Span($0)] } }

    var languageLine: Line? {
        guard let language = profile.language else { return nil }
        // `hashValue` differs between runs, and the color of a language must not.
        let stableHash = language.utf8.reduce(0) { $0 &* 31 &+ Int($1) }
        return [Span("● ", Style(.selectTint(seed: stableHash))), Span(language)]
    }

    var blogLine: Line? {
        guard let blog = profile.blog?.displayText else { return nil }
        let linkStyle = Style.plain.linking(to: WebURL.makeBlogURL(from: blog))
        return [Span("↗ ", .dim), Span(WebURL.removeScheme(from: blog), linkStyle)]
    }

    var topRepositoriesLine: Line? {
        let nameLines = profile.topRepositories.map { name in
            [Span(name, Style.plain.linking(to: profileURL.flatMap { WebURL.validateURL($0 + "/" + name) }))]
        }
        return nameLines.isEmpty ? nil : [Span("★ ", .dim)] + nameLines.joined(separator: [Span(", ")])
    }

    /// The abbreviated repository and follower counts, with icons.
    var compactCountsLine: Line? {
        [(Self.repositoriesIcon, profile.publicRepositoryCount), (Self.followersIcon, profile.followerCount)]
            .map { icon, count in count.map { [Span(icon + " " + $0.abbreviated, .dim)] } }.joined(by: Span("  "))
    }

    /// The exact repository, follower and following counts, with labels.
    var labeledCountLines: [Line?] {
        [
            profile.publicRepositoryCount?.pluralized("repository", "repositories"),
            profile.followerCount?.pluralized("follower"),
            profile.followingCount.map { "\($0.withThousandsSeparators) following" },
        ].map { text in text.map { [Span($0, .dim)] } }
    }

    func makeBusyLine(at now: Timestamp) -> Line? { profile.isBusy(at: now) ? [Span("busy", .warning)] : nil }

    /// Returns the busy indicator and the status message, or nil if neither is set at `now`.
    func makeStatusLine(at now: Timestamp) -> Line? {
        let messageLine = profile.activeStatusMessage(at: now)?.displayText.map {
            [Span($0, Style(attributes: .italic))]
        }
        return [makeBusyLine(at: now), messageLine].joined(by: Span(" · ", .dim))
    }
}

extension String {
    /// The string sanitized for the terminal and trimmed, or nil if the result is empty.
    var displayText: String? { sanitizedForTerminal.trimmed.nonEmpty }
}
