import FoundationEssentials
import Text

/// The page's only script, concatenated from the JavaScript resources.
enum PageScript {
    static let source: Markup = Markup(
        trusted: [
            PackageResources.cards_js, PackageResources.avatars_js, PackageResources.sections_js,
            PackageResources.nav_js, PackageResources.normalization_js, PackageResources.query_parser_js,
            PackageResources.search_js, PackageResources.profile_js, PackageResources.keyboard_js,
            PackageResources.page_js,
        ].joined())

    /// The Base64 SHA-256 digest of `source`. The Content-Security-Policy allows only the script with this hash.
    static var hash: Markup { Markup(trusted: Data(SHA256(of: source.bytes).bytes).base64EncodedData()) }
}
