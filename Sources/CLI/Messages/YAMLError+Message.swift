import YAML

extension YAMLError {
    /// The error as a sentence, without its path and line number.
    var message: String {
        switch self {
        case .invalidSyntax(let error): "Invalid YAML: \(error.detail)."
        case .nestingTooDeep(let maxDepth, _): "The file is nested more than \(maxDepth) levels deep."
        case .multipleDocuments: "Expected one YAML document, but found a second."
        }
    }
}
