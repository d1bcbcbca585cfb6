import Model
import Posix
import Queries
import Store

/// Validates the handles in a set of files against a cache, and optionally rewrites renamed handles.
package struct CheckService {
    /// The maximum number of repair iterations. One rename can free a login that another rename requires.
    private static let maxRepairIterationCount = 8

    private let sources: [Source]
    private let shouldFix: Bool
    private var files: DocumentSet
    private var lockfile: StoredLockfile

    /// Reads the files and the lockfile. If `sources` is not empty, every handle must be a member of one of them.
    package init(
        paths: [String], sources: [Source], lockfilePath: String?, shouldFix: Bool, environment: [String: String]
    ) throws {
        self.sources = sources
        self.shouldFix = shouldFix
        lockfile = try StoredLockfile(path: lockfilePath, mayBeMissing: shouldFix)
        files = try DocumentSet(paths: paths, environment: environment)
    }

    package var handles: Set<Handle> { files.handles }
    package var lockfileContent: HandleLockfile { lockfile.content }

    /// Validates the files, after rewriting renamed handles if `shouldFix` is set. `lookupResult` holds GitHub's
    /// current responses for the handles, which take precedence over the cache.
    package mutating func run(cache: CacheReader, lookupResult: HandleLookupResult?) throws -> CheckResult {
        let renames = shouldFix ? try repairFiles(cache: cache, lookupResult: lookupResult) : []
        return try cache.withReadTransaction { queries in
            var validator = try makeValidator(queries, lookupResult: lookupResult)
            let report = try CheckReport(documents: files.documents, validator: &validator)
            let lists = validator.lists
            let reader = queries.makeService(ValidationContext.self).reader
            let syncedAt =
                try validator.oldestSyncTime ?? lists.compactMap(\.syncedAt).min() ?? reader.fetchLastSyncTimestamp()
            return CheckResult(
                files: files, report: report, renames: renames, lists: lists,
                completeness: try queries.assessCompleteness(of: sources, lists: lists), syncedAt: syncedAt)
        }
    }

    private mutating func repairFiles(
        cache: CacheReader, lookupResult: HandleLookupResult?
    ) throws -> [CheckReport.ReportedMention<String>] {
        var renames: [CheckReport.ReportedMention<String>] = []
        for _ in 0..<Self.maxRepairIterationCount {
            let plan = try cache.withReadTransaction { queries in
                var validator = try makeValidator(queries, lookupResult: lookupResult)
                return try RepairPlan(documents: files.documents, validator: &validator)
            }
            try lockfile.save(plan.interimLockfile)
            for (index, document) in plan.rewrittenDocuments {
                try Self.replaceFile(files.documents[index], with: document)
                files.documents[index] = document
            }
            try lockfile.save(plan.finalLockfile)
            if plan.renames.isEmpty { break }
            renames += plan.renames
        }
        return renames
    }

    private func makeValidator(_ queries: QueryService, lookupResult: HandleLookupResult?) throws -> HandleValidator {
        try queries.makeHandleValidator(
            for: files.documents, in: sources, lockfile: lockfile.content, lookupResult: lookupResult)
    }

    private static func replaceFile(_ original: Document, with rewritten: Document) throws {
        let path = original.path
        guard FileStatus(path: path)?.isRegularFile == true else { throw CheckError.notRegularFile(path: path) }
        // A fetch can take minutes, during which the user may save the file. Those edits must not be overwritten.
        guard try File(path: path).readToEnd(maxByteCount: ParseLimits.maxFileByteCount) == original.bytes else {
            throw CheckError.modifiedDuringCheck(path: path)
        }
        try File.replaceAtomically(path) { try $0.write(rewritten.bytes) }
    }
}
