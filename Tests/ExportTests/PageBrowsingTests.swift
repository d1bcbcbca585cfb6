import Export
import FakeGitHub
import Model
import Testing

/// Tests a page that is grouped by team in Chromium.
@Suite(.serialized)
struct PageBrowsingTests {
    private let html: String

    init() throws {
        let avatar = FakeAvatar(variant: 1).encodedBytes
        let viewModels = (1...400).map { id in
            makeViewModel(id, "u\(id)", avatar: id.isMultiple(of: 100) ? avatar : nil) { $0.name = "Name \(id)" }
        }
        html = try renderPage(
            of: viewModels,
            in: [
                makeTeamSection("platform", 1...400), makeTeamSection("core", depth: 1, [3, 1]),
                makeTeamSection("web-design", [400, 3]),
            ])
    }

    private func openPage(at fragment: String = "", width: Int = 1400, isScriptingEnabled: Bool = true) throws
        -> Chromium
    {
        let browser = try Chromium(width: width, isScriptingEnabled: isScriptingEnabled)
        try browser.loadPage(html, at: fragment)
        if isScriptingEnabled { try browser.runScript("") }
        return browser
    }

    @Test func navigationNestsChildTeams() throws {
        let browser = try openPage()
        #expect(try browser.getVisibleTexts("nav bdi") == ["platform", "core", "web-design"])
        #expect(try browser.getVisibleTexts("nav ul ul bdi") == ["core"])
        #expect(browser.consoleErrors == [])
    }

    @Test func searchMatchesTeamNamesAndLogins() throws {
        let browser = try openPage()
        #expect(try browser.searchLogins("core") == ["u3", "u1"])
        #expect(try browser.getVisibleTexts(".badge") == ["Maintainer"])
        #expect(try browser.searchLogins("design") == ["u400", "u3"])
        #expect(try browser.searchLogins("acme/web") == ["u400", "u3"])
        #expect(try browser.searchLogins("acme") == [])
        #expect(try browser.searchLogins("\"u3\"") == ["u3"])
        #expect(try browser.searchLogins("u40") == ["u40", "u400"])
        #expect(try browser.evaluate("location.hash") == "#q=u40")
        #expect(browser.consoleErrors == [])
    }

    @Test func urlFragmentsOpenProfilesSectionsAndSearches() throws {
        let browser = try openPage(at: "#@U3")
        #expect(try browser.getVisibleTexts("dialog .name") == ["Name 3"])
        #expect(try browser.getVisibleTexts("dialog .chips a") == ["platform", "coreMaintainer", "web-design"])
        try browser.runScript("document.querySelector('dialog .chips a:last-child').click()")
        #expect(try browser.getVisibleTexts("dialog .name") == [])
        #expect(try browser.getVisibleTexts("[aria-current] bdi") == ["web-design"])
        try browser.runScript("document.querySelector('[id$=design] .card a').click()")
        #expect(
            try browser.evaluate(
                "getComputedStyle(document.querySelector('dialog .avatar')).backgroundImage.includes('data:image')"))
        try browser.runScript("document.querySelector('.close-button').click()")
        #expect(try browser.evaluate("location.hash") == "#acme/web-design")
        try browser.runScript("scrollTo(0, 500); location.hash = '#@u9'")
        try browser.runScript("history.back(); await new Promise((resolve) => addEventListener('hashchange', resolve))")
        #expect(try browser.getVisibleTexts("dialog .name") == [])
        #expect(try browser.evaluate("scrollY") == 500)
        try browser.runScript("location.hash = '#@gone%'")
        #expect(try browser.getVisibleTexts(".notice b") == ["@gone% is not on this page"])
        try browser.loadPage(html, at: "#q=name%3A%22name%2077%22")
        #expect(try browser.getVisibleTexts(".card .name") == ["Name 77"])
        #expect(browser.consoleErrors == [])
    }

    @Test(arguments: [1400, 500])
    func renderingBatchesDoesNotChangePageHeight(width: Int) throws {
        let browser = try openPage(width: width)
        let measureHeightsScript = """
            [...document.querySelectorAll("[name=layout]")].map((radio) => {
              radio.click();
              const { scrollWidth, clientWidth, scrollHeight } = document.documentElement;
              return scrollWidth > clientWidth ? -1 : scrollHeight;
            })
            """
        let heights: [Int] = try browser.evaluate(measureHeightsScript)
        #expect(try browser.getVisibleTexts(".card").count < 404)
        #expect(Set(heights).count == 4)
        #expect(!heights.contains(-1))
        try browser.runScript("dispatchEvent(new Event('beforeprint'))")
        #expect(try browser.getVisibleTexts(".card").count == 404)
        #expect(try browser.evaluate(measureHeightsScript) == heights)
    }

    @Test func keyboardMovesFocusAcrossCardsAndSections() throws {
        let browser = try openPage()
        /// Returns the fragment of the focused link, or the type of the focused input.
        func pressKeys(_ keys: String...) throws -> String {
            for key in keys {
                try browser.runScript(
                    "document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: '\(key)', bubbles: true }))"
                )
            }
            return try browser.evaluate("document.activeElement.hash ?? document.activeElement.type")
        }
        #expect(try pressKeys("/") == "search")
        #expect(try pressKeys("Enter", "ArrowRight") == "#@u2")
        #expect(try pressKeys("ArrowDown") == "#@u7")
        try browser.runScript("location.hash = '#acme/core'")
        try browser.runScript("document.querySelector('[id$=core] .card a').focus()")
        #expect(try pressKeys("ArrowLeft") == "#@u400")
        #expect(try pressKeys("Escape") == "search")
    }

    @Test func allCardsAreVisibleWithScriptingDisabled() throws {
        let browser = try openPage(isScriptingEnabled: false)
        #expect(try browser.getVisibleTexts(".card .name").count == 400)
        #expect(try browser.getVisibleTexts(".search") == [])
        #expect(try browser.getVisibleTexts("[id$=core] .member-links a") == ["Name 3Maintainer", "Name 1"])
        #expect(
            try browser.evaluate(
                "[...document.querySelectorAll(`a[href^='#']`)].every((a) => document.getElementById(a.hash.slice(1)))"
            ))
        #expect(
            try browser.evaluate(
                "getComputedStyle(document.querySelector('.avatar-400')).backgroundImage.includes('data:image')"))
    }

    @Test func contentSecurityPolicyBlocksModifiedScript() throws {
        let browser = try Chromium()
        try browser.loadPage(html.replacing("<script>", with: "<script> "))
        #expect(try browser.getVisibleTexts(".card") == [])
        #expect(browser.consoleErrors.contains { $0.contains("Content Security Policy") })
    }
}
