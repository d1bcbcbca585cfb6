/// The location of a cache and the options for opening it.
package struct CacheConfiguration: Sendable {
    package let path: String
    /// The file mode for a newly created cache.
    package var fileMode: UInt32 = 0o600
    package var onMaintenance: @Sendable (MaintenanceEvent) -> Void = { _ in }

    package init(path: String) { self.path = path }
}
