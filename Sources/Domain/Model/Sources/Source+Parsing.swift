import Text

extension Source {
    /// Parses `KIND:TARGET`, a login, `@ORG/SLUG` or a GitHub URL.
    package init(parsing text: String) throws(SourceError) {
        // The `in:` prefix of the query syntax is accepted and ignored.
        let text = text.trimmed.droppingPrefixIgnoringCase("in:") ?? text.trimmed
        if let url = SourceURL(text) {
            self = try Self.inferSource(from: url, text: text)
        } else if let colonIndex = text.prefix(while: { $0 != "/" }).firstIndex(of: ":") {
            // A colon after a slash is part of an enterprise team's slug.
            let prefix = String(text[..<colonIndex])
            guard let kind = Kind(rawValue: prefix.trimmed.lowercased()) else { throw .unknownKind(prefix) }
            try self.init(kind, parsing: text[colonIndex...].dropFirst().trimmed)
        } else if text.split(separator: "/").count > 1 {
            guard text.hasPrefix("@") else {
                throw Self.makeAmbiguityError(for: text, kinds: [.contributors, .stargazers, .team])
            }
            try self.init(.team, parsing: text)
        } else {
            try self.init(.user, parsing: text)
        }
    }

    /// Returns the host if `text` is a URL, with or without a `KIND:` prefix, and nil otherwise.
    package static func parseHost(from text: String) -> String? {
        let text = text.trimmed
        guard text.droppingPrefixIgnoringCase("search:") == nil else { return nil }
        return (SourceURL(text) ?? SourceURL(text.drop { $0 != ":" }.dropFirst().trimmed))?.host
    }

    private init(_ kind: Kind, parsing text: String) throws(SourceError) {
        guard let target = Self.parseTarget(text, for: kind) else {
            throw .invalidTarget(text, kind: kind)
        }
        self.init(kind: kind, target: target)
    }

    /// Returns the canonical form of the target in `text`, or nil if it is not valid for `kind`.
    private static func parseTarget(_ text: String, for kind: Kind) -> String? {
        let path =
            SourceURL(text)?.targetComponents
            ?? (text.droppingPrefixIgnoringCase("@") ?? text).split(separator: "/").map(\.trimmed)
        switch kind.traits.targetKind {
        case .query:
            return text.sanitizedForTerminal.split(separator: " ").joined(separator: " ").nonEmpty
        case .count:
            if text.lowercased() == "all" { return "all" }
            return UInt32(text.filter { $0 != "," }).flatMap { $0 > 0 ? String($0) : nil }
        case .account, .organization:
            if text.lowercased() == currentUserTarget {
                return kind.traits.targetKind == .account ? currentUserTarget : nil
            }
            return path.count == 1 && Login.isValid(path[0]) ? path[0] : nil
        case .team, .repository:
            guard path.count == 2, Login.isValid(path[0]) else { return nil }
            let name = path[1].lowercased().hasSuffix(".git") ? String(path[1].dropLast(4)) : path[1]
            let punctuation = kind == .team ? ".*:" : ".*"
            let hasValidBytes = name.utf8.allSatisfy { Login.isLoginByte($0) || punctuation.utf8.contains($0) }
            return hasValidBytes && name.contains { $0 != "." } ? "\(path[0])/\(name)" : nil
        }
    }

    /// Infers the kind of source from the page that `url` refers to. `text` is the unparsed form of `url`.
    private static func inferSource(from url: SourceURL, text: String) throws(SourceError) -> Source {
        if let searchQuery = url.searchQuery { return try Source(.search, parsing: searchQuery) }
        if url.isOrganizationPage {
            if url.kindHints.first == "outside-collaborators" { return try Source(.outside, parsing: text) }
            return try Source(url.targetComponents.count == 2 ? .team : .org, parsing: text)
        }
        let hintedKinds = url.kindHints.compactMap { Kind(rawValue: $0.lowercased()) }
        if url.targetComponents.count < 2 {
            return try Source(hintedKinds.first { $0 == .followers || $0 == .following } ?? .user, parsing: text)
        }
        guard let kind = hintedKinds.first(where: { $0 == .contributors || $0 == .stargazers }) else {
            throw makeAmbiguityError(for: text, kinds: [.contributors, .stargazers])
        }
        return try Source(kind, parsing: text)
    }

    private static func makeAmbiguityError(for text: String, kinds: [Kind]) -> SourceError {
        let candidates = kinds.compactMap { kind in parseTarget(text, for: kind).map { Source(kind: kind, target: $0) }
        }
        let placeholders = kinds.map { Source(kind: $0, target: "OWNER/NAME") }
        return .ambiguous(text, candidates: candidates.isEmpty ? placeholders : candidates)
    }
}
