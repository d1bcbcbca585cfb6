import CGLib

/// A SHA-256 digest.
package struct SHA256 {
    package private(set) var bytes: [UInt8] = Array(repeating: 0, count: 32)

    package init(of content: [UInt8]) {
        let checksum = g_checksum_new(G_CHECKSUM_SHA256)
        defer { g_checksum_free(checksum) }
        g_checksum_update(checksum, content, content.count)
        var byteCount = gsize(bytes.count)
        g_checksum_get_digest(checksum, &bytes, &byteCount)
    }

    package var hexString: String { bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
