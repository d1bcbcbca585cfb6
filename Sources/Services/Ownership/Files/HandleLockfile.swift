import Model

/// A lockfile of `LOGIN ID` lines, which pins each login to the account that held it when the line was written.
package struct HandleLockfile: Equatable, Sendable {
    /// The account IDs, keyed by lowercase login.
    package var idsByLogin: [String: Int] = [:]
    private var commentLines: [String] = []
    private var lineEnding = "\n"

    package init() {}

    /// Parses the contents of a lockfile.
    package init(_ bytes: [UInt8]) throws(ParseError) {
        if bytes.firstOffset(of: "\r", from: 0) != nil { lineEnding = "\r\n" }
        for line in bytes.trimmedLineRanges {
            let text = bytes.decodeString(in: line)
            guard !text.hasPrefix("#") else {
                commentLines.append(text)
                continue
            }
            let fields = text.split(whereSeparator: \.isWhitespace)
            let login = fields.first?.trimmingPrefix("@").lowercased() ?? ""
            guard fields.count == 2, Login.isValid(login), let id = Int(fields[1]), id > 0 else {
                let excerpt = String(text.prefix(ParseLimits.maxExcerptLength))
                throw ParseError(.invalidLockfileEntry(excerpt: excerpt), at: line.lowerBound)
            }
            if let previousID = idsByLogin.updateValue(id, forKey: login), previousID != id {
                throw ParseError(.conflictingIDs(login: login), at: line.lowerBound)
            }
        }
    }

    /// The serialized file: the comment lines, followed by the entries sorted by login.
    package var bytes: [UInt8] {
        let lines = commentLines + idsByLogin.sorted { $0.key < $1.key }.map { "\($0.key) \($0.value)" }
        return Array(lines.map { $0 + lineEnding }.joined().utf8)
    }
}
