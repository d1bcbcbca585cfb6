import Export
import Model
import Query
import Testing

struct WebPageTests {
    @Test func accountInSeveralTeamsIsStoredOnce() throws {
        let viewModels = (1...60).map { makeViewModel($0, "u\($0)", avatar: pngSignature) }
        let html = try renderPage(
            of: viewModels,
            in: [makeTeamSection("a", 1...60), makeTeamSection("b", 1...60), makeTeamSection("c", 1...2)])
        #expect(
            html.findSubstrings(between: "url(data:", and: ")")
                == Array(repeating: "image/png;base64,iVBORw==", count: 60))
        #expect(html.findSubstrings(between: "class=\"card\" id=\"@", and: "\"") == viewModels.map(\.account.login))
    }

    @Test func missingProfileFieldsAreOmitted() throws {
        let mona = makeViewModel(1, "mona") {
            $0.name = "Mona Lisa"
            $0.company = "Louvre"
            $0.blog = "mona.example"
            $0.followerCount = 0
            $0.statusMessage = "Away"
            $0.statusExpiresAt = Timestamp(seconds: 1)
        }
        let html = try renderPage(of: [mona, makeViewModel(2, "blank")])
        #expect(html.findSubstrings(between: "<dt>", and: "<") == ["Company", "Website", "On GitHub"])
        #expect(html.findSubstrings(between: "<dd>", and: "</dd>").last == "0 followers")
        #expect(html.findSubstrings(between: "class=\"login\">", and: "<") == ["@mona"])
        #expect(!html.contains("class=\"bio\""))
        #expect(!html.contains("{{"))
    }

    @Test func untrustedTextIsEscaped() throws {
        var untrustedViewModel = makeViewModel(1, "eve") {
            $0.name = "<script>alert(1)</script>"
            $0.bio = "{{script}} \u{202E}\"></noscript><!--"
            $0.blog = "javascript:alert(1)"
            $0.pronouns = "<script>"
            $0.statusMessage = "<script>"
        }
        untrustedViewModel.account.identity.htmlURL = "javascript:alert(2)"
        let html = try renderPage(of: [untrustedViewModel], title: "</title>{{style}}")
        #expect(html.findSubstrings(between: "<title>", and: "<") == ["&lt;/title&gt;{{style}}"])
        #expect(
            html.findSubstrings(between: "dir=\"auto\">", and: "<") == ["{{script}} &quot;&gt;&lt;/noscript&gt;&lt;!--"]
        )
        #expect(html.findSubstrings(between: " href=\"", and: "\"") == ["data:,", "#@eve"])
        #expect(html.findSubstrings(between: "<script", and: ">").count == 3)
        #expect(!html.contains("<!--"))
        #expect(html.contains("content=\"default-src 'none'; img-src data:;"))
    }

    @Test func anchorsAreUnique() throws {
        let sections = ["São Paulo", "sao paulo", "#"].enumerated().map { id, title in
            ExportContent.Section(
                ResultSection(id: title, topic: .value(title), accountCount: 9), members: [(id, MembershipAttributes())]
            )
        }
        let html = try renderPage(
            of: [makeViewModel(0, "kim"), makeViewModel(1, "Kim"), makeViewModel(2, "al")], in: sections)
        #expect(html.findSubstrings(between: "<section id=\"", and: "\"") == ["sao-paulo", "sao-paulo~2", "section"])
        #expect(html.findSubstrings(between: "class=\"card\" id=\"", and: "\"") == ["@kim", "@Kim~2", "@al"])
        #expect(html.findSubstrings(between: "class=\"count\">", and: "<").last == "1 of 9")
    }
}
