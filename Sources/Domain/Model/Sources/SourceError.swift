/// The reason that text could not be parsed as a source or a login.
package enum SourceError: Error, Hashable, Sendable {
    case unknownKind(String)
    case invalidTarget(String, kind: Source.Kind)
    /// The text names a repository or a team without a kind, so it could mean any of `candidates`.
    case ambiguous(String, candidates: [Source])
    case invalidLogin(String)
}
