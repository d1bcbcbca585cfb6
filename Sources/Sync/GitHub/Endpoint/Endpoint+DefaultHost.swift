import Glibc
import Posix
import Text
import YAML

extension Endpoint {
    private static let maxHostsFileBytes = 1 << 20

    /// Returns the API URL of the server that runs the current Actions workflow and issued its `GITHUB_TOKEN`.
    package static func findActionsAPIURL(in environment: [String: String]) -> String? {
        environment["GITHUB_ACTIONS"] == "true" ? environment["GITHUB_API_URL"]?.trimmed.nonEmpty : nil
    }

    /// Returns the host that `gh` would use: `GH_HOST`, else the only host in `hosts.yml`, else github.com.
    /// - Throws: `HostsFileError` if `GH_HOST` is unset and `hosts.yml` is unreadable or invalid.
    package static func resolveDefaultHost(in environment: [String: String]) throws(HostsFileError) -> String {
        if let host = environment["GH_HOST"]?.trimmed.nonEmpty { return host }
        let configHome = environment["XDG_CONFIG_HOME"]?.nonEmpty ?? (environment["HOME"] ?? "") + "/.config"
        let configDirectory = environment["GH_CONFIG_DIR"]?.nonEmpty ?? configHome + "/gh"
        let hosts = try readHosts(at: configDirectory + "/hosts.yml")
        return hosts.count == 1 ? hosts[0] : gitHubDotComHost
    }

    /// Returns the top-level keys of the hosts file at `path`. A missing or empty file has no hosts.
    private static func readHosts(at path: String) throws(HostsFileError) -> [String] {
        let root: YAMLNode?
        do {
            root = try YAMLNode.parseDocument(File(path: path).readToEnd(maxByteCount: maxHostsFileBytes))
        } catch let error as YAMLError {
            throw HostsFileError(path: path, reason: .invalidYAML(error))
        } catch {
            // `File` throws only `SystemError`.
            let systemError = error as? SystemError ?? SystemError(path, code: EIO)
            if systemError.code == ENOENT || systemError.code == ENOTDIR { return [] }
            throw HostsFileError(path: path, reason: .unreadable(systemError))
        }
        guard let root else { return [] }
        guard case .mapping(let entries) = root.content else {
            throw HostsFileError(path: path, reason: .expectedHostKey(line: root.position.line))
        }
        return try entries.map { entry throws(HostsFileError) in
            guard let host = entry.key.string else {
                throw HostsFileError(path: path, reason: .expectedHostKey(line: entry.key.position.line))
            }
            return host
        }
    }
}
