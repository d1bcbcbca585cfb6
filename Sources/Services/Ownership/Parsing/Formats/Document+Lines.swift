import Model

/// Parsing of the formats that have one entry per line.
extension Document {
    mutating func parseCodeOwners() throws(ParseError) {
        for line in bytes.trimmedLineRanges where !bytes[line.lowerBound].isEqual(to: "#") {
            let pathRange = line.lowerBound..<findPathEnd(in: line)
            try ParseLimits.checkCapacity(for: .rules, currentCount: codeRanges.ranges.count, at: line.lowerBound)
            codeRanges.append(pathRange)
            // GitHub treats a no-break space as part of the path, so an owner that follows one has no effect.
            if let spaceOffset = pathRange.first(where: { bytes.matches("\u{A0}@", at: $0) }) {
                try recordError(in: spaceOffset..<pathRange.upperBound) { .noBreakSpaceBeforeOwner(excerpt: $0) }
            }
            let ownersEnd =
                bytes.firstOffset(of: "#", from: pathRange.upperBound, to: line.upperBound) ?? line.upperBound
            var ownerStart = bytes.scanForward(from: pathRange.upperBound) { $0.isAny(of: " \t") }
            while ownerStart < ownersEnd {
                let ownerEnd = min(bytes.scanForward(from: ownerStart) { !$0.isAny(of: " \t\r\n") }, ownersEnd)
                try parseCodeOwner(in: ownerStart..<ownerEnd)
                ownerStart = bytes.scanForward(from: ownerEnd) { $0.isAny(of: " \t") }
            }
        }
    }

    mutating func parseSecurityContacts() throws(ParseError) {
        for line in bytes.trimmedLineRanges {
            let entryEnd = bytes.firstOffset(of: "#", from: line.lowerBound, to: line.upperBound) ?? line.upperBound
            let bulletLength = bytes.matches("- ", at: line.lowerBound) ? 2 : 0
            let entryRange = bytes.trimmingWhitespace(in: (line.lowerBound..<entryEnd).dropFirst(bulletLength))
            if !entryRange.isEmpty { try parseLoginEntry(in: entryRange, form: .bareLogin) }
        }
    }

    /// Parses an entry that should be one login without an `@`. `@mona` and email addresses are accepted too.
    mutating func parseLoginEntry(
        in range: Range<Int>, form: Mention.Form, usage: Handle.Usage = .ordinary
    ) throws(ParseError) {
        let name = bytes.decodeString(in: range)
        let components = name.utf8.split(separator: UInt8(ascii: "/"), maxSplits: 1, omittingEmptySubsequences: false)
        if components.allSatisfy({ Login.isValid(Substring($0)) }) {
            try addMention(Mention(handle: Handle(name, usage: usage), nameRange: range, form: form))
            return
        }
        let mentionCount = try scanMentions(in: range, usage: usage)
        let mayBeEmailAddress = bytes[range].dropFirst().contains { $0.isEqual(to: "@") }
        if mentionCount == 0, !mayBeEmailAddress { try recordError(in: range) { .invalidLogin(excerpt: $0) } }
    }

    /// Records an error unless all of `range` is one owner, because GitHub skips a rule if even a comma is attached.
    private mutating func parseCodeOwner(in range: Range<Int>) throws(ParseError) {
        let mention = try scanMentions(in: range, usage: .codeOwner) == 1 ? mentions.last : nil
        let isHandle =
            mention?.form == .atSign && mention?.fullRange == range && !bytes[range].contains { $0.isEqual(to: "\\") }
        guard !isHandle, !isEmailAddress(range) else { return }
        try recordError(in: range) { .invalidCodeOwner(excerpt: $0) }
    }

    private func isEmailAddress(_ range: Range<Int>) -> Bool {
        guard let atSignOffset = bytes.firstOffset(of: "@", from: range.lowerBound, to: range.upperBound) else {
            return false
        }
        let localPart = bytes[range.lowerBound..<atSignOffset]
        let domain = bytes[atSignOffset + 1..<range.upperBound]
        let domainLabels = domain.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
        return !localPart.isEmpty && !localPart.contains { $0.isAny(of: ",;:<>()\"") }
            && domainLabels.count > 1 && domainLabels.allSatisfy { !$0.isEmpty && $0.allSatisfy(\.isLoginCharacter) }
    }

    /// Scans `range` as free text, adds its mentions, and returns the number of mentions added.
    private mutating func scanMentions(in range: Range<Int>, usage: Handle.Usage) throws(ParseError) -> Int {
        let previousCount = mentions.count
        var scanner = MentionScanner(bytes, in: range)
        while var mention = scanner.scanNextMention() {
            mention.handle.usage = usage
            try addMention(mention)
        }
        return mentions.count - previousCount
    }

    /// Returns the end offset of a rule's path. Escaped spaces and a GitLab `[Section name]` are part of the path.
    private func findPathEnd(in line: Range<Int>) -> Int {
        var offset = line.lowerBound
        if bytes[offset].isEqual(to: "[") || bytes.matches("^[", at: offset) {
            offset = bytes.firstOffset(of: "]", from: offset, to: line.upperBound) ?? offset
        }
        while offset < line.upperBound, !bytes[offset].isAny(of: " \t") {
            offset += bytes[offset].isEqual(to: "\\") ? 2 : 1
        }
        return min(offset, line.upperBound)
    }
}
