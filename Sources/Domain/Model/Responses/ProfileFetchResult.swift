/// The result of a profile request.
package enum ProfileFetchResult: Hashable, Sendable {
    case found(FetchedProfile)
    case notModified
    case notFound
}
