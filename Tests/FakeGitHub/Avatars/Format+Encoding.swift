import CGIF
import CPNG
import CTurboJPEG

extension FakeAvatar.Format {
    /// Encodes a square RGB image. Returns an empty array if the encoder fails.
    func encodeImage(_ rgb: [UInt8], sideLength: Int) -> [UInt8] {
        switch self {
        case .png: encodePNG(rgb, sideLength: UInt32(sideLength))
        case .jpeg: encodeJPEG(rgb, sideLength: Int32(sideLength))
        case .gif: encodeGIF(rgb, sideLength: Int32(sideLength))
        }
    }
}

private func encodePNG(_ rgb: [UInt8], sideLength: UInt32) -> [UInt8] {
    var image = png_image()
    image.version = UInt32(PNG_IMAGE_VERSION)
    image.width = sideLength
    image.height = sideLength
    image.format = PNG_FORMAT_FLAG_COLOR
    var byteCount = 2 * rgb.count
    var output = [UInt8](repeating: 0, count: byteCount)
    return png_image_write_to_memory(&image, &output, &byteCount, 0, rgb, 0, nil) == 0
        ? [] : Array(output[..<byteCount])
}

private func encodeJPEG(_ rgb: [UInt8], sideLength: Int32) -> [UInt8] {
    let compressor = tjInitCompress()
    var output: UnsafeMutablePointer<UInt8>?
    var byteCount: UInt = 0
    defer {
        tjFree(output)
        tjDestroy(compressor)
    }
    let status = tjCompress2(
        compressor, rgb, sideLength, 0, sideLength, TJPF_RGB.rawValue, &output, &byteCount, Int32(TJSAMP_444.rawValue),
        92, 0)
    return status == 0 ? Array(UnsafeBufferPointer(start: output, count: Int(byteCount))) : []
}

private func encodeGIF(_ rgb: [UInt8], sideLength: Int32) -> [UInt8] {
    let planes = (0..<3).map { channel in stride(from: channel, to: rgb.count, by: 3).map { rgb[$0] } }
    var red = planes[0]
    var green = planes[1]
    var blue = planes[2]
    var paletteIndices = [UInt8](repeating: 0, count: red.count)
    var colorCount: Int32 = 256
    guard let palette = GifMakeMapObject(colorCount, nil) else { return [] }
    defer { GifFreeMapObject(palette) }
    GifQuantizeBuffer(
        UInt32(sideLength), UInt32(sideLength), &colorCount, &red, &green, &blue, &paletteIndices,
        palette.pointee.Colors)

    let appendToOutput: OutputFunc = { file, bytes, count in
        let output = file?.pointee.UserData.assumingMemoryBound(to: [UInt8].self)
        output?.pointee += UnsafeBufferPointer(start: bytes, count: Int(count))
        return count
    }
    var output: [UInt8] = []
    withUnsafeMutablePointer(to: &output) { output in
        guard let file = EGifOpen(output, appendToOutput, nil) else { return }
        EGifPutScreenDesc(file, sideLength, sideLength, 8, 0, palette)
        EGifPutImageDesc(file, 0, 0, sideLength, sideLength, false, nil)
        EGifPutLine(file, &paletteIndices, sideLength * sideLength)
        EGifCloseFile(file, nil)
    }
    return output
}
