/// A syntax error that libyaml reported.
package struct YAMLSyntaxError: Error, Equatable {
    /// libyaml's description of the error.
    package let detail: String
    package let position: YAMLPosition
}

/// The reason why `YAMLNode.parseDocument(_:)` failed.
package enum YAMLError: Error, Equatable {
    case invalidSyntax(YAMLSyntaxError)
    case nestingTooDeep(maxDepth: Int, position: YAMLPosition)
    /// `position` is the start of the second document's root node.
    case multipleDocuments(position: YAMLPosition)

    /// The 1-based number of the line that has the error.
    package var line: Int {
        switch self {
        case .invalidSyntax(let error): error.position.line
        case .nestingTooDeep(_, let position), .multipleDocuments(let position): position.line
        }
    }
}
