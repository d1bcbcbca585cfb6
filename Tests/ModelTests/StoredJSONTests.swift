import FoundationEssentials
import Model
import Testing

/// Pins the JSON that caches store for sync errors, so that renaming a Swift symbol cannot change the format.
@Suite struct StoredJSONTests {
    private let team = Source(kind: .team, target: "acme/core")
    private let resetTime = Timestamp(milliseconds: 1000)

    /// Expects that `value` encodes to `json` and that `json` decodes to `value`.
    private func expectJSON<Value: Codable & Equatable>(
        _ value: Value, _ json: String, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        #expect(try String(decoding: encoder.encode(value), as: UTF8.self) == json, sourceLocation: sourceLocation)
        #expect(try JSONDecoder().decode(Value.self, from: Data(json.utf8)) == value, sourceLocation: sourceLocation)
    }

    @Test func stopReasonJSONIsStable() throws {
        try expectJSON(
            StopReason.quotaExhausted(.core, until: resetTime),
            #"{"quotaExhausted":{"resource":"core","until":{"milliseconds":1000}}}"#)
        try expectJSON(
            StopReason.secondaryRateLimit(until: resetTime), #"{"secondaryRateLimit":{"until":{"milliseconds":1000}}}"#)
        try expectJSON(StopReason.tokenRejected(origin: "GH_TOKEN"), #"{"tokenRejected":{"origin":"GH_TOKEN"}}"#)
        try expectJSON(
            StopReason.unreachable(host: "ghe.example", failure: .crossHostRedirect),
            #"{"unreachable":{"failure":{"crossHostRedirect":{}},"host":"ghe.example"}}"#)
        try expectJSON(
            StopReason.untrustedCertificate(host: "ghe.example", detail: "expired"),
            #"{"untrusted":{"detail":"expired","host":"ghe.example"}}"#)
    }

    @Test func requestFailureJSONIsStable() throws {
        try expectJSON(
            RequestFailure.errorResponse(statusCode: 451, message: "Blocked"),
            #"{"errorResponse":{"message":"Blocked","status":451}}"#)
        try expectJSON(RequestFailure.nonGitHubResponse(statusCode: 407), #"{"nonGitHubResponse":{"status":407}}"#)
        try expectJSON(
            RequestFailure.needsSingleSignOn(url: "https://ghe.example/sso"),
            #"{"needsSingleSignOn":{"url":"https://ghe.example/sso"}}"#)
        try expectJSON(RequestFailure.needsSingleSignOn(url: nil), #"{"needsSingleSignOn":{}}"#)
        try expectJSON(RequestFailure.crossHostRedirect, #"{"crossHostRedirect":{}}"#)
        try expectJSON(
            RequestFailure.retriesExhausted(.malformedResponse),
            #"{"retriesExhausted":{"cause":{"malformedResponse":{}}}}"#)
    }

    @Test func transientFailureJSONIsStable() throws {
        try expectJSON(TransientFailure.serverError(statusCode: 502), #"{"serverError":{"status":502}}"#)
        try expectJSON(TransientFailure.malformedResponse, #"{"malformedResponse":{}}"#)
        try expectJSON(TransientFailure.mismatchedResponse, #"{"mismatchedResponse":{}}"#)
        try expectJSON(TransientFailure.tooManyAttempts, #"{"tooManyAttempts":{}}"#)
        try expectJSON(TransientFailure.avatarHostError(statusCode: 503), #"{"avatarHostError":{"status":503}}"#)
        try expectJSON(TransientFailure.other(detail: "timeout"), #"{"other":{"detail":"timeout"}}"#)
    }

    @Test func syncPreconditionErrorJSONIsStable() throws {
        try expectJSON(
            SyncPreconditionError.serverMismatch(cached: "a.example", requested: "b.example"),
            #"{"otherServer":{"cached":"a.example","requested":"b.example"}}"#)
        try expectJSON(SyncPreconditionError.tokenNoLongerAvailable, #"{"tokenLost":{}}"#)
        try expectJSON(
            SyncPreconditionError.tokenRequired(team),
            #"{"tokenNeeded":{"source":{"kind":"team","subject":"acme/core"}}}"#)
        try expectJSON(
            SyncPreconditionError.tokenMalformed(origin: "GH_TOKEN"), #"{"tokenMalformed":{"origin":"GH_TOKEN"}}"#)
        try expectJSON(
            SyncPreconditionError.tokenOverPlainHTTP(host: "ghe.example"),
            #"{"tokenOverPlainHTTP":{"host":"ghe.example"}}"#)
        try expectJSON(SyncPreconditionError.daemonRunning, #"{"daemonRunning":{}}"#)
    }

    @Test func syncProblemJSONIsStable() throws {
        let listFailure = ListFailure(
            source: team, parentPattern: Source(kind: .team, target: "acme/*"), problem: .notFound, wasUntracked: true)
        var itemFailures = ItemFailures(lists: [listFailure], profileCount: 2, avatarCount: 3)
        itemFailures.firstAccountID = 7
        itemFailures.firstRequestFailure = .crossHostRedirect
        var problem = SyncProblem(stopReason: .tokenRejected(origin: "GH_TOKEN"))
        problem.preconditionError = .daemonRunning
        problem.itemFailures = itemFailures
        problem.hookFailure = .exited(status: 1)
        problem.errorDetail = "disk full"
        try expectJSON(
            problem,
            """
            {"errorDetail":"disk full","hookFailure":{"exited":{"status":1}},\
            "itemFailures":{"avatarCount":3,"firstAccountID":7,"firstRequestFailure":{"crossHostRedirect":{}},\
            "lists":[{"isDropped":true,"problem":{"unknown":{}},"source":{"kind":"team","subject":"acme/core"},\
            "via":{"kind":"team","subject":"acme/*"}}],"profileCount":2},\
            "refusal":{"daemonRunning":{}},"stopReason":{"tokenRejected":{"origin":"GH_TOKEN"}}}
            """)
    }
}
