import Glibc

/// Uses inotify to watch a directory for created, moved and deleted files, and selected files in it for writes.
package struct DirectoryWatcher {
    /// The inotify descriptor, which is readable while events are pending.
    package let file: File
    private var fileNamesByWatchDescriptor: [Int32: String] = [:]

    /// Returns nil if the directory at `path` does not exist or the user's inotify limit is reached.
    package init?(path: String) {
        let descriptor = inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK))
        guard descriptor >= 0 else { return nil }
        file = File(descriptor: descriptor, name: path)
        let eventMask = IN_CREATE | IN_DELETE | IN_MOVED_TO | IN_MOVED_FROM | IN_MOVE_SELF
        guard inotify_add_watch(descriptor, path, UInt32(eventMask)) >= 0 else { return nil }
    }

    /// Replaces the set of files that are watched for writes. Writes to other files produce no events.
    /// A watch is bound to the inode, so the caller must call this again after one of `fileNames` is replaced.
    package mutating func watchWrites(to fileNames: [String]) {
        let previousDescriptors = fileNamesByWatchDescriptor.keys
        fileNamesByWatchDescriptor = [:]
        for fileName in fileNames {
            let watchDescriptor = inotify_add_watch(file.descriptor, file.name + "/" + fileName, UInt32(IN_MODIFY))
            if watchDescriptor >= 0 { fileNamesByWatchDescriptor[watchDescriptor] = fileName }
        }
        for watchDescriptor in previousDescriptors where fileNamesByWatchDescriptor[watchDescriptor] == nil {
            inotify_rm_watch(file.descriptor, watchDescriptor)
        }
    }

    /// Returns the names of the files that changed since the last call.
    /// An empty name means that the directory itself changed or that the event queue overflowed.
    package func drainChangedNames() -> Set<String> {
        var changedNames: Set<String> = []
        // The descriptor is non-blocking, so the read fails with `EAGAIN` once the queue is empty.
        while var eventBytes = try? file.readAvailableBytes()[...] {
            while !eventBytes.isEmpty {
                let event = eventBytes.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
                let bytesAfterHeader = eventBytes.dropFirst(MemoryLayout<inotify_event>.size)
                let nameBytes = bytesAfterHeader.prefix(Int(event.len)).prefix { $0 != 0 }
                changedNames.insert(fileNamesByWatchDescriptor[event.wd] ?? String(decoding: nameBytes, as: UTF8.self))
                eventBytes = bytesAfterHeader.dropFirst(Int(event.len))
            }
        }
        return changedNames
    }
}
