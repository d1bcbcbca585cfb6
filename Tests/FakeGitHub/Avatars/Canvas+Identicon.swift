extension Canvas {
    /// Returns a symmetric 5×5 pattern that resembles GitHub's default avatar.
    static func makeIdenticon(variant: Int) -> Canvas {
        var random = SeededGenerator(seed: UInt64(variant))
        let color = random.pickElement([0x6CB8D9, 0xD98C6C, 0x8FCB7A, 0xB58AD6, 0xDB7FA4, 0x5FC4B0, 0xD9B95C, 0x7F8FDB])
        var canvas = Canvas(background: 0xF0F0F0)
        for cellIndex in 0..<15 where random.nextBool(percent: 55) {
            let left = Double(14 + 20 * (cellIndex % 3))
            let top = Double(14 + 20 * (cellIndex / 3))
            canvas.fill(Shape.box(x: left...left + 20, y: top...top + 20).mirrored, color)
        }
        return canvas
    }
}
