/// The format of a file that can contain handles.
package enum HandleFormat: Sendable, CaseIterable {
    case codeOwners, owners, ownersAliases, securityContacts, organization, funding, allContributors
    case markdown, restructuredText, html, commitMessage, text

    private static let formatsByFileName: [String: HandleFormat] = [
        "codeowners": .codeOwners, "owners": .owners, "owners_aliases": .ownersAliases,
        "security_contacts": .securityContacts, "org.yaml": .organization, "org.yml": .organization,
        "teams.yaml": .organization, "teams.yml": .organization, "funding.yml": .funding, "funding.yaml": .funding,
        ".all-contributorsrc": .allContributors,
    ]
    private static let formatsByExtension: [Substring: HandleFormat] = [
        "md": .markdown, "markdown": .markdown, "mdx": .markdown, "rst": .restructuredText, "html": .html, "htm": .html,
    ]
    private static let gitMessageFileNames = ["merge_msg", "squash_msg", "edit_description"]

    /// Selects the format by the file name in `path`, ignoring case.
    package init(path: String) {
        let name = Self.fileName(of: path).lowercased()
        if name.hasSuffix("_editmsg") || Self.gitMessageFileNames.contains(name) {
            self = .commitMessage
        } else if let format = Self.formatsByFileName[name] {
            self = format
        } else {
            self = Self.fileExtension(of: name).flatMap { Self.formatsByExtension[$0] } ?? .text
        }
    }

    /// Returns whether the purpose of the file is to list people, which is true of `CODEOWNERS` but not of a README.
    static func isOwnershipFile(path: String) -> Bool {
        let name = fileName(of: path)
        let lowercaseName = name.lowercased()
        guard lowercaseName.hasPrefix("maintainers") else { return formatsByFileName[lowercaseName] != nil }
        // Unless the name is uppercase, a text extension is required, which excludes programs like `maintainers.py`.
        let nameExtension = fileExtension(of: lowercaseName) ?? "txt"
        return name.hasPrefix("MAINTAINERS") || nameExtension == "txt" || formatsByExtension[nameExtension] != nil
    }

    private static func fileName(of path: String) -> Substring {
        path.utf8.lastIndex(of: UInt8(ascii: "/")).map { path[path.utf8.index(after: $0)...] } ?? path[...]
    }

    private static func fileExtension(of name: String) -> Substring? { name.split(separator: ".").dropFirst().last }
}
