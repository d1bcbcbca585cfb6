import CPNG

extension Bitmap {
    /// Returns the contents of a PNG file for the bitmap, or nil if libpng runs out of memory.
    package func encodedAsPNG() -> [UInt8]? {
        var image = png_image()
        image.version = png_uint_32(PNG_IMAGE_VERSION)
        image.width = png_uint_32(width)
        image.height = png_uint_32(height)
        image.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
        // The buffer is large enough for incompressible pixels plus the PNG chunk headers.
        var byteCount = 2 * bytes.count + 1024
        var buffer = [UInt8](repeating: 0, count: byteCount)
        guard png_image_write_to_memory(&image, &buffer, &byteCount, 0, bytes, 0, nil) != 0 else { return nil }
        return Array(buffer[..<byteCount])
    }
}
