import CGIF
import CPNG
import CTurboJPEG

extension Bitmap {
    static func decodePNG(_ data: [UInt8]) -> Bitmap? {
        // libpng retains pointers to `data` and `image` between the two calls, so both need stable addresses.
        let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
        image.initialize(to: png_image())
        image.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
        defer {
            png_image_free(image)
            image.deallocate()
        }
        return data.withUnsafeBytes { buffer in
            guard png_image_begin_read_from_memory(image, buffer.baseAddress, buffer.count) != 0,
                var bitmap = Bitmap(width: Int(image.pointee.width), height: Int(image.pointee.height))
            else { return nil }
            image.pointee.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
            // By default libpng treats 16-bit samples as linear, whereas browsers treat them as sRGB.
            image.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
            return png_image_finish_read(image, nil, &bitmap.bytes, 0, nil) != 0 ? bitmap : nil
        }
    }

    static func decodeJPEG(_ data: [UInt8]) -> Bitmap? {
        guard let decoder = tjInitDecompress() else { return nil }
        defer { tjDestroy(decoder) }
        var width: Int32 = 0
        var height: Int32 = 0
        var subsampling: Int32 = 0
        var colorSpace: Int32 = 0
        guard tjDecompressHeader3(decoder, data, UInt(data.count), &width, &height, &subsampling, &colorSpace) == 0,
            var bitmap = Bitmap(width: Int(width), height: Int(height))
        else { return nil }
        // Without these flags, a truncated file causes only a warning, and thousands of scans take minutes to decode.
        let flags = TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS
        let status = tjDecompress2(
            decoder, data, UInt(data.count), &bitmap.bytes, width, 0, height, TJPF_RGBA.rawValue, flags)
        return status == 0 ? bitmap : nil
    }

    /// Decodes only the first frame. giflib's `DGifSlurp` would decompress every frame, with no limit on their size.
    static func decodeGIF(_ data: [UInt8]) -> Bitmap? {
        var remainingBytes = data[...]
        return withUnsafeMutablePointer(to: &remainingBytes) { remainingBytes in
            guard let gif = DGifOpen(remainingBytes, readGIFBytes, nil) else { return nil }
            defer { DGifCloseFile(gif, nil) }
            var controlBlock = GraphicsControlBlock(
                DisposalMode: 0, UserInputFlag: false, DelayTime: 0, TransparentColor: -1)
            var recordType = UNDEFINED_RECORD_TYPE
            while DGifGetRecordType(gif, &recordType) == GIF_OK, recordType == EXTENSION_RECORD_TYPE {
                var extensionCode: Int32 = 0
                var block: UnsafeMutablePointer<GifByteType>?
                guard DGifGetExtension(gif, &extensionCode, &block) == GIF_OK else { return nil }
                if extensionCode == GRAPHICS_EXT_FUNC_CODE, let block {
                    DGifExtensionToGCB(Int(block[0]), block + 1, &controlBlock)
                }
                while block != nil { guard DGifGetExtensionNext(gif, &block) == GIF_OK else { return nil } }
            }
            guard recordType == IMAGE_DESC_RECORD_TYPE, DGifGetImageDesc(gif) == GIF_OK else { return nil }
            return decodeFrame(of: gif, transparentIndex: Int(controlBlock.TransparentColor))
        }
    }

    private static func decodeFrame(of gif: UnsafeMutablePointer<GifFileType>, transparentIndex: Int) -> Bitmap? {
        let frame = gif.pointee.Image
        let left = Int(frame.Left)
        let top = Int(frame.Top)
        let width = Int(frame.Width)
        let height = Int(frame.Height)
        // The frame may cover only part of the GIF's logical screen.
        guard let colorMap = (frame.ColorMap ?? gif.pointee.SColorMap)?.pointee, width > 0, height > 0,
            var bitmap = Bitmap(
                width: max(Int(gif.pointee.SWidth), left + width), height: max(Int(gif.pointee.SHeight), top + height))
        else { return nil }
        let palette = UnsafeBufferPointer(start: colorMap.Colors, count: Int(colorMap.ColorCount))
        var scanline = [GifPixelType](repeating: 0, count: width)
        let passes = frame.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
        for (firstRow, rowStep) in passes {
            for y in stride(from: firstRow, to: height, by: rowStep) {
                guard DGifGetLine(gif, &scanline, frame.Width) == GIF_OK else { return nil }
                for x in 0..<width {
                    let colorIndex = Int(scanline[x])
                    guard colorIndex != transparentIndex, colorIndex < palette.count else { continue }
                    let color = palette[colorIndex]
                    let byteOffset = ((top + y) * bitmap.width + left + x) * 4
                    bitmap.bytes[byteOffset] = color.Red
                    bitmap.bytes[byteOffset + 1] = color.Green
                    bitmap.bytes[byteOffset + 2] = color.Blue
                    bitmap.bytes[byteOffset + 3] = 255
                }
            }
        }
        return bitmap
    }
}

/// The input callback for giflib. It consumes bytes from the `ArraySlice` that `gif.UserData` points to.
private func readGIFBytes(
    _ gif: UnsafeMutablePointer<GifFileType>?, _ buffer: UnsafeMutablePointer<GifByteType>?, _ byteCount: Int32
) -> Int32 {
    guard let remainingBytes = gif?.pointee.UserData.assumingMemoryBound(to: ArraySlice<UInt8>.self) else { return 0 }
    let chunk = remainingBytes.pointee.prefix(Int(max(byteCount, 0)))
    _ = UnsafeMutableBufferPointer(start: buffer, count: chunk.count).update(fromContentsOf: chunk)
    remainingBytes.pointee = remainingBytes.pointee.dropFirst(chunk.count)
    return Int32(chunk.count)
}
