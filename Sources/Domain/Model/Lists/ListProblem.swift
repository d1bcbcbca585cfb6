/// The reason that a list could not be synced. The list keeps its cached members.
package enum ListProblem: Error, Hashable, Codable, Sendable {
    /// GitHub has never confirmed that the source exists.
    case notFound
    /// GitHub returns 404 for a source that it has confirmed before.
    case noLongerVisible
    case needsToken
    /// `@me` cannot be resolved, because a GitHub App's token does not belong to a user.
    case tokenHasNoUser
    /// The token must be authorized for the organization at `url`.
    case needsSingleSignOn(url: String?)
    /// GitHub restricts the list to users with `requiredAccess`.
    case accessDenied(requiredAccess: RequiredAccess)
    /// GitHub does not serve the list because of its size. A retry cannot succeed.
    case tooLarge
    case errorResponse(statusCode: Int, message: String)
    case requestFailed(RequestFailure)
    /// The token can access only the public members, whereas an earlier sync could access all members.
    case reducedVisibility
    /// The list's pattern no longer matches it, possibly only because the token cannot access it.
    case possiblyHidden
    /// The server's pages repeat or have no last page.
    case paginationLoop
    /// Some rows were missing or could not be decoded.
    case invalidRows
    /// The list changed during every scan, so some removals could not be confirmed.
    case modifiedDuringScan
    /// The pages omit `count` members, who may be hidden rather than removed.
    case unconfirmedMassRemoval(count: Int)
    /// The pages omit `count` members whose profiles could not be fetched to determine why.
    case unverifiedRemovals(count: Int)
    /// The stored cause is missing or is not one that this version recognizes.
    case unspecified

    /// Whether GitHub does not show the list at all, so that the list is either deleted or hidden from the token.
    package var mayHideList: Bool { [.notFound, .noLongerVisible, .possiblyHidden].contains(self) }

    private enum CodingKeys: String, CodingKey {
        case notFound = "unknown"
        case noLongerVisible = "noLongerVisible"
        case needsToken = "needsToken"
        case tokenHasNoUser = "tokenHasNoOwner"
        case needsSingleSignOn = "needsSingleSignOn"
        case accessDenied = "closed"
        case tooLarge = "tooLarge"
        case errorResponse = "refused"
        case requestFailed = "unreadable"
        case reducedVisibility = "narrowerView"
        case possiblyHidden = "possiblyHidden"
        case paginationLoop = "neverEnds"
        case invalidRows = "flawedRows"
        case modifiedDuringScan = "keptChanging"
        case unconfirmedMassRemoval = "suspectDepartures"
        case unverifiedRemovals = "uncheckedDepartures"
        case unspecified = "unspecified"
    }

    private enum NeedsSingleSignOnCodingKeys: String, CodingKey {
        case url = "address"
    }

    private enum AccessDeniedCodingKeys: String, CodingKey {
        case requiredAccess = "to"
    }

    private enum ErrorResponseCodingKeys: String, CodingKey {
        case statusCode = "status"
        case message = "message"
    }

    private enum RequestFailedCodingKeys: String, CodingKey {
        case _0 = "failure"
    }

    private enum UnconfirmedMassRemovalCodingKeys: String, CodingKey {
        case count = "count"
    }

    private enum UnverifiedRemovalsCodingKeys: String, CodingKey {
        case count = "count"
    }
}
