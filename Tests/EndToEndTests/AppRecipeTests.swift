import FakeGitHub
import FoundationEssentials
import Posix
import Synchronization
import TestSupport
import Testing

/// Issues installation tokens in exchange for a valid JWT, as GitHub does for an App.
private final class AppTokenIssuer: Sendable {
    private struct Header: Decodable { let alg: String }

    private struct Claims: Decodable {
        let iss: String
        let iat: Double
        let exp: Double
    }

    let issuedCount = Atomic(0)
    private let publicKeyPath: String

    init(publicKeyPath: String) { self.publicKeyPath = publicKeyPath }

    func respond(to request: FakeRequest) -> FakeAction {
        // A JWT that does not decode is invalid.
        guard request.headers["content-length"] != nil, (try? isValid(jwt: request.token ?? "")) == true else {
            return .respondWithError(401, "A JSON web token could not be decoded")
        }
        let tokenNumber = issuedCount.add(1, ordering: .relaxed).newValue
        return .respond(status: 201, body: Array(#"{"token":"ghs_app\#(tokenNumber)"}"#.utf8))
    }

    private func isValid(jwt: String) throws -> Bool {
        let encodedParts = jwt.split(separator: ".")
        let parts = encodedParts.compactMap(Self.decodeBase64URL)
        guard encodedParts.count == 3, parts.count == 3 else { return false }
        let claims = try JSONDecoder().decode(Claims.self, from: parts[1])
        let now = Date().timeIntervalSince1970
        guard try JSONDecoder().decode(Header.self, from: parts[0]).alg == "RS256", claims.iss == "Iv23liTest",
            claims.iat <= now, (now...now + 600).contains(claims.exp)
        else { return false }

        let directory = try TemporaryDirectory()
        try directory.write(encodedParts.prefix(2).joined(separator: ".").utf8, to: "message")
        try directory.write(parts[2], to: "signature")
        let command = ["openssl", "dgst", "-sha256", "-verify", publicKeyPath, "-signature", directory["signature"]]
        return try withExtendedLifetime(directory) {
            try Subprocess(command + [directory["message"]], environment: [:]).waitUntilExit() == 0
        }
    }

    private static func decodeBase64URL(_ text: Substring) -> Data? {
        guard !text.contains(where: "+/=".contains) else { return nil }
        let padding = String(repeating: "=", count: (4 - text.count % 4) % 4)
        return Data(base64Encoded: String(text.map { ["-": "+", "_": "/"][$0] ?? $0 }) + padding)
    }
}

@Suite struct AppRecipeTests {
    private static let syncCommand =
        "GHCACHE_TOKEN= GHCACHE_TOKEN_COMMAND=./recipe CREDENTIALS_DIRECTORY=$HOME APP_CLIENT_ID=Iv23liTest "
        + "APP_INSTALLATION_ID=42 ghcache sync org:acme --no-avatars"

    private let fixture: CLIFixture
    private let issuer: AppTokenIssuer

    /// The first token expires at the second page of members.
    init() throws {
        fixture = try CLIFixture()
        issuer = AppTokenIssuer(publicKeyPath: fixture.home["public-key"])
        try fixture.installRecipe(after: "### A GitHub App", in: "service.md")
        try fixture.run(
            "openssl genrsa -traditional -out app-key 2048 && openssl rsa -in app-key -pubout -out public-key")
        fixture.github.setInterceptor { [issuer, github = fixture.github] request in
            if request.query["page"] == "2" { github.updateOptions { $0.tokenExpiryTimes["ghs_app1"] = 0 } }
            return request.path == "/app/installations/42/access_tokens" ? issuer.respond(to: request) : .serve
        }
    }

    @Test func recipeSuppliesTokensThroughAnExpiry() throws {
        try fixture.run(Self.syncCommand)
        let issuedCount = issuer.issuedCount.load(ordering: .relaxed)
        #expect(issuedCount == 2)
        #expect(try fixture.run("ghcache query --format '{login}'").lines.count == 150)
    }

    @Test func wrongKeyReportsGitHubsMessage() throws {
        let result = try fixture.run("openssl genrsa -out app-key 2048; " + Self.syncCommand, expectedStatus: 4)
        #expect(result.standardError.contains("A JSON web token could not be decoded"))
    }

    @Test func missingKeyIsNamedAndSendsNoRequest() throws {
        #expect(try fixture.run("rm app-key; " + Self.syncCommand, expectedStatus: 4).standardError.contains("app-key"))
        #expect(fixture.github.stats.requestCount == 0)
    }
}
