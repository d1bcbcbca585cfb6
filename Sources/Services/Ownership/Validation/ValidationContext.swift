import Model
import Queries
import Store

/// The read transaction and the current time against which handles are validated.
struct ValidationContext: CacheService {
    let reader: Reader
    let now: Timestamp

    init(_ reader: Reader, at now: Timestamp) {
        self.reader = reader
        self.now = now
    }
}
