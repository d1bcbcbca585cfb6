/// A 2D shape, defined by the horizontal spans that it covers on each scanline.
struct Shape {
    let top: Double
    let bottom: Double
    let spans: (_ y: Double) -> [Range<Double>]

    static func oval(_ x: Double, _ y: Double, _ radiusX: Double, _ radiusY: Double) -> Shape {
        Shape(top: y - radiusY, bottom: y + radiusY) { scanline in
            let normalizedY = (scanline - y) / radiusY
            guard abs(normalizedY) < 1 else { return [] }
            let halfWidth = radiusX * (1 - normalizedY * normalizedY).squareRoot()
            return [x - halfWidth..<x + halfWidth]
        }
    }

    static func circle(_ x: Double, _ y: Double, _ radius: Double) -> Shape { oval(x, y, radius, radius) }

    static func box(x: ClosedRange<Double>, y: ClosedRange<Double>, cornerRadius: Double = 0) -> Shape {
        Shape(top: y.lowerBound, bottom: y.upperBound) { scanline in
            guard y.contains(scanline) else { return [] }
            let cornerOffset = max(0, y.lowerBound + cornerRadius - scanline, scanline - y.upperBound + cornerRadius)
            let inset = cornerRadius - max(0, cornerRadius * cornerRadius - cornerOffset * cornerOffset).squareRoot()
            return [x.lowerBound + inset..<x.upperBound - inset]
        }
    }

    /// The union of this shape and its reflection across the vertical center line of the image.
    var mirrored: Shape {
        let sideLength = Double(FakeAvatar.sideLength)
        return Shape(top: top, bottom: bottom) { scanline in
            spans(scanline).flatMap { [$0, sideLength - $0.upperBound..<sideLength - $0.lowerBound] }
        }
    }

    func clipped(toRows range: ClosedRange<Double>) -> Shape {
        Shape(top: max(top, range.lowerBound), bottom: min(bottom, range.upperBound)) {
            range.contains($0) ? spans($0) : []
        }
    }

    func subtracting(_ other: Shape) -> Shape {
        Shape(top: top, bottom: bottom) { scanline in
            other.spans(scanline).reduce(spans(scanline)) { remainingSpans, removedSpan in
                remainingSpans.flatMap {
                    [
                        $0.clamped(to: -.infinity..<removedSpan.lowerBound),
                        $0.clamped(to: removedSpan.upperBound..<(.infinity)),
                    ]
                }
            }
        }
    }
}
