import Text

/// An avatar URL, split into a stable URL and the query parameters that vary between responses.
struct AvatarURL {
    let url: String
    /// The `u` parameter, which changes when the image changes.
    let version: String?
    /// The `token` parameter, which ghe.com avatar hosts require.
    let signature: String?

    init(_ text: String) {
        let bytes = text.utf8
        let queryStart = bytes.firstIndex(of: UInt8(ascii: "?")) ?? bytes.endIndex
        var stableItems: [Substring] = []
        var version: String?
        var signature: String?
        var baseURL = String(text[..<queryStart])
        for item in bytes[queryStart...].dropFirst().split(separator: UInt8(ascii: "&")).map(Substring.init) {
            switch Substring(item.utf8.prefix { $0 != UInt8(ascii: "=") }) {
            case "u": version = item.dropFirst(2).nonEmpty
            // A JWT-signed URL expires within minutes, but the equivalent public URL remains valid.
            case "jwt": baseURL = baseURL.replacing("://private-avatars.", with: "://avatars.")
            case "token": signature = item.dropFirst(6).nonEmpty
            case "s", "size": break
            default: stableItems.append(item)
            }
        }
        url = stableItems.isEmpty ? baseURL : baseURL + "?" + stableItems.joined(separator: "&")
        self.version = version
        self.signature = signature
    }
}
