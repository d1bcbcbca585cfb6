import FoundationEssentials
import GitHub
import HTTP
import Messages
import Model
import Screens
import Text

/// An error that has a user-facing message.
protocol Diagnosable: Error {
    var diagnostic: Diagnostic { get }
}

/// A user-facing error message: the cause, the suggested next steps, and the exit status.
struct Diagnostic: Error {
    private static let environment = ProcessInfo.processInfo.environment

    /// Whether this process is the systemd service, which is configured by environment variables instead of flags.
    static var isSystemService: Bool { environment["STATE_DIRECTORY"] != nil }

    let cause: String
    let nextSteps: [String]
    let exitStatus: Int32

    init(_ cause: String, _ nextSteps: String..., exitStatus: Int32 = ExitStatus.failure) {
        self.cause = cause
        self.nextSteps = nextSteps
        self.exitStatus = exitStatus
    }

    /// Maps any error to its diagnostic. An error of an unknown type is reported as a bug.
    init(for error: any Error) {
        self =
            switch error {
            case let diagnostic as Diagnostic: diagnostic
            case let error as any Diagnosable: error.diagnostic
            case let error as UsageError: Diagnostic(error.cause, error.fix, exitStatus: ExitStatus.usageError)
            case let error as any UsageErrorConvertible: Diagnostic(for: error.usageError)
            case is InvalidEndpointError:
                Diagnostic(
                    "Invalid API URL: expected http(s), without credentials, query or fragment.",
                    "Use a URL such as https://github.example.com/api/v3.", exitStatus: ExitStatus.usageError)
            case let error as SyncPreconditionError: error.makeDiagnostic(isService: Self.isSystemService)
            case let reason as StopReason: reason.makeDiagnostic(isService: Self.isSystemService)
            case let error as TransportError:
                Diagnostic("\(error.reason).", "Install libcurl 7.85 or later; on Debian the package is libcurl4.")
            default: Diagnostic("Unexpected error: \(error).", "Please report it, with the command that you ran.")
            }
    }

    /// The diagnostic as a message that a screen can display.
    var message: Message { Message(cause, advice: nextSteps.joined(separator: " ")) }
    var oneLineText: String { ([cause] + nextSteps).joined(separator: " ") }

    /// Writes the diagnostic to standard error. The systemd journal receives one line with the syslog error priority.
    func print() {
        guard !DaemonLog.isJournal(Self.environment) else { return printToStandardError("<3>" + oneLineText) }
        printToStandardError(["ghcache: " + cause] + nextSteps.map { "  " + $0 })
    }
}
