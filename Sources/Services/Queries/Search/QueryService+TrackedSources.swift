import Model
import Store

extension QueryService {
    /// Returns whether a query can name `source`, which may be a former name or a pattern.
    package func isTracked(_ source: Source) throws -> Bool {
        do {
            _ = try reader.resolveLists(matching: source)
            return true
        } catch CacheError.sourceNotTracked, CacheError.sourceRetired {
            return false
        }
    }

    /// Returns a time at which `source`, which was retired at `retiredAt`, still had its last members.
    package func findTimestamp(beforeRetirementOf source: Source, at retiredAt: Timestamp) throws -> Timestamp {
        // The departures from a deleted team are recorded immediately before its retirement.
        let timestamp = retiredAt - .seconds(1)
        let list = try reader.fetchLists(includingRetired: true).first {
            $0.retiredAt == retiredAt && $0.name.lowercased() == source.name.lowercased()
        }
        return max(timestamp, list?.watchedSince ?? timestamp)
    }

    /// Returns the tracked sources that `partialName` can mean: those whose target or slug it is, and the patterns of
    /// which it is the owner.
    package func findTrackedSources(partiallyNamed partialName: String) throws -> [Source] {
        try listTrackedSources().filter { source in
            let names = [source.target, source.isPattern ? source.owner : source.slug]
            return names.contains { !$0.isEmpty && $0.lowercased() == partialName.lowercased() }
        }
    }
}
