import Posix
import YAML

/// A failure to read the default host from the GitHub CLI's `hosts.yml`.
package struct HostsFileError: Error, Equatable {
    package enum Reason: Equatable, Sendable {
        case unreadable(SystemError)
        case invalidYAML(YAMLError)
        /// The document is not a mapping, or one of its keys is not a string.
        case expectedHostKey(line: Int)
    }

    package let path: String
    package let reason: Reason
}
