import Model

extension Source {
    /// The query term that matches the members of this source. It is not quoted for the shell.
    package var queryTerm: String {
        let prefix = Query.Qualifier(rawValue: kind.rawValue) == nil ? "" : "in:"
        let needsQuotes = Query.splitIntoTokens(target).count > 1
        return prefix + (needsQuotes ? "\(kind.rawValue):\"\(target)\"" : name)
    }
}
