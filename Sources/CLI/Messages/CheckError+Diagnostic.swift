import Messages
import Ownership

extension CheckError {
    func makeDiagnostic(options: CheckOptions) -> Diagnostic {
        switch self {
        case .missingLockfile(let path):
            Diagnostic(
                "Lockfile \(path) does not exist.", "To create it, run: \(options.makeFetchCommandLine("--fix"))")
        case .invalidLockfile(let path, let line, let error):
            Diagnostic("\(path):\(line): \(error.message)", "Each line of a lockfile must have the form 'LOGIN ID'.")
        case .notRegularFile(let path):
            Diagnostic("Cannot rewrite \(path): it is not a regular file.", "Pass a regular file.")
        case .modifiedDuringCheck(let path):
            Diagnostic("\(path) was modified during the check, so it was not rewritten.", "Run the command again.")
        }
    }
}
