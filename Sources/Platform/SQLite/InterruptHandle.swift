import CSQLite

/// Interrupts a connection's running statement from another thread.
package struct InterruptHandle: @unchecked Sendable {
    // The reference keeps the handle open. `sqlite3_interrupt` is safe to call from any thread.
    private let connection: Connection

    package init(_ connection: Connection) { self.connection = connection }

    package func interrupt() { sqlite3_interrupt(connection.handle) }
}
