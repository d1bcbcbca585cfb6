/// The GraphQL error that is reported for a null node.
struct NodeError {
    static let resourceLimitsExceeded = NodeError(
        type: "RESOURCE_LIMITS_EXCEEDED", message: "Resource limits for this query exceeded.")
    static let forbidden = NodeError(type: "FORBIDDEN", message: "Resource not accessible by integration")

    let type: String
    let message: String

    static func makeNotFound(_ nodeID: String) -> NodeError {
        NodeError(type: "NOT_FOUND", message: "Could not resolve to a node with the global id of '\(nodeID)'")
    }
}

/// An error and the path of its node. Each element of `path` is a JSON literal.
typealias NodeFailure = (path: [String], error: NodeError)

extension JSONWriter {
    mutating func writeErrors(_ failures: [NodeFailure]) {
        guard !failures.isEmpty else { return }
        writeArray("errors", failures) { json, failure in
            json.writeObject {
                $0.writeField("type", failure.error.type)
                if !failure.path.isEmpty { $0.writeArray("path", failure.path) { $0.writeLiteral($1) } }
                $0.writeField("message", failure.error.message)
            }
        }
    }
}

/// GraphQL error responses. The status code is 200 even if the entire query fails.
extension HTTPResponse {
    static func makeGraphQLError(type: String, _ message: String) -> HTTPResponse {
        makeJSONObject { $0.writeErrors([([], NodeError(type: type, message: message))]) }
    }

    /// Returns the validation error for the unknown `User` field `name`. Validation errors have no `type` key.
    static func makeUndefinedFieldError(_ name: String) -> HTTPResponse {
        makeJSONObject { json in
            json.writeArray("errors", [name]) { json, name in
                json.writeObject { json in
                    json.writeArray("path", ["query", "nodes", "... on User", name]) { $0.writeString($1) }
                    json.writeObject("extensions") {
                        $0.writeField("code", "undefinedField")
                        $0.writeField("typeName", "User")
                        $0.writeField("fieldName", name)
                    }
                    json.writeField("message", "Field '\(name)' doesn't exist on type 'User'")
                }
            }
        }
    }
}
