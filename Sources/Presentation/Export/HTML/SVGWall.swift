import Model
import Posix
import Query

/// Streams an SVG grid of circular, linked avatars in the order in which they are added.
package struct SVGWall {
    package static let maxAccountCount: Int = 10_000

    private static let headerTemplate = HTMLTemplate(PackageResources.wall_svg)
    private static let tileTemplate = HTMLTemplate(PackageResources.tile_svg)
    /// The side length of `tile.svg` in pixels, including its margin.
    private static let tileSize: Int = 72
    /// A row with this many tiles fits the width of a README.
    private static let minDefaultColumnCount: Int = 12

    private let columnCount: Int
    private var tileCount: Int = 0
    private var output: BufferedWriter

    /// `expectedCount` determines the size of the image, so any additional tiles may be clipped.
    package init(expectedCount: Int, requestedColumnCount: Int?, to file: File) {
        let capacity = min(max(expectedCount, 1), Self.maxAccountCount)
        // By default, a large wall has an aspect ratio of 2:1.
        let defaultColumnCount = max(Self.minDefaultColumnCount, Int(Double(capacity * 2).squareRoot()))
        columnCount = min(max(requestedColumnCount ?? defaultColumnCount, 1), capacity)
        let rowCount = (capacity + columnCount - 1) / columnCount
        let header = Self.headerTemplate.render(with: [
            "width": Markup(columnCount * Self.tileSize), "height": Markup(rowCount * Self.tileSize),
        ])
        output = BufferedWriter(to: file)
        output.bytes += header.bytes
    }

    package mutating func addTile(_ viewModel: AccountViewModel) throws {
        let (row, column) = tileCount.quotientAndRemainder(dividingBy: columnCount)
        var values = viewModel.account.identityTemplateValues
        values["x"] = Markup(column * Self.tileSize)
        values["y"] = Markup(row * Self.tileSize)
        values["avatarURL"] = Markup(dataURLOf: viewModel.avatarBytes)
        if !viewModel.hasEmbeddableAvatar { values.merge(viewModel.account.placeholderTemplateValues) { $1 } }
        tileCount += 1
        output.bytes += "\n".utf8 + Self.tileTemplate.render(with: values).bytes
        try output.flushIfFull()
    }

    /// Closes the `<svg>` element and flushes the output.
    package mutating func finish() throws {
        output.bytes += "\n</svg>\n".utf8
        try output.flush()
    }
}
