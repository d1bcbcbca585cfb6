import FakeGitHub
import HTTP
import Model
import TestSupport
import Testing

@testable import GitHub

private func makeResponse(_ body: String) -> Response { Response(statusCode: 200, body: Array(body.utf8)) }

private let userJSON = """
    {"databaseId":7,"login":"a","name":"","isHireable":false,"isSiteAdmin":false,"followers":{"totalCount":1},
    "following":{"totalCount":2},"repositories":{"totalCount":9,"nodes":[null,{"isFork":false,"primaryLanguage":{"name":"C"}},
    {"isFork":true,"primaryLanguage":{"name":"Go"}},{"isFork":false,"primaryLanguage":{"name":"Go"}},{"isFork":false,"primaryLanguage":null}]}}
    """

extension GraphQLResponse.Node {
    fileprivate var isNotFound: Bool {
        if case .notFound = self { true } else { false }
    }
}

@Test func onlyNotFoundErrorMarksNodeAsMissing() throws {
    let errors =
        #"[{"type":"NOT_FOUND","path":["nodes",1]},{"type":"RESOURCE_LIMITS_EXCEEDED","path":["nodes",2]},{"path":["nodes",3,"bio"]}]"#
    let nodes = try makeResponse(#"{"data":{"nodes":[\#(userJSON),null,null,\#(userJSON)]},"errors":\#(errors)}"#)
        .decode(GraphQLResponse<GraphQLUser>.self).decodeNodes(count: 4)
    #expect(nodes.map(\.isNotFound) == [false, true, false, false])
    #expect(nodes.count { $0.content != nil } == 1)
    let profile = try #require(nodes[0].content?.fetchedProfile.profile)
    #expect(profile.name == nil)
    #expect(profile.language == "C")
    #expect(profile.publicRepositoryCount == 9)
}

@Test func malformedRowDoesNotAffectOtherRows() throws {
    let rows: [RESTAccountRow] = try makeResponse(
        #"[{"id":1,"login":"a","type":"Novel"},{"id":2,"login":5},7,{"user":null},{"type":"Anonymous"}]"#
    ).decode()
    #expect(rows.map(\.id) == [1, 2, nil, nil, nil])
    #expect(rows.map(\.member?.identity.type.rawValue) == ["Novel", nil, nil, nil, nil])
    #expect(rows.map(\.hasNoAccount) == [false, false, false, true, true])
}

@Test func accountSummaryIsRejectedAsProfile() {
    #expect(throws: RetryReason.self) { try makeResponse(#"{"id":1,"login":"a"}"#).decode(RESTProfile.self) }
}

@Test func deeplyNestedJSONIsRejected() {
    #expect(throws: RetryReason.self) {
        try makeResponse(String(repeating: "[", count: 100_000)).decode([RESTAccountRow].self)
    }
}

@Test func nextRelationIsFoundAnywhereInLinkHeader() {
    func hasNextPage(_ link: String) -> Bool { Response(headers: ["link": link]).hasNextPage }
    #expect(hasNextPage(#"<https://x/users{?since}>; rel="first", <https://x/users?since=9>; rel="next""#))
    #expect(!hasNextPage(#"<https://x/next?q=next>; rel="prev""#))
    var random = SeededGenerator(seed: 7)
    for _ in 0..<scaleIterationCount(500) {
        let randomText = random.nextText(from: ["<", ">", ";", "rel=", "\"", ",", "prev"])
        #expect(!hasNextPage(randomText))
        #expect(hasNextPage(randomText + #", <https://x>; rel="next""#))
    }
}

@Test func corruptResponseNeverMarksNodeAsMissing() {
    var random = SeededGenerator(seed: 8)
    let validBody = Array(#"{"data":{"nodes":[\#(userJSON)]},"errors":[{"type":"X","path":["nodes",9]}]}"#.utf8)
    for _ in 0..<scaleIterationCount(500) {
        let nodes = try? Response(body: random.corruptBytes(validBody)).decode(GraphQLResponse<GraphQLUser>.self)
            .decodeNodes(count: 1)
        #expect(nodes?.contains(where: \.isNotFound) != true)
    }
}
