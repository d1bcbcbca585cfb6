import Model

extension RateLimitResource {
    /// The name of the resource's quota in messages.
    package var displayName: String {
        switch self {
        case .core: "REST"
        case .search: "search"
        case .graphql: "GraphQL"
        }
    }
}
