import Model
import TestSupport
import Testing
import Text

@testable import GitHub

@Test(arguments: [
    ("github.com", "github.com", "https://api.github.com/user", "https://api.github.com/graphql"),
    ("https://GitHub.com/", "github.com", "https://api.github.com/user", "https://api.github.com/graphql"),
    ("acme.ghe.com", "acme.ghe.com", "https://api.acme.ghe.com/user", "https://api.acme.ghe.com/graphql"),
    ("git.example", "git.example", "https://git.example/api/v3/user", "https://git.example/api/graphql"),
    ("http://127.0.0.1:81/api/v3/", "127.0.0.1", "http://127.0.0.1:81/api/v3/user", "http://127.0.0.1:81/api/graphql"),
])
func endpointURLsMatchGitHubCLI(input: String, host: String, restURL: String, graphQLURL: String) throws {
    let endpoint = try Endpoint(parsing: input)
    #expect(
        [endpoint.host, endpoint.makeURL("user").absoluteString, endpoint.graphQLURL.absoluteString] == [
            host, restURL, graphQLURL,
        ])
}

@Test func plainHTTPIsSafeForTokensOnlyOnLoopback() throws {
    let urls = [
        "http://127.0.0.1", "http://[::1]:8", "http://localhost", "http://127.0.0.1.example", "http://git.example",
    ]
    #expect(try urls.map { try Endpoint(parsing: $0).isSafeForTokens } == [true, true, true, false, false])
}

@Test func endpointWithCredentialsIsRejected() {
    #expect(throws: InvalidEndpointError.self) { try Endpoint(parsing: "https://user:secret@git.example") }
}

@Test func plusInQueryIsPercentEncoded() throws {
    #expect(
        try Endpoint(parsing: "github.com").makeURL("search", [("q", "c++ a&b")]).query(percentEncoded: true)
            == "q=c%2B%2B%20a%26b")
}

@Test func avatarURLOmitsSignature() {
    let avatarURL = AvatarURL("https://private-avatars.example/u/1?jwt=abc&s=40&u=f00&v=4")
    #expect(avatarURL.url == "https://avatars.example/u/1?v=4")
    #expect(avatarURL.version == "f00")
    #expect(AvatarURL("https://acme.ghe.com/u/1?token=abc&v=4").url == "https://acme.ghe.com/u/1?v=4")
    #expect(AvatarURL("https://avatars.example/u/1?").url == "https://avatars.example/u/1")
}

@Test(arguments: [
    ("git.example:\r\n    user: mona\r\n", "git.example"),
    ("# Mine\n\"git.example:8443\":\n  user: a\n", "git.example:8443"),
    ("github.com:\n  user: a\ngit.example:\n  user: b\n", "github.com"), ("{}\n", "github.com"),
])
func defaultHostIsSoleHostInHostsFile(hostsFile: String, host: String) throws {
    let directory = try TemporaryDirectory()
    try directory.write(hostsFile.utf8, to: "hosts.yml")
    #expect(try Endpoint.resolveDefaultHost(in: ["GH_CONFIG_DIR": directory.path]) == host)
    #expect(
        try Endpoint.resolveDefaultHost(in: ["GH_CONFIG_DIR": directory.path, "GH_HOST": "named.example"])
            == "named.example")
}
