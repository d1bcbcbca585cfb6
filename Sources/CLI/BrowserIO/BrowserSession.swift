import Dispatch
import Glibc
import Model
import Posix
import Queries
import Query
import Screens
import TerminalUI
import Text

/// The browser's event loop: it waits for input, passes events to `Browser`, and performs the resulting effects.
final class BrowserSession {
    enum ExitReason {
        case quit
        case picked(AccountViewModel)
        case terminated(signal: Int32)
    }

    private enum Timer: CaseIterable {
        /// Distinguishes the Esc key from the start of an escape sequence.
        case escape
        case fade
        /// Defers a frame briefly, so that a fast load can complete first.
        case draw
        /// Redraws the screen to update the displayed age of the data.
        case ageRefresh

        var delay: Duration {
            switch self {
            case .escape: .milliseconds(30)
            case .fade: .seconds(3)
            case .draw: .milliseconds(40)
            case .ageRefresh: .seconds(60)
            }
        }
    }

    private var browser: Browser
    private let screen: FullScreenSession
    private let environment: [String: String]
    private let loader: BrowserLoader
    private let signals: SignalPipe
    private var watcher: CacheWatcher
    private var keyParser = KeyParser()
    private var deadlines: [Timer: ContinuousClock.Instant] = [:]
    private var exitReason: ExitReason?

    init(
        _ browser: Browser, location: CacheLocation, screen: @autoclosure () throws -> FullScreenSession,
        environment: [String: String]
    ) throws {
        self.browser = browser
        watcher = CacheWatcher(path: location.readingPath)
        self.environment = environment
        loader = try BrowserLoader(path: location.readingPath)
        signals = try SignalPipe([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP, SIGCONT])
        self.screen = try screen()
    }

    func run() throws -> ExitReason {
        defer { screen.close() }
        try dispatchEvent(.cacheChanged)
        startTimer(.draw)
        while true {
            if let exitReason { return exitReason }
            let (readyFiles, shouldReload) = watcher.waitForEvents(
                on: [screen.device.file, signals.file, loader.events.file],
                timeout: deadlines.values.min().map { $0 - .now })
            if shouldReload { try dispatchEvent(.cacheChanged) }
            var shouldDrawNow = false
            for file in readyFiles { shouldDrawNow = try handleInput(file) || shouldDrawNow }
            for timer in Timer.allCases where deadlines[timer].map({ $0 <= .now }) == true {
                deadlines[timer] = nil
                try handleTimer(timer)
                shouldDrawNow = true
            }
            guard exitReason == nil else { continue }
            // Key presses are drawn immediately. Other updates may wait briefly for the pending load.
            if shouldDrawNow || !browser.isLoading { try drawFrame() } else { startTimer(.draw) }
        }
    }

    /// Handles the input that is available on `file`, and returns whether the screen must be drawn immediately.
    private func handleInput(_ file: File) throws -> Bool {
        if file === screen.device.file {
            // A read error or end of file means that the terminal was closed.
            guard let bytes = try? file.readAvailableBytes(), !bytes.isEmpty else {
                exitReason = .terminated(signal: SIGHUP)
                return false
            }
            for key in keyParser.feed(bytes) where exitReason == nil { try dispatchEvent(.key(key)) }
            deadlines[.escape] = nil
            if keyParser.hasPendingInput { startTimer(.escape) }
            return true
        }
        if file === signals.file {
            for signalNumber in signals.readSignals() { try handleSignal(signalNumber) }
            return true
        }
        for event in loader.events.dequeueAll() { try dispatchEvent(event) }
        return false
    }

    private func handleSignal(_ signalNumber: Int32) throws {
        switch signalNumber {
        case SIGTSTP: try performEffect(.suspend)
        case SIGWINCH, SIGCONT: try performEffect(.redraw)
        default: exitReason = .terminated(signal: signalNumber)
        }
    }

    private func handleTimer(_ timer: Timer) throws {
        switch timer {
        case .escape: for key in keyParser.flushPendingInput() { try dispatchEvent(.key(key)) }
        case .fade: try dispatchEvent(.fadeTimerFired)
        case .draw, .ageRefresh: break
        }
    }

    private func startTimer(_ timer: Timer) { deadlines[timer] = deadlines[timer] ?? .now + timer.delay }

    private func drawFrame() throws {
        deadlines[.draw] = nil
        startTimer(.ageRefresh)
        // A write error means that the terminal was closed.
        do { try screen.show(browser.renderFrame(now: .now)) } catch { exitReason = .terminated(signal: SIGHUP) }
    }

    private func dispatchEvent(_ event: Browser.Event) throws {
        for effect in browser.handle(event) { try performEffect(effect) }
    }

    private func performEffect(_ effect: Browser.Effect) throws {
        switch effect {
        case .load(let request): loader.loadSnapshot(for: request)
        case .copy(let text): try copyText(text)
        case .open(let url): try openURL(url)
        case .pick(let viewModel): exitReason = .picked(viewModel)
        case .startFadeTimer: deadlines[.fade] = .now + Timer.fade.delay
        case .quit: exitReason = .quit
        case .interrupt: exitReason = .terminated(signal: SIGINT)
        case .suspend:
            try screen.suspend()
            try performEffect(.redraw)
        case .redraw:
            screen.invalidate()
            try dispatchEvent(.resized(screen.device.sizeOrDefault))
        }
    }

    private func copyText(_ text: String) throws {
        try screen.copyToClipboard(text)
        let clipboard = Clipboard(environment: environment)
        let events = loader.events
        DispatchQueue(label: "clipboard").async { events.enqueue(.noticePosted(clipboard.copyText(text))) }
    }

    private func openURL(_ url: String) throws {
        let openCommand = environment["BROWSER"]?.shellWords.flatMap { $0.isEmpty ? nil : $0 } ?? ["xdg-open"]
        // A launch failure is shown as a notice instead of ending the session.
        guard let process = try? Subprocess(openCommand + [url], environment: environment) else {
            return try dispatchEvent(.noticePosted("Cannot run \(openCommand[0]). Set BROWSER, or open \(url)"))
        }
        DispatchQueue(label: "opener").async { process.waitUntilExit() }
    }
}
