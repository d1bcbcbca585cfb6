import Arguments
import Glibc
import Model
import Posix
import Screens
import TerminalUI
import Text

/// Prints pages to a file or terminal, with the colors, graphics and pager that it supports.
struct Console {
    private enum ColorMode: String, ParsableEnum {
        case auto, always, never
    }

    private enum AvatarMode: String, ParsableEnum {
        case auto, kitty, sixel, iterm, blocks
        case hidden = "none"
    }

    static let colorOption: Option = Option(
        "color", valueName: "WHEN", "When to use color", completion: .choices(ColorMode.allNames))
    static let avatarsOption: Option = Option(
        "avatars", valueName: "MODE", "Graphics protocol for avatars", completion: .choices(AvatarMode.allNames))
    static let options: [Option] = [avatarsOption, colorOption]

    /// Each item includes an avatar, so more items would use too much memory and exceed any terminal's scrollback.
    static let maxPrintedItemCount: Int = 20_000
    private static let layoutRowBatchSize = 32

    let width: Int
    private let device: TerminalDevice
    private let environment: [String: String]
    private let avatarMode: AvatarMode
    /// The capabilities without a pixel protocol, whose detection may require a terminal query.
    let textCapabilities: TerminalCapabilities

    init(_ arguments: Arguments, on file: File = .standardOutput) throws {
        device = TerminalDevice(file)
        environment = arguments.environment
        avatarMode = try arguments.parseEnum(for: Self.avatarsOption) ?? .auto
        let color: ColorMode = try arguments.parseEnum(for: Self.colorOption) ?? .auto
        textCapabilities = TerminalCapabilities(
            environment: environment, isTerminal: file.isTerminal,
            colorOverride: color == .auto ? nil : color == .always)
        let columns = environment["COLUMNS"].flatMap { Int($0.trimmed) }.flatMap { $0 > 0 ? $0 : nil }
        width = min(columns ?? device.sizeOrDefault.width, 1000)
    }

    /// The maximum height of a page that fits on the screen with the next prompt. Nil if the output is not a terminal.
    var maxPageHeight: Int? { textCapabilities.isInteractive ? device.size.map { $0.height - 1 } : nil }

    /// Returns `textCapabilities` with the pixel protocol and cell size, querying the terminal if necessary.
    func detectGraphicsCapabilities() -> TerminalCapabilities {
        var capabilities = textCapabilities
        let shouldDetectProtocol =
            avatarMode == .auto && capabilities.isInteractive && capabilities.colorDepth != .none
            && !TerminalCapabilities.isMultiplexed(environment)
        let protocolsByMode: [AvatarMode: PixelProtocol] = [.kitty: .kitty, .sixel: .sixel, .iterm: .iterm]
        capabilities.pixelProtocol =
            shouldDetectProtocol
            ? TerminalCapabilities.detectPixelProtocol(in: environment) : protocolsByMode[avatarMode]
        var cellPixelSize = device.cellPixelSize
        let isProtocolUnknown = shouldDetectProtocol && capabilities.pixelProtocol == nil
        // The terminal does not scale sixel images to their cells, so the exact cell size is required.
        let needsCellSize = capabilities.isInteractive && capabilities.pixelProtocol == .sixel && cellPixelSize == nil
        if isProtocolUnknown || needsCellSize,
            let support = TerminalDevice.openControllingTerminal()?.queryGraphicsSupport()
        {
            cellPixelSize = support.cellPixelSize ?? cellPixelSize
            if support.hasSixel && cellPixelSize != nil { capabilities.pixelProtocol = .sixel }
        }
        capabilities.cellPixelSize = cellPixelSize ?? capabilities.cellPixelSize
        return capabilities
    }

    func makeAvatarView(_ capabilities: TerminalCapabilities) -> AvatarView {
        AvatarView(capabilities: capabilities, showsAvatars: avatarMode != .hidden)
    }

    /// Prints the page through `PAGER` if that variable is set and the page is taller than the terminal.
    func printPage(_ makePage: (AvatarView) -> Page) throws {
        if let pager = environment["PAGER"]?.trimmed.nonEmpty, pager != "cat", let maxPageHeight {
            let avatarView = makeAvatarView(textCapabilities)
            let page = makePage(avatarView)
            if page.totalHeight > maxPageHeight {
                // A pager preserves colors, but not graphics or cursor movement.
                var capabilities = textCapabilities
                capabilities.isInteractive = false
                return try withPager(pager) { try Self.writePage(page, with: avatarView, for: capabilities, to: $0) }
            }
        }
        let capabilities = detectGraphicsCapabilities()
        let avatarView = makeAvatarView(capabilities)
        try Self.writePage(makePage(avatarView), with: avatarView, for: capabilities, to: device.file)
    }

    /// Prints `sections` without graphics and without a pager.
    func printSections(_ sections: [Section]) throws {
        let page = Page(sections, width: width)
        try Self.writePage(page, with: makeAvatarView(textCapabilities), for: textCapabilities, to: device.file)
    }

    private static func writePage(
        _ page: Page, with avatarView: AvatarView, for capabilities: TerminalCapabilities, to file: File
    ) throws {
        var writer = BufferedWriter(to: file)
        var remainingRows = Array(page.layoutRows)[...]
        while !remainingRows.isEmpty {
            let batch = remainingRows.prefix(layoutRowBatchSize)
            remainingRows = remainingRows.dropFirst(batch.count)
            for canvas in avatarView.drawBatch({ batch.map(page.renderCanvas) }) {
                writer.bytes += canvas.encoded(for: capabilities)
            }
            try writer.flushIfFull()
        }
        try writer.flush()
    }

    /// Runs the shell command `pager`, passes its standard input to `body`, and waits for the pager to exit.
    private func withPager(_ pager: String, body: (File) throws -> Void) throws {
        func spawnPager() throws -> (Subprocess, File) {
            let (reader, writer) = try File.makePipe(named: pager)
            let environment = environment.merging(["LESS": "FRX"]) { userValue, _ in userValue }
            let process = try Subprocess(
                ["/bin/sh", "-c", pager], environment: environment, standardInput: reader, standardOutput: device.file,
                standardError: .standardError)
            return (process, writer)
        }
        var process: Subprocess?
        // The pager controls the terminal until it exits, even if it stops reading early.
        defer { process?.waitUntilExit() }
        // The end of this scope closes the pipe, so that the pager reaches end of file before the wait.
        do {
            let (pagerProcess, pipe) = try spawnPager()
            process = pagerProcess
            for signalNumber in [SIGPIPE, SIGINT] { signal(signalNumber, SIG_IGN) }
            try body(pipe)
        }
    }
}
