import Model

/// Finds `@mona`, `@acme/core`, profile URLs and GitHub noreply email addresses in free text.
struct MentionScanner {
    private static let gitHubHost = "github.com"
    private static let noreplySuffix = "@users.noreply.github.com"
    private static let botSuffix = "[bot]"
    private static let escapedBotSuffix = "\\[bot\\]"
    private static let maxLoginLength = 100
    /// The maximum number of bytes next to a link's text that are searched for the link's URL.
    private static let maxLinkSearchBytes = 200

    private let bytes: [UInt8]
    private let endOffset: Int
    private var currentOffset: Int
    private var lastMentionEnd = -1

    init(_ bytes: [UInt8], in range: Range<Int>) {
        self.bytes = bytes
        currentOffset = range.lowerBound
        endOffset = range.upperBound
    }

    /// Returns the next mention, or nil at the end of the range.
    mutating func scanNextMention() -> Mention? {
        while currentOffset < endOffset {
            let offset = currentOffset
            currentOffset += 1
            let candidate: Mention?
            switch bytes[offset] {
            case UInt8(ascii: "/"): candidate = parseProfileURL(slashOffset: offset)
            case UInt8(ascii: "@"):
                candidate = parseNoreplyEmail(atSignOffset: offset) ?? parseHandle(atSignOffset: offset)
            default: continue
            }
            guard let mention = candidate, mention.nameRange.lowerBound > lastMentionEnd,
                mention.nameRange.upperBound <= endOffset
            else { continue }
            lastMentionEnd = mention.nameRange.upperBound
            return mention
        }
        return nil
    }

    /// Parses `@LOGIN` or `@ORG/SLUG`.
    private func parseHandle(atSignOffset: Int) -> Mention? {
        // Underscores before the `@` may open Markdown emphasis, and a backslash escapes the `@`.
        let precedingOffset = bytes.scanBackward(from: atSignOffset) { $0.isAny(of: "_\\") } - 1
        let precedingByte = bytes[orZero: precedingOffset]
        let isInsideWord = precedingByte.isLoginCharacter || precedingByte.isAny(of: "./+@")
        // A slash may separate two handles, as in `@a/@b`.
        let isAfterSeparator = precedingOffset == lastMentionEnd && precedingByte.isEqual(to: "/")
        guard !isInsideWord || isAfterSeparator, var range = scanLogin(from: atSignOffset + 1) else { return nil }
        if bytes[orZero: range.upperBound].isEqual(to: "/"), !bytes[orZero: range.upperBound + 1].isEqual(to: "@") {
            guard let slugRange = scanSlug(from: range.upperBound + 1),
                !bytes[orZero: slugRange.upperBound].isEqual(to: "/")
            else { return nil }
            range = range.lowerBound..<slugRange.upperBound
        }
        guard !isDomainContinuation(at: range.upperBound), !isExternalProfileLinkText(range) else { return nil }
        return Mention(handle: Handle(unescapeName(in: range)), nameRange: range, form: .atSign)
    }

    /// Parses `github.com/LOGIN`.
    private func parseProfileURL(slashOffset: Int) -> Mention? {
        var hostStart = slashOffset - Self.gitHubHost.utf8.count
        // Comparing the last letter of the host first rejects most slashes cheaply.
        guard bytes[orZero: slashOffset - 1].lowercased.isEqual(to: "m"), bytes.matches(Self.gitHubHost, at: hostStart)
        else { return nil }
        if bytes.matches("www.", at: hostStart - 4) { hostStart -= 4 }
        let precedingByte = bytes[orZero: bytes.scanBackward(from: hostStart) { $0.isEqual(to: "_") } - 1]
        let isInsidePath = precedingByte.isEqual(to: "/") && !bytes[orZero: hostStart - 2].isEqual(to: "/")
        guard !precedingByte.isLoginCharacter, !precedingByte.isAny(of: ".@"), !isInsidePath,
            let range = scanLogin(from: slashOffset + 1), isProfileURLEnd(at: range.upperBound)
        else { return nil }
        let handle = Handle(unescapeName(in: range))
        guard !ReservedNames.gitHubSitePaths.contains(handle.normalizedName) else { return nil }
        return Mention(handle: handle, nameRange: range, form: .profileURL)
    }

    /// Parses `ID+LOGIN@users.noreply.github.com`.
    private func parseNoreplyEmail(atSignOffset: Int) -> Mention? {
        guard bytes.matches(Self.noreplySuffix, at: atSignOffset) else { return nil }
        let botSuffixStart = atSignOffset - Self.botSuffix.utf8.count
        let nameEnd = bytes.matches(Self.botSuffix, at: botSuffixStart) ? botSuffixStart : atSignOffset
        let loginStart = bytes.scanBackward(from: nameEnd, while: \.isLoginCharacter)
        let plusOffset = loginStart - 1
        guard bytes[orZero: plusOffset].isEqual(to: "+"),
            !isDomainContinuation(at: atSignOffset + Self.noreplySuffix.utf8.count)
        else { return nil }
        let idRange = bytes.scanBackward(from: plusOffset, while: \.isDigit)..<plusOffset
        let login = bytes.decodeString(in: loginStart..<atSignOffset)
        guard let id = Int(bytes.decodeString(in: idRange)), Login.isValid(login) else { return nil }
        return Mention(handle: Handle(login, accountID: id), nameRange: loginStart..<atSignOffset, form: .noreplyEmail)
    }

    /// Returns the range of the team slug that begins at `start`, including the prefix of an enterprise team.
    private func scanSlug(from start: Int) -> Range<Int>? {
        let prefix = Source.enterpriseSlugPrefix
        guard bytes.matches(prefix, at: start), let nameRange = scanLogin(from: start + prefix.utf8.count) else {
            return scanLogin(from: start)
        }
        return start..<nameRange.upperBound
    }

    /// Returns the range of the login or team slug that begins at `start`, including any `[bot]` suffix.
    private func scanLogin(from start: Int) -> Range<Int>? {
        var end = bytes.scanForward(from: start, while: \.isLoginCharacter)
        // Markdown may escape an underscore inside a login.
        while bytes.matches("\\_", at: end) { end = bytes.scanForward(from: end + 1, while: \.isLoginCharacter) }
        // Trailing underscores close Markdown emphasis and are not part of the login.
        while end > start, bytes[end - 1].isAny(of: "_\\") { end -= 1 }
        let isBeforeAccentedLetter = (0xC3...0xC9).contains(bytes[orZero: end])
        guard (1...Self.maxLoginLength).contains(end - start), !bytes[start].isAny(of: "-_\\"), !isBeforeAccentedLetter
        else { return nil }
        if bytes.matches(Self.botSuffix, at: end) {
            end += Self.botSuffix.utf8.count
        } else if bytes.matches(Self.escapedBotSuffix, at: end) {
            end += Self.escapedBotSuffix.utf8.count
        }
        return start..<end
    }

    private func unescapeName(in range: Range<Int>) -> String {
        String(decoding: bytes[range].filter { !$0.isEqual(to: "\\") }, as: UTF8.self)
    }

    /// Returns whether a domain follows at `offset`, as it does after the name in `@mona@example.social`.
    private func isDomainContinuation(at offset: Int) -> Bool {
        let nextByte = bytes[orZero: offset + 1]
        return bytes[orZero: offset].isAny(of: ".@") && nextByte.isLoginCharacter && !nextByte.isEqual(to: "_")
    }

    /// Returns whether the URL's path ends at `offset` instead of continuing with a repository name.
    private func isProfileURLEnd(at offset: Int) -> Bool {
        guard bytes[orZero: offset].isEqual(to: "/") else {
            return bytes.matches(".png", at: offset) || !isDomainContinuation(at: offset)
        }
        let nextByte = bytes[orZero: offset + 1]
        let isSentenceEnd = nextByte.isEqual(to: ".") && bytes[orZero: offset + 2].isWhitespace
        return nextByte.isWhitespace || nextByte.isAny(of: ")]>\"',;?#|") || bytes.matches("</", at: offset + 1)
            || isSentenceEnd
    }

    /// Returns whether `nameRange` is the text of a link to that name on another site: `[@mona](https://x.com/mona)`.
    private func isExternalProfileLinkText(_ nameRange: Range<Int>) -> Bool {
        let linkTarget: ArraySlice<UInt8>
        if bytes.matches("](", at: nameRange.upperBound) || bytes.matches(" <http", at: nameRange.upperBound) {
            let followingBytes = bytes[(nameRange.upperBound + 2)...].prefix(Self.maxLinkSearchBytes)
            linkTarget = followingBytes.prefix { !$0.isAny(of: ")> ") }
        } else if bytes.matches("</a>", at: nameRange.upperBound) {
            let precedingBytes = bytes[..<nameRange.lowerBound].suffix(Self.maxLinkSearchBytes)
            let tagStart = precedingBytes.lastIndex { $0.isEqual(to: "<") } ?? precedingBytes.startIndex
            linkTarget = precedingBytes[tagStart...]
        } else {
            return false
        }
        func targetContains(_ text: String) -> Bool { linkTarget.indices.contains { bytes.matches(text, at: $0) } }
        let lowercaseName = bytes.decodeString(in: nameRange).lowercased()
        return targetContains("://") && !targetContains("://github.") && !targetContains("://www.github.")
            && (targetContains("/" + lowercaseName) || targetContains("/@" + lowercaseName))
    }
}
