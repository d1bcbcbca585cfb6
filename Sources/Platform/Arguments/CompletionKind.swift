/// The candidates that shell completion offers for an operand or an option's value.
package enum CompletionKind: Equatable, Sendable {
    case disabled, paths, logins, queryTerms, trackedSources, sourcesOrLogins
    /// Both tracked and untracked sources.
    case sources
    case choices([String])
}
