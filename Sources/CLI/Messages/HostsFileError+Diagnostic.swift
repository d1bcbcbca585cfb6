import GitHub
import Posix
import YAML

extension HostsFileError: Diagnosable {
    var diagnostic: Diagnostic {
        let cause =
            switch reason {
            case .unreadable(let error): "Cannot read \(path): \(error.reason)."
            case .invalidYAML(let error): "\(path):\(error.line): \(error.message)"
            case .expectedHostKey(let line): "\(path):\(line): Expected a mapping with host names as keys."
            }
        return Diagnostic(
            cause, "This gh configuration file determines the default GitHub host.",
            "Fix the file, or select the host with GH_HOST or --api-url.")
    }
}
