import ImageCodecs
import Model
import Query
import Text

/// An account's card on the page. It contains the full profile in a collapsed element and omits missing fields.
struct ProfileCard {
    private static let template = HTMLTemplate(PackageResources.card_html)

    let viewModel: AccountViewModel
    let anchor: String
    let now: Timestamp

    /// The badge of an organization owner, which applies in every section, or nil for any other account.
    var ownerBadge: String? {
        viewModel.membershipAttributes.role == .owner ? viewModel.membershipAttributes.badge : nil
    }

    func render(badge: String?) -> Markup {
        let account = viewModel.account
        let profile = account.profile
        let counts = [
            profile.publicRepositoryCount?.pluralized("repository", "repositories"),
            profile.followerCount?.pluralized("follower"),
        ]
        let textValues: [String: String?] = [
            "anchor": anchor,
            "badge": badge,
            "pronouns": profile.pronouns,
            "location": profile.location,
            "bio": profile.bio,
            "status": joinDetails([profile.isBusy(at: now) ? "Busy" : nil, profile.activeStatusMessage(at: now)]),
            "company": profile.company,
            "blog": profile.blog,
            "blogURL": profile.blog.flatMap(WebURL.makeBlogURL(from:)),
            "twitter": profile.twitterUsername,
            "language": profile.language,
            "repositories": joinDetails(profile.topRepositories),
            "counts": joinDetails(counts),
            "createdAt": profile.createdAt?.formatUTC("%B %Y"),
            "accountLabels": joinDetails(accountLabels),
        ]
        var values = account.identityTemplateValues.merging(textValues.mapValues { $0?.escapedMarkup }) { $1 }
        values["id"] = Markup(viewModel.id)
        if viewModel.hasEmbeddableAvatar {
            values["hasAvatar"] = .trueCondition
        } else {
            values.merge(account.placeholderTemplateValues) { $1 }
        }
        return Self.template.render(with: values)
    }

    private var accountLabels: [String?] {
        let account = viewModel.account
        return [
            account.identity.type == .user ? nil : account.identity.type.rawValue,
            account.identity.isSiteAdmin ? "Site admin" : nil,
            account.profile.isHireable ? "Available for hire" : nil,
            account.isGone ? "No longer visible" : nil,
        ]
    }

    private func joinDetails(_ details: [String?]) -> String { details.compactMap(\.self).joined(separator: " · ") }
}

extension AccountViewModel {
    /// Whether `avatarBytes` is an image in a known format.
    var hasEmbeddableAvatar: Bool { avatarBytes.flatMap(ImageFormat.init(detectingFrom:)) != nil }
}
