import Export
import FoundationEssentials
import Model
import Queries
import Query
import TestSupport

let pngSignature: [UInt8] = [0x89] + "PNG".utf8
let jpegSignature: [UInt8] = [0xFF, 0xD8, 0xFF]

func makeViewModel(_ id: Int, _ login: String, avatar: [UInt8]? = nil, configure: (inout Profile) -> Void = { _ in })
    -> AccountViewModel
{
    var profile = Profile()
    configure(&profile)
    let identity = AccountIdentity(id: id, login: login, htmlURL: "https://github.com/\(login)")
    return AccountViewModel(account: Account(identity: identity, profile: profile), avatarBytes: avatar)
}

/// Returns a section for the team `acme/<slug>`. The first of `ids` is its maintainer.
func makeTeamSection(_ slug: String, depth: Int = 0, _ ids: some Collection<Int>) -> ExportContent.Section {
    var heading = ResultSection(
        id: slug, topic: .team(Source(kind: .team, target: "acme/" + slug)), accountCount: ids.count)
    heading.depth = depth
    return ExportContent.Section(
        heading, members: ids.map { ($0, MembershipAttributes(role: $0 == ids.first ? .maintainer : .member)) })
}

func renderPage(
    of viewModels: [AccountViewModel], in sections: [ExportContent.Section] = [], title: String = "People",
    layout: WebPage.Layout = .grid
) throws -> String {
    let defaultSection = ExportContent.Section(
        ResultSection(id: "all", topic: .value("Everyone"), accountCount: viewModels.count),
        members: viewModels.map { ($0.id, $0.membershipAttributes) })
    let content = ExportContent(
        viewModels: viewModels, sections: sections.isEmpty ? [defaultSection] : sections, isGrouped: !sections.isEmpty)
    return try TemporaryDirectory.captureOutput(WebPage(content, title: title, layout: layout, at: .sample).write)
}

extension CacheFixture {
    func renderPage() throws -> String {
        let content = try cache.withQueryService {
            try $0.selectPageContent(SearchRequest(), limit: nil, maxAccountCount: .max).content
        }
        return try TemporaryDirectory.captureOutput(WebPage(content, title: "People", layout: .grid, at: .sample).write)
    }
}

extension Chromium {
    /// Enters `queryText` in the search field and returns the login of each visible card.
    func searchLogins(_ queryText: String) throws -> [String] {
        try evaluate(
            """
            {
              const field = document.querySelector("[type=search]");
              field.value = \(String(decoding: JSONEncoder().encode(queryText), as: UTF8.self));
              field.dispatchEvent(new Event("input"));
              [...document.querySelectorAll("main .card a[href^='#@']")]
                .filter((link) => link.checkVisibility()).map((link) => link.getAttribute("href").slice(2));
            }
            """)
    }
}

extension String {
    /// Returns the text between each occurrence of `start` and the next occurrence of `end`.
    func findSubstrings(between start: String, and end: String) -> [String] {
        split(separator: start, omittingEmptySubsequences: false).dropFirst().compactMap { suffix in
            suffix.firstRange(of: end).map { String(suffix[..<$0.lowerBound]) }
        }
    }
}
