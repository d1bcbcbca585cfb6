import Text

extension Diagnostic {
    /// Reports that a writing command was refused because the user has no cache and reads the one at `servicePath`.
    init(refusedCommandName commandName: String, operands: [String], servicePath: String, userPath: String) {
        let commandLine = (["ghcache", commandName] + operands.map(\.shellQuoted)).joined(separator: " ")
        let isSync = commandName == "sync"
        // A sync needs the service's settings and token, which only systemd can pass without logging them.
        // A restore runs as root, because the service's user may not be able to read the backup.
        let ownerPrefix = commandName == "restore" ? "sudo" : "sudo -u ghcache"
        let sudoPrefix =
            isSync
            ? "sudo systemd-run --pipe --wait --collect --quiet --uid=ghcache -p EnvironmentFile=/etc/default/ghcache "
                + "-p LoadCredential=token:ghcache.token -p LoadCredential=app-key:ghcache.app-key" : ownerPrefix
        self.init(
            "Cannot run '\(commandName)': you have no user cache, and read the system service's cache at \(servicePath).",
            "To run it on the service's cache: \(sudoPrefix) \(commandLine) --db \(servicePath)",
            "To make the service sync now: sudo systemctl reload ghcache",
            "To create a user cache: \(isSync || commandName == "restore" ? commandLine : "ghcache sync") --db \(userPath.shellQuoted)",
            exitStatus: ExitStatus.usageError)
    }
}
