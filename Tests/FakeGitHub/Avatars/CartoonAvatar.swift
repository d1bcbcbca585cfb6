import Glibc

/// A cartoon avatar that is generated from a variant number. Odd variants have short hair.
struct CartoonAvatar {
    private enum Hairstyle {
        case long, bob, bun, pigtails, afro
        case cropped, swept, quiff, curly, beanie
    }

    private static let outlineColor: Canvas.Color = 0x2B2330
    private static let white: Canvas.Color = 0xFFFFFF
    private static var headShape: Shape { .box(x: 37...91, y: 28...94, cornerRadius: 27) }
    private static var scalpShape: Shape { .oval(64, 54, 31, 33) }

    private let hairstyle: Hairstyle
    private let backgroundColor: Canvas.Color
    private let skinColor: Canvas.Color
    private let hairColor: Canvas.Color
    private let shirtColor: Canvas.Color
    /// The corner radius of the glasses, or nil if the avatar has no glasses.
    private let glassesCornerRadius: Double?
    private let hasBeard: Bool
    private let hasEarrings: Bool
    private let hasCollar: Bool
    private let isGrinning: Bool

    init(variant: Int) {
        var random = SeededGenerator(seed: UInt64(variant) &+ 7_000)
        let hasShortHair = !variant.isMultiple(of: 2)
        let skinColors = [0xFFDFC4, 0xF8CFAE, 0xF0C09A, 0xE2AC80, 0xCB9063, 0xAD734A, 0x8E5B3B]
        let darkHairColors = [0x26202B, 0x3B2A24, 0x2E2A3A, 0x4A3026]
        let lightHairColors = [0x7A4A2B, 0xB5562E, 0xDDAA4F, 0x9A9AA6, 0x6B4FA0, 0x5C3A26]
        let skinColorIndex = random.nextInt(below: skinColors.count)
        skinColor = skinColors[skinColorIndex]
        hairColor = random.pickElement(skinColorIndex < 4 ? darkHairColors + lightHairColors : darkHairColors)
        hairstyle = random.pickElement(
            hasShortHair ? [.cropped, .swept, .quiff, .curly, .beanie] : [.long, .long, .bob, .bun, .pigtails, .afro])
        backgroundColor = random.pickElement([
            0xFFD6DC, 0xFFE3B8, 0xFBF0B2, 0xCDEFC9, 0xBFEDE6, 0xC4E2FB, 0xD5D7FC, 0xE9D2F7, 0xFFCDB8,
        ])
        shirtColor = random.pickElement([
            0x3D6FD9, 0xE5584F, 0x2A9D8F, 0xF0A030, 0x7B5CD6, 0x34425E, 0xDE5C97, 0x4C9F50,
        ])
        glassesCornerRadius = random.nextBool(percent: 30) ? random.pickElement([4.5, 8.5]) : nil
        hasBeard = hasShortHair && random.nextBool(percent: 35)
        hasEarrings = !hasShortHair && random.nextBool(percent: 50)
        hasCollar = random.nextBool(percent: 50)
        isGrinning = random.nextBool(percent: 55)
    }

    func drawCanvas() -> Canvas {
        var canvas = Canvas(background: backgroundColor)
        for shape in backHairShapes {
            canvas.fill(shape, Canvas.blendColors(hairColor, Self.outlineColor, percent: 15))
        }
        drawBody(on: &canvas)
        drawFeatures(on: &canvas)
        for shape in frontHairShapes { canvas.fill(shape, hairColor) }
        if hairstyle == .beanie {
            canvas.fill(Shape.oval(64, 44, 30, 30).clipped(toRows: 0...44), shirtColor)
            canvas.fill(
                .box(x: 32...96, y: 35...47, cornerRadius: 5), Canvas.blendColors(shirtColor, Self.white, percent: 30))
        }
        if let glassesCornerRadius {
            let lens = Shape.box(x: 43.8...60.2, y: 55.3...70.7, cornerRadius: glassesCornerRadius - 1.8)
            canvas.fill(
                Shape.box(x: 42...62, y: 53.5...72.5, cornerRadius: glassesCornerRadius).subtracting(lens).mirrored,
                Self.outlineColor)
            canvas.fill(.box(x: 61...67, y: 60.5...62.3), Self.outlineColor)
        }
        return canvas
    }

    private var shadedSkinColor: Canvas.Color { Canvas.blendColors(skinColor, 0x7A3B28, percent: 22) }

    private func drawBody(on canvas: inout Canvas) {
        canvas.fill(.oval(64, 136, 47, 36), shirtColor)
        if hasCollar { canvas.fill(Shape.oval(64, 102, 17, 15).clipped(toRows: 101...128), Self.white) }
        canvas.fill(.box(x: 53...75, y: 80...112, cornerRadius: 11), shadedSkinColor)
        canvas.fill(Shape.circle(36.5, 66, 6).mirrored, Canvas.blendColors(skinColor, shadedSkinColor, percent: 50))
        if hasEarrings { canvas.fill(Shape.circle(35.5, 74, 2.8).mirrored, 0xFFC93C) }
        canvas.fill(Self.headShape, skinColor)
    }

    private func drawFeatures(on canvas: inout Canvas) {
        canvas.fill(Shape.oval(46.5, 73, 5, 3.6).mirrored, Canvas.blendColors(skinColor, 0xF0605D, percent: 25))
        if hasBeard {
            let jaw = Shape.box(x: 37...91, y: 28...98, cornerRadius: 27).clipped(toRows: 62...98)
            canvas.fill(jaw.subtracting(.oval(64, 60, 25, 15)).subtracting(.oval(64, 81.5, 10.5, 6.5)), hairColor)
        }
        canvas.fill(Shape.oval(52.5, 63, 2.9, 3.5).mirrored, Self.outlineColor)
        for x in [53.4, 76.4] { canvas.fill(.circle(x, 61.7, 1), Self.white) }
        canvas.fill(Shape.oval(52, 55, 5.5, 3.4).subtracting(.oval(52, 57, 6.5, 3.4)).mirrored, hairColor)
        canvas.fill(Shape.oval(64, 70, 3.6, 3.2).subtracting(.oval(64, 68, 3.8, 3)), shadedSkinColor)
        if isGrinning {
            canvas.fill(Shape.oval(64, 78, 8, 8).clipped(toRows: 78...90), 0x7D2E35)
            canvas.fill(Shape.oval(64, 78, 6.8, 5).clipped(toRows: 78...81), Self.white)
        } else {
            canvas.fill(Shape.oval(64, 78, 8, 6).subtracting(.oval(64, 75.5, 9, 6.2)), 0x7D2E35)
        }
    }

    private var backHairShapes: [Shape] {
        switch hairstyle {
        case .long: [.box(x: 28...100, y: 20...140, cornerRadius: 36)]
        case .bob:
            [Shape.oval(64, 64, 38, 44).clipped(toRows: 0...70), .box(x: 26...102, y: 52...94, cornerRadius: 12)]
        case .bun: [.circle(64, 18, 13)]
        case .pigtails: [Shape.oval(28, 76, 10, 19).mirrored]
        case .afro: makeCurlShapes(radiusX: 31, radiusY: 29, curlRadius: 13, steps: -1...9)
        case .cropped, .swept, .quiff, .curly, .beanie: []
        }
    }

    private var frontHairShapes: [Shape] {
        let hairOutline = Self.scalpShape.clipped(toRows: 0...62)
        let shortHairShape = hairOutline.subtracting(.box(x: 40...88, y: 39...100, cornerRadius: 15))
        switch hairstyle {
        case .long, .pigtails:
            return [hairOutline.subtracting(.oval(64, 76, 27, 38)), Shape.oval(49, 37, 15, 10).mirrored]
        case .bob: return [hairOutline.subtracting(.box(x: 40...88, y: 47...100, cornerRadius: 4))]
        case .bun, .afro: return [hairOutline.subtracting(.oval(64, 66, 26, 28))]
        case .cropped, .beanie: return [shortHairShape]
        case .swept: return [shortHairShape, .oval(56, 35, 23, 12)]
        case .quiff: return [shortHairShape, .oval(68, 26, 23, 12)]
        case .curly: return [shortHairShape] + makeCurlShapes(radiusX: 25, radiusY: 23, curlRadius: 9, steps: 1...7)
        }
    }

    /// Returns one circle per element of `steps` on an elliptical arc above the head. Steps 0 and 8 are the two ends of
    /// the half ellipse.
    private func makeCurlShapes(radiusX: Double, radiusY: Double, curlRadius: Double, steps: ClosedRange<Int>)
        -> [Shape]
    {
        steps.map { step in
            let angle = Double(step) * .pi / 8
            return .circle(64 + radiusX * cos(angle), 51 - radiusY * sin(angle), curlRadius)
        }
    }
}
