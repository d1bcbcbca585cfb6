import Model
import YAML

/// Parsing of the YAML and JSON formats.
extension Document {
    private static let ownerKeys = [
        "approvers", "reviewers", "required_reviewers", "emeritus_approvers", "emeritus_reviewers",
    ]

    /// Whether an `OWNERS` file is in the Kubernetes YAML format rather than plain text.
    ///
    /// The check searches the lines for a known key instead of parsing, so that it also recognizes invalid YAML.
    var isOwnersYAML: Bool {
        bytes.trimmedLineRanges.contains { line in
            let keyStart = bytes.scanForward(from: line.lowerBound) { $0.isAny(of: "{\"' ") }
            let keyEnd = bytes.scanForward(from: keyStart, while: \.isLoginCharacter)
            let key = bytes.decodeString(in: keyStart..<keyEnd).lowercased()
            guard Self.ownerKeys.contains(key) || key == "filters" else { return false }
            let separatorOffset = bytes.scanForward(from: keyEnd) { $0.isAny(of: "\"' \t") }
            return bytes[orZero: separatorOffset].isEqual(to: ":")
        }
    }

    /// Parses a Kubernetes `OWNERS` file. The names in `aliases` are skipped, because they are not logins.
    mutating func parseOwners(aliases: Set<String>) throws(ParseError) {
        var reader = YAMLValueReader(bytes, allowsAtSigns: true)
        func isOwnerList(_ context: YAMLValueReader.Context) -> Bool {
            let isTopLevel = context.keyPath.count == 1
            let isInFilter = context.keyPath.count == 3 && context.keyPath[0] == "filters"
            return (isTopLevel || isInFilter) && context.keyPath.last.map(Self.ownerKeys.contains) == true
        }
        while let (values, context) = try reader.readValues(where: isOwnerList) {
            try parseLogins(values.filter { !aliases.contains($0.text.lowercased()) }, context: context)
        }
        try parseNoreplyEmails()
    }

    mutating func parseOwnersAliases() throws(ParseError) {
        var reader = YAMLValueReader(bytes, collectingKeysUnder: "aliases")
        // The aliases that precede a syntax error remain defined.
        defer { definedAliases = reader.collectedKeys }
        func isAliasDefinition(_ context: YAMLValueReader.Context) -> Bool {
            context.keyPath.count == 2 && context.keyPath[0] == "aliases"
        }
        while let (values, context) = try reader.readValues(where: isAliasDefinition) {
            try parseLogins(values, context: context)
        }
        try parseNoreplyEmails()
    }

    mutating func parseOrganization() throws(ParseError) {
        var reader = YAMLValueReader(bytes)
        let memberKeys: [String?] = ["admins", "members", "maintainers"]
        func isMemberList(_ context: YAMLValueReader.Context) -> Bool {
            context.isInSequence && memberKeys.contains(context.keyPath.last)
        }
        while let (values, context) = try reader.readValues(where: isMemberList) {
            try parseLogins(values, context: context)
        }
        try parseNoreplyEmails()
    }

    mutating func parseFunding() throws(ParseError) {
        var reader = YAMLValueReader(bytes)
        while let (values, context) = try reader.readValues(where: { $0.keyPath == ["github"] }) {
            try parseLogins(values, context: context)
        }
        try parseNoreplyEmails()
    }

    /// Parses `.all-contributorsrc`, and pairs each login with the account ID in the same contributor's avatar URL.
    mutating func parseAllContributors() throws(ParseError) {
        var reader = YAMLValueReader(bytes, syntax: .json)
        var loginEntries: [(mappingOffset: Int, range: Range<Int>)] = []
        var idsByMappingOffset: [Int: Int] = [:]
        let loginKeyPath = ["contributors", "login"]
        let keyPaths = [loginKeyPath, ["contributors", "avatar_url"]]
        while let (values, context) = try reader.readValues(where: { keyPaths.contains($0.keyPath) }),
            let value = values.first
        {
            let contributorCount = max(loginEntries.count, idsByMappingOffset.count)
            try ParseLimits.checkCapacity(for: .handles, currentCount: contributorCount, at: context.mappingOffset)
            if context.keyPath == loginKeyPath {
                loginEntries.append((context.mappingOffset, bytes.trimmingWhitespace(in: value.range)))
            } else {
                idsByMappingOffset[context.mappingOffset] = Self.parseAccountID(fromAvatarURL: value.text)
            }
        }
        for (mappingOffset, range) in loginEntries {
            let login = bytes.decodeString(in: range)
            // A contributor without a GitHub account may have any text as `login`, so an invalid login is no error.
            guard Login.isValid(login) else { continue }
            let handle = Handle(login, accountID: idsByMappingOffset[mappingOffset])
            try addMention(Mention(handle: handle, nameRange: range, form: .bareLogin))
        }
        try parseNoreplyEmails()
    }

    private mutating func parseLogins(_ values: [YAMLScalar], context: YAMLValueReader.Context) throws(ParseError) {
        let usage: Handle.Usage = context.keyPath.last?.hasPrefix("emeritus") == true ? .emeritus : .ordinary
        for value in values {
            let range = bytes.trimmingWhitespace(in: value.range)
            try parseLoginEntry(in: range, form: value.isPlain ? .unquotedYAML : .bareLogin, usage: usage)
        }
    }

    /// Returns the ID from a URL whose path ends in `/u/ID`, or nil for any other URL.
    private static func parseAccountID(fromAvatarURL url: String) -> Int? {
        let lastComponents = url.prefix { $0 != "?" }.split(separator: "/").suffix(2)
        return lastComponents.first == "u" ? lastComponents.last.flatMap { Int($0) } : nil
    }
}
