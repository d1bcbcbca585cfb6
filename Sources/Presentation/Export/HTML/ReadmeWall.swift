import Model
import Text

/// An avatar wall for a README: an HTML paragraph whose images are loaded from GitHub.
///
/// `SVGWall` is unsuitable there, because GitHub displays an SVG as one image without links and removes `data:` URLs.
/// The content of the paragraph is not parsed as Markdown.
package struct ReadmeWall {
    /// GitHub truncates a README after this many bytes.
    package static let maxByteCount: Int = 500 << 10

    private static let tileTemplate = HTMLTemplate(PackageResources.readme_tile_html)
    /// Avatars are requested at twice their displayed size, for high-density screens.
    private static let avatarPixelSize: Int = 128

    private let columnCount: Int?
    private var tiles: [Markup] = []

    /// If `columnCount` is nil, rows wrap at the width of the page.
    package init(columnCount: Int?) { self.columnCount = columnCount }

    package mutating func addTile(_ account: Account) {
        var values = account.identityTemplateValues
        values["avatarURL"] = account.identity.avatarURL.flatMap(WebURL.validateURL).flatMap { url in
            "\(url)\(url.contains("?") ? "&" : "?")s=\(Self.avatarPixelSize)".escapedMarkup
        }
        tiles.append(Self.tileTemplate.render(with: values))
    }

    package var bytes: [UInt8] {
        var bytes = Array("<p>\n".utf8)
        for (index, tile) in tiles.enumerated() {
            if let columnCount, index > 0, index.isMultiple(of: columnCount) { bytes += "<br>\n".utf8 }
            bytes += tile.bytes + "\n".utf8
        }
        return bytes + "</p>\n".utf8
    }
}
