import FoundationEssentials
import Posix

/// Reports when to reload a cache that another process writes. The watcher uses no CPU while it waits.
package struct CacheWatcher {
    /// A running sync writes continuously, so all writes within this interval cause a single reload.
    private static let debounceInterval = Duration.milliseconds(100)
    /// The reload interval when file system notifications are unavailable.
    private static let pollingInterval = Duration.seconds(1)

    private let path: String
    /// Watches the cache's directory or, until that exists, its nearest existing ancestor.
    private var directoryWatcher: DirectoryWatcher?
    /// The entries of the watched directory whose changes cause a reload.
    private var watchedNames: Set<String> = []
    private var scheduledReload: (time: ContinuousClock.Instant, delay: Duration)?

    /// Starts watching. Any commit that a later read misses causes `waitForEvents` to request a reload.
    package init(path: String) {
        self.path = path
        rearmWatcher(reloadDelay: Self.debounceInterval)
    }

    /// Blocks until one of `files` is readable, `timeout` expires, a signal arrives or a reload is due.
    package mutating func waitForEvents(
        on files: [File] = [], timeout: Duration? = nil
    ) -> (readyFiles: [File], shouldReload: Bool) {
        let notificationFile = scheduledReload?.delay == Self.debounceInterval ? nil : directoryWatcher?.file
        let pollTimeout = [timeout, scheduledReload.map { $0.time - .now }].compactMap(\.self).min()
        let readyFiles = File.poll(files + [notificationFile].compactMap(\.self), timeout: pollTimeout)
        var shouldReload = false
        if let reload = scheduledReload, reload.time <= .now {
            _ = drainEvents()
            rearmWatcher(reloadDelay: reload.delay * 4)
            shouldReload = true
        } else if readyFiles.contains(where: { $0 === notificationFile }), drainEvents() {
            scheduleReload(after: Self.debounceInterval)
        }
        return (readyFiles.filter { $0 !== notificationFile }, shouldReload)
    }

    /// Consumes the pending notifications, and returns whether any of them concerns the cache.
    private mutating func drainEvents() -> Bool {
        let changedNames = directoryWatcher?.drainChangedNames() ?? []
        // An empty name means that the watched directory was moved or deleted.
        if changedNames.contains("") { directoryWatcher = nil }
        return !changedNames.isDisjoint(with: watchedNames)
    }

    /// Watches the directory again and schedules the next reload. A commit becomes visible after its last WAL write,
    /// through a shared-memory update that sends no notification. Reloads therefore continue, with exponential backoff,
    /// for as long as the WAL is not empty.
    private mutating func rearmWatcher(reloadDelay: Duration) {
        let filePath = URL(filePath: path).resolvingSymlinksInPath().path
        watchDirectory(of: filePath)
        scheduledReload = nil
        if FileStatus(path: filePath + "-wal")?.byteCount ?? 0 > 0 { scheduleReload(after: reloadDelay) }
        if directoryWatcher == nil { scheduleReload(after: Self.pollingInterval) }
    }

    private mutating func scheduleReload(after delay: Duration) { scheduledReload = (.now + delay, delay) }

    private mutating func watchDirectory(of filePath: String) {
        var childPath = filePath
        while FileStatus.isAbsent(File.parentDirectory(of: childPath)), File.parentDirectory(of: childPath) != childPath
        {
            childPath = File.parentDirectory(of: childPath)
        }
        let parentPath = File.parentDirectory(of: childPath)
        let name = URL(filePath: childPath).lastPathComponent
        watchedNames = ["", name, name + "-wal"]
        if directoryWatcher?.file.name != parentPath { directoryWatcher = DirectoryWatcher(path: parentPath) }
        if childPath == filePath { directoryWatcher?.watchWrites(to: [name, name + "-wal"]) }
        // The child directory may have been created before the watch was installed, which sends no notification.
        if childPath != filePath && !FileStatus.isAbsent(childPath) { watchDirectory(of: filePath) }
    }
}
