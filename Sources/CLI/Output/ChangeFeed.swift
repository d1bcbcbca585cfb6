import Export
import Model
import Posix
import Queries
import Screens
import TerminalUI

/// Implements `changes --follow`: prints each committed change until a signal arrives or the output pipe is closed.
struct ChangeFeed {
    private let request: ChangesRequest
    private let format: DataFormat<Change>?
    private let console: Console

    /// If `format` is nil, changes are printed as text.
    init(_ request: ChangesRequest, format: DataFormat<Change>?, console: Console) {
        self.request = request
        self.format = format
        self.console = console
    }

    func run(on cache: CacheReader) throws {
        let path = cache.path
        var watcher = CacheWatcher(path: path)

        do {
            try cache.withReadTransaction(request.resolveAndAssessScope).completeness.printWarnings()
        } catch CacheError.notFound {
            printToStandardError("No cache exists at \(path). Waiting for 'ghcache sync' to create it.")
        }
        var stream = ChangeStream(request, from: cache)
        var writer = format.map { RecordWriter($0, to: .standardOutput) }
        try writer?.finish()
        let outputPipes = [File.standardOutput].filter(\.isPipeWriter)
        var shouldReload = true
        while true {
            while shouldReload {
                let changes = try stream.readNextBatch()
                if changes.isEmpty { break }
                if writer == nil { try printChangeGroups(changes.changeGroups) }
                for change in changes { try writer?.write(change) }
                try writer?.finish()
            }
            let events = watcher.waitForEvents(on: outputPipes)
            // The write end of a pipe polls as ready once the read end is closed. The feed then has no reader and ends.
            guard events.readyFiles.isEmpty else { return }
            shouldReload = events.shouldReload
        }
    }

    private func printChangeGroups(_ changeGroups: [ChangeGroup]) throws {
        let lines = changeGroups.map {
            [Span($0.latestChange.timestamp.formatLocalTime("%Y-%m-%d %H:%M  "), .dim)] + $0.makeSummaryLineWithValues()
        }
        try File.standardOutput.write(
            lines.flatMap { $0.encoded(for: console.textCapabilities) + [UInt8(ascii: "\n")] })
    }
}
