import Glibc
import Posix

/// A terminal device, with access to its window size and its termios settings.
package struct TerminalDevice: Sendable {
    /// The result of `queryGraphicsSupport()`.
    package struct GraphicsSupport {
        package var hasSixel: Bool = false
        package var cellPixelSize: Size?
    }

    private static let maxQueryResponseByteCount = 512
    private static let queryResponseTimeout: Duration = .milliseconds(400)

    package let file: File

    package init(_ file: File) { self.file = file }

    /// Opens the controlling terminal, even if the standard streams are redirected. Returns nil if there is none.
    package static func openControllingTerminal() -> TerminalDevice? {
        // Opening /dev/tty is the test for whether the process has a controlling terminal.
        (try? File(path: "/dev/tty", flags: O_RDWR)).map(TerminalDevice.init)
    }

    /// The size in cells, or nil if the terminal does not report one.
    package var size: Size? { windowSize.map { Size(width: Int($0.ws_col), height: Int($0.ws_row)) } }

    package var sizeOrDefault: Size { size ?? Size(width: 80, height: 24) }

    /// The size of one cell in pixels, or nil if the terminal reports none or `validateCellSize` rejects it.
    package var cellPixelSize: Size? {
        windowSize.flatMap {
            Self.validateCellSize(width: Int($0.ws_xpixel / $0.ws_col), height: Int($0.ws_ypixel / $0.ws_row))
        }
    }

    /// Queries the terminal for its cell size (`CSI 16 t`) and for sixel support (`CSI c`, device attributes).
    /// Every terminal responds to the second query, so the wait is one round trip rather than a timeout.
    package func queryGraphicsSupport() -> GraphicsSupport {
        let isForegroundJob = tcgetpgrp(file.descriptor) == getpgrp()
        guard isForegroundJob, let savedSettings = enableRawMode() else { return GraphicsSupport() }
        defer { restoreSettings(savedSettings) }
        // Reading the response would discard input that the user has already typed.
        guard !file.waitUntilReadable(timeout: .zero) else { return GraphicsSupport() }
        // The query is optional, so an I/O error means only that no graphics support is detected.
        guard (try? file.write("\u{1B}[16t\u{1B}[c")) != nil else { return GraphicsSupport() }
        var response: [UInt8] = []
        while response.last != UInt8(ascii: "c"), response.count < Self.maxQueryResponseByteCount,
            file.waitUntilReadable(timeout: Self.queryResponseTimeout), let bytes = try? file.readAvailableBytes(),
            !bytes.isEmpty
        {
            response += bytes
        }

        let sequences = String(decoding: response, as: UTF8.self).split(separator: "\u{1B}")
        func parseParameters(finalByte: Character) -> [Int] {
            sequences.first { $0.last == finalByte }?.split { !$0.isNumber }.compactMap { Int($0) } ?? []
        }
        var support = GraphicsSupport()
        // Device attribute 4 means sixel. The first parameter is the terminal's conformance level.
        support.hasSixel = parseParameters(finalByte: "c").dropFirst().contains(4)
        let sizeParameters = parseParameters(finalByte: "t")
        if sizeParameters.count == 3 {
            support.cellPixelSize = Self.validateCellSize(width: sizeParameters[2], height: sizeParameters[1])
        }
        return support
    }

    /// Switches the terminal to raw mode. Returns the previous settings, or nil on failure.
    func enableRawMode() -> termios? {
        var savedSettings = termios()
        guard tcgetattr(file.descriptor, &savedSettings) == 0 else { return nil }
        var rawSettings = savedSettings
        cfmakeraw(&rawSettings)
        return tcsetattr(file.descriptor, TCSANOW, &rawSettings) == 0 ? savedSettings : nil
    }

    private func restoreSettings(_ settings: termios) {
        var settings = settings
        tcsetattr(file.descriptor, TCSANOW, &settings)
    }

    private var windowSize: winsize? {
        var window = winsize()
        guard ioctl(file.descriptor, UInt(TIOCGWINSZ), &window) == 0 else { return nil }
        return window.ws_col > 0 && window.ws_row > 0 ? window : nil
    }

    /// Returns nil if `width` and `height`, in pixels, are implausible for a terminal cell.
    private static func validateCellSize(width: Int, height: Int) -> Size? {
        (4...64).contains(width) && (8...128).contains(height) ? Size(width: width, height: height) : nil
    }
}
