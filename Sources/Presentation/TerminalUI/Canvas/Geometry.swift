/// A size in cells or pixels. The initializer clamps negative dimensions to 0.
package struct Size: Hashable, Sendable {
    package var width: Int
    package var height: Int

    package init(width: Int, height: Int) {
        self.width = max(width, 0)
        self.height = max(height, 0)
    }
}

/// A rectangle whose origin is its top-left corner. Negative dimensions are clamped to 0.
package struct Rect: Hashable, Sendable {
    package let x: Int
    package let y: Int
    package let width: Int
    package let height: Int

    package init(x: Int, y: Int, width: Int, height: Int) {
        self.x = x
        self.y = y
        self.width = max(width, 0)
        self.height = max(height, 0)
    }

    package init(x: Int = 0, y: Int = 0, size: Size) { self.init(x: x, y: y, width: size.width, height: size.height) }

    package var size: Size { Size(width: width, height: height) }
    package var columns: Range<Int> { x..<x + width }
    package var rows: Range<Int> { y..<y + height }

    package func inset(left: Int = 0, top: Int = 0, right: Int = 0, bottom: Int = 0) -> Rect {
        Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
    }

    package func inset(horizontal: Int, vertical: Int) -> Rect {
        inset(left: horizontal, top: vertical, right: horizontal, bottom: vertical)
    }

    /// Returns the single row that is `offset` rows below the top edge.
    package func row(_ offset: Int) -> Rect { Rect(x: x, y: y + offset, width: width, height: 1) }

    package func contains(x: Int, y: Int) -> Bool { columns.contains(x) && rows.contains(y) }

    package func intersection(_ other: Rect) -> Rect {
        let columns = columns.clamped(to: other.columns)
        let rows = rows.clamped(to: other.rows)
        return Rect(x: columns.lowerBound, y: rows.lowerBound, width: columns.count, height: rows.count)
    }
}
