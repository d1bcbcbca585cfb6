import Posix
import Text

/// The state of the systemd unit `ghcache.service` in one service manager.
package struct UnitState: Sendable {
    /// The service managers that can run the unit. The raw values are `systemctl` options.
    package enum Manager: String, CaseIterable, Sendable {
        case system, user
    }

    package let manager: Manager
    /// The unit's `ActiveState`, such as `active` or `failed`.
    package let activeState: String
    /// Whether the unit is waiting to be restarted after a failure.
    package let isRestarting: Bool
    package let isEnabled: Bool

    /// Returns nil if `systemctl` is not installed, cannot reach the manager, or finds no such unit.
    package init?(in manager: Manager, environment: [String: String]) throws {
        let arguments = [
            "systemctl", "--" + manager.rawValue, "show", "ghcache.service",
            "--property=LoadState,ActiveState,SubState,UnitFileState",
        ]
        // A system without systemd has no `systemctl` to launch.
        guard let run = try? CapturedProcess(arguments, environment: environment), run.process.waitUntilExit() == 0
        else {
            return nil
        }
        try run.readAvailableOutput()
        let lines = run.standardOutput.split(separator: "\n")
        guard lines.contains("LoadState=loaded") else { return nil }
        self.manager = manager
        activeState = lines.lazy.compactMap { String($0).droppingPrefixIgnoringCase("activestate=") }.first ?? "unknown"
        isRestarting = lines.contains("SubState=auto-restart")
        isEnabled = lines.contains("UnitFileState=enabled")
    }
}
