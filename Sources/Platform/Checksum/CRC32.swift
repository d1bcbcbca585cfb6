import CZlib

/// An incremental CRC-32 checksum, computed by zlib.
package struct CRC32: Sendable {
    package private(set) var value: UInt32 = 0

    package init() {}

    package mutating func update(with bytes: UnsafeRawBufferPointer) {
        // zlib resets the checksum when it receives a null pointer.
        guard let baseAddress = bytes.baseAddress else { return }
        value = UInt32(crc32_z(UInt(value), baseAddress.assumingMemoryBound(to: UInt8.self), bytes.count))
    }
}
