import Model
import Text

extension HookFailure: Diagnosable {
    var diagnostic: Diagnostic {
        let cause =
            switch self {
            case .exited(let status): "exited with status \(status)"
            case .unspecified: "failed"
            case .timedOut: "timed out after 60 seconds"
            case .launchFailed(let reason): "could not be started (\(reason))"
            }
        return Diagnostic(
            "The --on-change command \(cause).", "The same changes are delivered again after the next sync.",
            exitStatus: ExitStatus.incomplete)
    }

    static func makeRetryMessage(changeCount: Int) -> String {
        "The --on-change command timed out with \(changeCount.pluralized("change")). Delivering them again in smaller batches."
    }
}
