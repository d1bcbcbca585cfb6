import Checksum

/// The framing of every blob of the index: a payload followed by a little-endian CRC-32.
///
/// The checksum also covers the other columns of the row, which are passed as `keys` and `bounds`. It therefore
/// detects a changed key, and a blob that belongs to another row.
enum ChecksummedBlob {
    private static let checksumByteCount = MemoryLayout<UInt32>.size

    static func encode(_ payload: [UInt8], keys: [Int], bounds: [[UInt8]] = []) -> [UInt8] {
        let checksum = computeChecksum(of: payload, keys: keys, bounds: bounds)
        return payload + withUnsafeBytes(of: checksum.littleEndian, Array.init)
    }

    /// Returns the payload. Throws if `blob` is nil or its checksum does not match.
    static func decode(_ blob: consuming [UInt8]?, keys: [Int], bounds: [[UInt8]] = []) throws -> [UInt8] {
        guard var payload = blob, payload.count >= checksumByteCount else { throw SearchIndexError.corrupt }
        let storedChecksum = payload.loadInteger(at: payload.count - checksumByteCount, as: UInt32.self)
        payload.removeLast(checksumByteCount)
        guard computeChecksum(of: payload, keys: keys, bounds: bounds) == storedChecksum else {
            throw SearchIndexError.corrupt
        }
        return payload
    }

    private static func computeChecksum(of payload: [UInt8], keys: [Int], bounds: [[UInt8]]) -> UInt32 {
        var checksum = CRC32()
        for key in keys { withUnsafeBytes(of: key.littleEndian) { checksum.update(with: $0) } }
        for bound in bounds { bound.withUnsafeBytes { checksum.update(with: $0) } }
        payload.withUnsafeBytes { checksum.update(with: $0) }
        return checksum.value
    }
}
