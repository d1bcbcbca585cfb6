import CGLib

extension String {
    /// The text split into words by POSIX shell quoting rules, without expansions. Nil if a quote is unterminated.
    package var shellWords: [String]? {
        guard !trimmed.isEmpty else { return [] }
        var wordCount: gint = 0
        var words: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>?
        guard g_shell_parse_argv(self, &wordCount, &words, nil) != 0 else { return nil }
        defer { g_strfreev(words) }
        return UnsafeBufferPointer(start: words, count: Int(wordCount)).compactMap { $0.map { String(cString: $0) } }
    }

    /// The text as a single shell word, quoted only if necessary, for commands that messages suggest.
    package var shellQuoted: String {
        let isSafeUnquoted = !isEmpty && allSatisfy { $0.isLetter || $0.isNumber || "@:/._-+=,".contains($0) }
        if isSafeUnquoted { return self }
        return "'" + split(separator: "'", omittingEmptySubsequences: false).joined(separator: #"'\''"#) + "'"
    }
}
