import Arguments
import Export
import Model
import SyncEngine
import Text

extension ChangeHook {
    static let option: Option = Option(
        "on-change", valueName: "COMMAND",
        "After each sync, run COMMAND with the new changes as JSON Lines on standard input",
        environmentVariable: "GHCACHE_ON_CHANGE")

    /// Returns nil if `option` is not set.
    init?(_ arguments: Arguments) {
        guard let command = arguments.value(for: Self.option)?.trimmed.nonEmpty else { return nil }
        self.init(command: command, environment: arguments.environment) { file, forEachChange in
            var writer = RecordWriter(.jsonLines(Change.jsonFields), to: file)
            try forEachChange { try writer.write($0) }
            try writer.finish()
        }
    }
}
