import Model
import SQLite

extension Writer {
    /// Stores the identity of the token that the following sync uses, which is nil for anonymous access.
    package func saveCredentialIdentity(_ identity: CredentialIdentity?) throws {
        let previousIdentity: CredentialIdentity? = try reader.fetchJSON(for: .credentialIdentity)
        guard identity != previousIdentity else { return }
        try setJSON(for: .credentialIdentity, to: identity)
        if identity?.tokenDigest != previousIdentity?.tokenDigest { try setText(for: .tokenExpiresAt, to: nil) }
        if let identity { try replaceTokenDigest(with: identity) }
        try restartInterruptedScans(isSameKey: identity?.key == previousIdentity?.key)
    }

    /// Data from ghcache 0.2, and from a sync that could not identify its token, is stored with the token's digest.
    private func replaceTokenDigest(with identity: CredentialIdentity) throws {
        try database.execute(
            "UPDATE lists SET credential = ? WHERE credential = ?", [identity.key, identity.tokenDigest])
        for setting in [Setting.currentUserCredentialKey, .unfinishedPassCredentialKey]
        where try reader.fetchText(for: setting) == identity.tokenDigest {
            try setText(for: setting, to: identity.key)
        }
    }

    /// Makes interrupted scans start at page 1, so that no scan combines the pages that two credentials see. The list of
    /// all accounts is the same for every credential. A token with the same key can still have a higher visibility (the
    /// column `view`), which matters to a scan that has listed only public members.
    private func restartInterruptedScans(isSameKey: Bool) throws {
        try database.execute(
            "UPDATE lists SET next_page = 1 WHERE next_page > 1 AND kind != ? AND (NOT ? OR view = ?)",
            [Source.Kind.users.rawValue, isSameKey, OrganizationVisibility.nonMember.rawValue])
    }
}
