import Glibc
import Posix
import Testing

/// A pseudoterminal pair. The test uses `primary`, and the child process uses `secondary`.
struct PseudoTerminal {
    let primary: File
    let secondary: File

    init(rowCount: UInt16 = 24) throws {
        var primaryDescriptor: Int32 = 0
        var secondaryDescriptor: Int32 = 0
        var size = winsize(ws_row: rowCount, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0)
        let result = openpty(&primaryDescriptor, &secondaryDescriptor, nil, nil, &size)
        try #require(result == 0)
        primary = File(descriptor: primaryDescriptor, name: "primary pseudoterminal")
        secondary = File(descriptor: secondaryDescriptor, name: "secondary pseudoterminal")
    }
}
