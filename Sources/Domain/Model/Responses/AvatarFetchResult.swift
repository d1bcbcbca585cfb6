/// The result of an avatar request.
package enum AvatarFetchResult: Hashable, Sendable {
    /// The reason that the server returned no usable image.
    package enum AvatarUnavailableReason: CaseIterable, Sendable {
        case notFound, tooLarge, notAnImage, corrupt
    }

    case image([UInt8], etag: String?)
    case notModified
    case unavailable(AvatarUnavailableReason)
}
