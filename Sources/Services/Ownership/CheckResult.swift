import Model

/// The result of one check.
package struct CheckResult {
    package let files: DocumentSet
    package let report: CheckReport
    /// The handles that were rewritten, each with its new name.
    package let renames: [CheckReport.ReportedMention<String>]
    /// The lists that the check's sources resolved to.
    package let lists: [TrackedList]
    /// The completeness of the members of `lists`.
    package let completeness: Completeness
    /// The oldest sync that a handle's result depends on. If there is none, the oldest sync of `lists` or else the
    /// cache's latest sync.
    package let syncedAt: Timestamp?
}
