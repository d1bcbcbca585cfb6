import Glibc
import Synchronization

/// A thread-safe queue whose consumer can wait for elements with `poll`, together with other file descriptors.
package final class PollableQueue<Element: Sendable>: Sendable {
    /// The read end of the wakeup pipe, which is readable while the queue is not empty.
    package let file: File
    private let wakeupWriter: File
    private let elements = Mutex<[Element]>([])

    package init() throws { (file, wakeupWriter) = try File.makePipe(named: "wakeup pipe") }

    package func enqueue(_ element: Element) {
        elements.withLock { elements in
            // The write cannot fail: both ends are open, and the pipe holds at most one byte.
            if elements.isEmpty { try? wakeupWriter.write([0]) }
            elements.append(element)
        }
    }

    /// Removes and returns all queued elements without blocking.
    package func dequeueAll() -> [Element] {
        elements.withLock { elements in
            // The read cannot fail or block: the pipe holds one byte whenever the queue is not empty.
            if !elements.isEmpty { _ = try? file.readAvailableBytes() }
            defer { elements = [] }
            return elements
        }
    }
}
