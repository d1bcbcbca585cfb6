import Text

extension Profile {
    /// A change to one text field of a profile.
    package struct Edit: Hashable, Sendable {
        package let field: Change.Attribute
        package let oldValue: String?
        package let newValue: String?
    }

    /// Returns the text fields that differ from `oldProfile`. Counts are ignored, because the user does not edit them.
    package func findEdits(since oldProfile: Profile) -> [Edit] {
        ProfileField.all.compactMap { field in
            guard let attribute = field.changeAttribute, case .text(let keyPath) = field.property else { return nil }
            let oldValue = oldProfile[keyPath: keyPath]
            let newValue = self[keyPath: keyPath]
            // The REST and GraphQL APIs may differ in surrounding whitespace and in the URL scheme of `blog`.
            func normalizeValue(_ text: String?) -> String {
                keyPath == \.blog ? WebURL.removeScheme(from: text?.trimmed ?? "") : text?.trimmed ?? ""
            }
            let isUnchanged = oldValue == newValue || normalizeValue(oldValue) == normalizeValue(newValue)
            return isUnchanged ? nil : Edit(field: attribute, oldValue: oldValue, newValue: newValue)
        }
    }
}
