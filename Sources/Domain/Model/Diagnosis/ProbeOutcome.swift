/// The result of testing one `Assumption` against a server. It holds no text from a profile.
package enum ProbeOutcome: Hashable, Sendable {
    /// The response that contradicts an assumption.
    package enum Evidence: Hashable, Sendable {
        case unexpectedContent
        case count(expected: Int, actual: Int)
        /// The assumption is false for lists of this kind.
        case sourceKind(Source.Kind)
        /// The names of the profile fields whose values differ.
        case differingFields([String])
        case errorResponse(RequestFailure)
    }

    case confirmed
    case refuted(Evidence)
    /// The token or the tracked sources provide no sample that could contradict the assumption.
    case notProbed
    /// A request failed, which neither confirms nor refutes the assumption.
    case inconclusive(RequestFailure)

    /// Returns `.confirmed` if `condition` is true, and otherwise `.refuted` with `evidence`.
    package static func confirm(if condition: Bool, else evidence: Evidence = .unexpectedContent) -> ProbeOutcome {
        condition ? .confirmed : .refuted(evidence)
    }
}
