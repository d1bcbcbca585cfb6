import Model

extension Account {
    /// Each color is dark enough for white initials.
    private static let placeholderColors: [String] = [
        "#5563c1", "#2b7a8c", "#3b7d5a", "#96691f", "#b5533f", "#ad4a7a", "#7d56b3", "#56708a",
    ]

    /// The template values that profile cards and wall tiles share.
    var identityTemplateValues: [String: Markup?] {
        [
            "name": displayName.escapedMarkup,
            "hasName": profile.name?.escapedMarkup,
            "login": login.escapedMarkup,
            "profileURL": profileURL?.escapedMarkup,
        ]
    }

    /// The template values of the initials that replace a missing avatar.
    var placeholderTemplateValues: [String: Markup?] {
        let color = Self.placeholderColors[abs(id % Self.placeholderColors.count)]
        return ["initials": initials.escapedMarkup, "placeholderColor": color.escapedMarkup]
    }
}
