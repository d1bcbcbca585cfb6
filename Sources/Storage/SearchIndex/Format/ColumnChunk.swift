/// One column's values for up to 512 consecutive documents of a segment. The first byte holds `bytesPerValue`, and the
/// little-endian values follow.
struct ColumnChunk {
    static let capacity: Int = 512

    let bytes: [UInt8]
    private let bytesPerValue: Int

    static func chunkCount(forDocumentCount documentCount: Int) -> Int { (documentCount + capacity - 1) / capacity }

    /// Returns the key in `search_columns`. The keys of a segment are contiguous, and so are those of each column.
    static func makeKey(segmentID: Int, column: Column, chunkIndex: Int) -> Int {
        segmentID << 16 | column.rawValue << 8 | chunkIndex
    }

    init(_ values: [UInt64]) {
        let bytesPerValue = max(8 - (values.max() ?? 0).leadingZeroBitCount / 8, 1)
        var bytes = [UInt8(bytesPerValue)]
        for value in values { withUnsafeBytes(of: value.littleEndian) { bytes += $0.prefix(bytesPerValue) } }
        // The padding lets the subscript load 8 bytes for the last value too.
        self.bytes = bytes + [UInt8](repeating: 0, count: 8 - bytesPerValue)
        self.bytesPerValue = bytesPerValue
    }

    /// Returns nil unless `bytes` holds exactly `valueCount` values.
    init?(bytes: [UInt8], valueCount: Int) {
        bytesPerValue = Int(bytes.first ?? 0)
        guard (1...8).contains(bytesPerValue), bytes.count == 9 + (valueCount - 1) * bytesPerValue else { return nil }
        self.bytes = bytes
    }

    subscript(position: Int) -> UInt64 {
        let offset = 1 + (position & (Self.capacity - 1)) * bytesPerValue
        return bytes.loadInteger(at: offset, as: UInt64.self) & UInt64.max &>> UInt64(64 - 8 * bytesPerValue)
    }
}

extension [UInt8] {
    /// Returns the little-endian integer at `offset`, or 0 if `offset` is out of bounds, which implies corruption.
    @inline(always)
    func loadInteger<Integer: FixedWidthInteger & BitwiseCopyable>(at offset: Int, as _: Integer.Type) -> Integer {
        guard offset + MemoryLayout<Integer>.size <= count else { return 0 }
        return withUnsafeBytes { Integer(littleEndian: $0.loadUnaligned(fromByteOffset: offset, as: Integer.self)) }
    }
}
