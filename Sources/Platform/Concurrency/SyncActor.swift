/// The global actor that isolates all mutable state of a sync.
/// Requests run concurrently, and the code between them runs serially.
@globalActor package actor SyncActor {
    package static let shared: SyncActor = SyncActor()
}
