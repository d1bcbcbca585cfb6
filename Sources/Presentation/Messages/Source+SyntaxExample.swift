import Model

extension Source.Kind {
    /// The syntax of a source of this kind, such as `team:ORG/SLUG`.
    package var syntaxExample: String {
        let placeholder =
            switch traits.targetKind {
            case .count: "100"
            case .query: "QUERY"
            case .account: "LOGIN"
            case .organization: "ORG"
            case .team: "ORG/SLUG"
            case .repository: "OWNER/REPO"
            }
        return "\(rawValue):\(placeholder)"
    }
}
