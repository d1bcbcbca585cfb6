/// A failure to obtain a complete HTTP response.
package struct TransportError: Error, Equatable {
    /// The category of the failure.
    package enum Kind: Sendable {
        /// No connection could be established.
        case unreachable
        /// The server's TLS certificate failed verification.
        case untrustedCertificate
        /// The connection was reset, or the transfer stalled.
        case interrupted
        case responseTooLarge
        /// libcurl is not installed or is too old.
        case libraryMissing
    }

    package let kind: Kind
    package let reason: String
}
