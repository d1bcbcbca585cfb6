import Model
import Query

/// A batch of the page's avatars, embedded as CSS rules inside `<noscript>`.
///
/// One rule applies to every card of an account. With scripts disabled, the browser applies all rules. With scripts
/// enabled, it parses them as plain text, which is much faster, and `avatars.js` inserts each rule on demand.
struct AvatarStylesheet {
    private static let template = HTMLTemplate(PackageResources.avatar_stylesheet_html)
    private static let ruleTemplate = HTMLTemplate(PackageResources.avatar_rule_css)
    /// This limit balances the time to find one rule in a stylesheet against the number of stylesheets.
    private static let maxRuleCount: Int = 50

    private let viewModels: ArraySlice<AccountViewModel>

    static func makeStylesheets(for viewModels: [AccountViewModel]) -> [AvatarStylesheet] {
        let viewModelsWithAvatars = viewModels.filter(\.hasEmbeddableAvatar)
        return stride(from: 0, to: viewModelsWithAvatars.count, by: maxRuleCount).map { startIndex in
            AvatarStylesheet(viewModels: viewModelsWithAvatars[startIndex...].prefix(maxRuleCount))
        }
    }

    func render() -> Markup {
        let rules = viewModels.map {
            Self.ruleTemplate.render(with: ["id": Markup($0.id), "avatarURL": Markup(dataURLOf: $0.avatarBytes)])
        }
        let ids = viewModels.map { String($0.id) }.joined(separator: " ")
        return Self.template.render(with: ["ids": ids.escapedMarkup, "rules": Markup(joining: rules)])
    }
}
