import GitHub
import Model

extension SyncSettings {
    /// Throws if `credential` is malformed, or would be sent to `endpoint` without encryption.
    func validateCredential() throws(SyncPreconditionError) {
        guard let credential else { return }
        guard credential.isWellFormed else { throw .tokenMalformed(origin: credential.origin) }
        guard endpoint.isSafeForTokens else { throw .tokenOverPlainHTTP(host: endpoint.host) }
    }
}
