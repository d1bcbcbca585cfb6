import Text

/// Validation and normalization of HTTP and HTTPS URLs.
package enum WebURL {
    /// Returns `url` if it is an HTTP or HTTPS URL of printable ASCII without spaces, and nil otherwise.
    /// Such a URL is safe to use in a link or to pass to another program.
    package static func validateURL(_ url: String) -> String? {
        removeScheme(from: url) != url && url.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? url : nil
    }

    package static func removeScheme(from url: String) -> String {
        url.droppingPrefixIgnoringCase("https://") ?? url.droppingPrefixIgnoringCase("http://") ?? url
    }

    /// Returns a safe URL for a profile's `blog` value, which users often enter without a scheme.
    package static func makeBlogURL(from blog: String) -> String? {
        validateURL(blog.trimmed) ?? (blog.contains(":") ? nil : validateURL("https://" + blog.trimmed))
    }
}
