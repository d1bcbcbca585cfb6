import Model
import Text

/// A GraphQL response with many nodes of one type. Each node can succeed or fail independently.
struct GraphQLResponse<Content: Decodable>: Decodable {
    enum Node: Decodable {
        case found(Content)
        case notFound
        /// The node has an error or cannot be decoded. The other nodes remain usable.
        case unknown

        // A decoding error affects only this node, which the caller then fetches again.
        init(from decoder: any Decoder) { self = (try? Content(from: decoder)).map(Node.found) ?? .unknown }

        var content: Content? {
            if case .found(let content) = self { content } else { nil }
        }
    }

    private struct GraphQLError: Decodable {
        struct PathComponent: Decodable {
            let index: Int?

            // A path component is either a field name or an array index; only indices are needed.
            init(from decoder: any Decoder) { index = try? Int(from: decoder) }
        }

        let type: String?
        let message: String?
        let path: [PathComponent]?

        var nodeIndex: Int? { path?.dropFirst().first?.index }

        /// Whether neither a retry nor a smaller batch would help.
        var isPermanent: Bool {
            ["INSUFFICIENT_SCOPES", "FORBIDDEN"].contains(type) || message?.contains("doesn't exist on type") == true
        }
    }

    private let data: KeyedDecodingContainer<JSONKey>?
    private let errors: [GraphQLError]

    init(from decoder: any Decoder) throws {
        let body = try decoder.container(keyedBy: JSONKey.self)
        // `data` is null or absent if the whole query failed; `errors` then holds the cause.
        data = try? body.nestedContainer(keyedBy: JSONKey.self, forKey: "data")
        errors = try body.decodeIfPresent([GraphQLError].self, forKey: "errors") ?? []
    }

    /// The GraphQL rate limit points that GitHub charged for the query. Nil if the server has rate limiting disabled.
    var cost: Int? {
        let rateLimit = try? data?.nestedContainer(keyedBy: JSONKey.self, forKey: "rateLimit")
        return (try? rateLimit?.decode(UInt16.self, forKey: "cost")).map(Int.init)
    }

    /// Decodes the result of a `nodes(ids:)` query for `count` IDs. Throws if the query failed as a whole.
    func decodeNodes(count: Int) throws -> [Node] {
        guard var nodes = try? data?.decode([Node].self, forKey: "nodes"), nodes.count == count else { throw failure }
        for error in errors {
            guard let index = error.nodeIndex, nodes.indices.contains(index) else { continue }
            // A NOT_FOUND error whose path is `["nodes", index]` means that the node does not exist. Any other error
            // sets the failed field to null, which looks like an empty value. The node is then marked `.unknown`, so
            // that the caller fetches it again instead of clearing the cached field.
            nodes[index] = error.type == "NOT_FOUND" && error.path?.count == 2 ? .notFound : .unknown
        }
        if count > 1, errors.contains(where: \.isPermanent), nodes.allSatisfy({ $0.content == nil }) { throw failure }
        return nodes
    }

    /// Decodes aliased top-level fields, for which GitHub returns null without an error if the object does not exist. A
    /// field that cannot be decoded is `.unknown`.
    func decodeAliasedFields(_ aliases: [String]) throws -> [Node] {
        guard let data else { throw failure }
        let nullMeansNotFound = errors.allSatisfy { $0.type == "NOT_FOUND" }
        return aliases.map { JSONKey($0) }.map { key in
            guard (try? data.decodeNil(forKey: key)) != true else { return nullMeansNotFound ? .notFound : .unknown }
            return (try? data.decode(Node.self, forKey: key)) ?? .unknown
        }
    }

    /// The error to throw when the query failed as a whole.
    private var failure: any Error {
        let message = errors.first?.message?.sanitizedForTerminal.truncated(to: 200) ?? "no reason given"
        if errors.contains(where: { $0.type?.hasPrefix("RATE_LIMIT") == true }) || message.contains("rate limit") {
            return RetryReason.rateLimited
        }
        return errors.contains(where: \.isPermanent)
            ? RequestFailure.errorResponse(statusCode: 200, message: message)
            : RetryReason.transientFailure(.other(detail: message))
    }
}
