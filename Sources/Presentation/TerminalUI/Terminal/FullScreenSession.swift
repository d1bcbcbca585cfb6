import FoundationEssentials
import Glibc
import Posix

/// Puts the terminal in raw mode, with mouse reporting and the alternate screen.
/// The terminal is restored by `close()`, and by a signal handler if the process crashes.
package final class FullScreenSession {
    /// Enables the alternate screen, hides the cursor, disables line wrapping, and enables SGR mouse reporting and
    /// bracketed paste.
    private static let setupSequence = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?1000h\u{1B}[?1006h\u{1B}[?2004h"
    private static let restoreSequence: StaticString =
        "\u{1B}[?2026l\u{1B}[0m\u{1B}[2J\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1000l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"
    // This is static because a signal handler cannot capture context.
    private nonisolated(unsafe) static var savedState: (descriptor: Int32, settings: termios)?

    package let device: TerminalDevice
    private let capabilities: TerminalCapabilities
    private var previousFrame: Canvas?

    package init(_ device: TerminalDevice, capabilities: TerminalCapabilities) throws {
        self.device = device
        self.capabilities = capabilities
        for signalNumber in [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE] {
            signal(signalNumber) { receivedSignal in
                FullScreenSession.restoreTerminal()
                SignalPipe.terminate(bySignal: receivedSignal)
            }
        }
        try configureTerminal()
    }

    package func close() { Self.restoreTerminal() }

    /// Displays `canvas`, writing only the cells that differ from the previous frame.
    package func show(_ canvas: Canvas) throws {
        try device.file.write(canvas.encodeUpdate(from: previousFrame, for: capabilities))
        previousFrame = canvas
    }

    /// Forces the next call of `show` to redraw the entire screen.
    package func invalidate() { previousFrame = nil }

    /// Sets the clipboard with an OSC 52 sequence.
    package func copyToClipboard(_ text: String) throws {
        try device.file.write("\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{7}")
    }

    /// Restores the terminal and stops the process group, as Ctrl-Z does. Returns after the process is resumed.
    package func suspend() throws {
        Self.restoreTerminal()
        let previousHandler = signal(SIGTSTP, SIG_DFL)
        kill(0, SIGTSTP)
        signal(SIGTSTP, previousHandler)
        try configureTerminal()
    }

    private func configureTerminal() throws {
        guard let settings = device.enableRawMode() else { throw SystemError(device.file.name) }
        Self.savedState = (device.file.descriptor, settings)
        previousFrame = nil
        try device.file.write(Self.setupSequence)
    }

    /// Undoes `configureTerminal`. Signal handlers call this function, so it must be async-signal-safe.
    private static func restoreTerminal() {
        guard var state = savedState else { return }
        savedState = nil
        _ = write(state.descriptor, restoreSequence.utf8Start, restoreSequence.utf8CodeUnitCount)
        tcsetattr(state.descriptor, TCSANOW, &state.settings)
    }
}
