import GitHub
import Posix
import TestSupport
import Testing
import YAML

/// Returns the default host for a gh configuration directory whose `hosts.yml` contains `hostsFile`.
private func resolveHost(hostsFile: String, environment: [String: String] = [:]) throws -> String {
    let directory = try TemporaryDirectory()
    try directory.write(hostsFile.utf8, to: "hosts.yml")
    var environment = environment
    environment["GH_CONFIG_DIR"] = directory.path
    return try Endpoint.resolveDefaultHost(in: environment)
}

@Test(arguments: [
    "{git.example: {user: mona}}", "---\ngit.example: # Note: work\n  user: Zoë\n", "\u{FEFF}git.example:\n",
    "  git.example:\n    user: mona\n",
])
func singleHostIsDefaultInAnyYAMLStyle(hostsFile: String) throws {
    #expect(try resolveHost(hostsFile: hostsFile) == "git.example")
}

@Test(arguments: ["", "# Comment\n"])
func emptyHostsFileSelectsGitHubDotCom(hostsFile: String) throws {
    #expect(try resolveHost(hostsFile: hostsFile) == "github.com")
}

@Test func missingHostsFileSelectsGitHubDotCom() throws {
    let directory = try TemporaryDirectory()
    #expect(try Endpoint.resolveDefaultHost(in: ["HOME": directory.path]) == "github.com")
}

@Test func unreadableHostsFileThrows() throws {
    let directory = try TemporaryDirectory()
    try File.createDirectory(directory["hosts.yml"])
    let error = try #require(throws: HostsFileError.self) {
        try Endpoint.resolveDefaultHost(in: ["GH_CONFIG_DIR": directory.path])
    }
    guard case .unreadable = error.reason else { throw error }
    #expect(error.path == directory["hosts.yml"])
}

@Test func invalidYAMLInHostsFileThrowsWithLineNumber() throws {
    let error = try #require(throws: HostsFileError.self) { try resolveHost(hostsFile: "git.example:\n  user: \"a\n") }
    guard case .invalidYAML(let yamlError) = error.reason else { throw error }
    #expect(yamlError.line == 2)
}

@Test(arguments: ["\ngit.example\n", "\n- git.example\n", "git.example:\n[a]: b\n"])
func hostsFileWithoutHostKeysThrows(hostsFile: String) throws {
    let error = try #require(throws: HostsFileError.self) { try resolveHost(hostsFile: hostsFile) }
    #expect(error.reason == .expectedHostKey(line: 2))
}

@Test func hostVariableOverridesInvalidHostsFile() throws {
    #expect(try resolveHost(hostsFile: "[", environment: ["GH_HOST": "git.example"]) == "git.example")
}
