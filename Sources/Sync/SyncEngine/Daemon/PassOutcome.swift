import Model

/// The result of one daemon pass.
package struct PassOutcome {
    /// Nil if the pass could not run.
    package var report: SyncReport?
    package var hookFailure: HookFailure?
    /// The error that ended the pass or the delivery to the hook.
    package var error: (any Error)?
    package var accountCount: Int = 0
    package var nextPassAt: Timestamp

    /// All errors of the pass, or nil if the pass succeeded.
    package var problem: SyncProblem? {
        var problem = report?.problem ?? SyncProblem()
        problem.hookFailure = hookFailure
        if let error { problem.recordError(error) }
        return problem == SyncProblem() ? nil : problem
    }
}
