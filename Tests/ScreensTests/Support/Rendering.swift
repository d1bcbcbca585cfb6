import FoundationEssentials
import Posix
import Screens
import TerminalUI
import Testing

/// Returns an avatar view that always draws initials.
func makeInitialsView() -> AvatarView { AvatarView(capabilities: TerminalCapabilities(), showsAvatars: false) }

/// Returns the lines of `page` as they are printed without colors.
func renderLines(_ page: Page) -> [String] {
    page.layoutRows.flatMap { layoutRow in
        let text = String(
            decoding: page.renderCanvas(for: layoutRow).encoded(for: TerminalCapabilities()), as: UTF8.self)
        return text.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(String.init)
    }
}

/// Compares `lines` with `Snapshots/<name>.txt`. If `GHCACHE_RECORD_SNAPSHOTS` is set, the snapshot is rewritten
/// after the comparison, so a mismatch still fails in that run.
func expectSnapshot(_ lines: [String], named name: String) throws {
    let path = "\(File.parentDirectory(of: File.parentDirectory(of: #filePath)))/Snapshots/\(name).txt"
    let actualText = lines.map { $0 + "\n" }.joined()
    // A missing snapshot fails the expectation, and can then be recorded.
    let expectedText = try? String(contentsOfFile: path, encoding: .utf8)
    #expect(actualText == expectedText, "\(name)")
    if ProcessInfo.processInfo.environment["GHCACHE_RECORD_SNAPSHOTS"] != nil {
        try File.replaceAtomically(path) { try $0.write(actualText) }
    }
}
