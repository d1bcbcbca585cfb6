/// A member of `team:acme/odd`, with profile text that is known to break terminals, spreadsheets or web pages.
struct EdgeCaseAccount {
    let login: String
    var name: String?
    var company: String?
    var location: String?
    var bio: String?
    var blog: String?

    static let all: [EdgeCaseAccount] = [
        .init(login: "escapes", name: "\u{1B}[31mRed\u{1B}[0m", bio: "\u{1B}]0;title\u{07}\u{1B}[2J back\\slash"),
        .init(login: "c1-codes", name: "C1\u{9B}31m", bio: "next\u{85}line \u{9D}0;title\u{9C} delete\u{7F}"),
        .init(login: "crlf", name: "Tab\tbed", company: "@acme ", bio: "\r\n  first line\r\n\r\nsecond line"),
        .init(login: "bidi", name: "abc\u{202E}fed", location: "القاهرة", bio: "\u{2066}isolated\u{2069} \u{202D}open"),
        .init(login: "emoji", name: "👩‍👩‍👧‍👦 Family 👩🏽‍💻", location: "🇯🇵 🇧🇷 🇺🇦", bio: "🏳️‍🌈❤️"),
        .init(login: "beijing", name: "王小明", company: "示例科技", location: "中国北京市", bio: "热爱开源。こんにちは 안녕하세요"),
        .init(login: "formula", name: "=1+1", company: "@acme", location: "-2+3", bio: "+SUM(A1:A2), \"quoted\""),
        .init(
            login: "under_score", name: "<script>alert(1)</script>", company: "\"><img src=x> & Co",
            blog: "javascript:alert(1)"),
        .init(
            login: "the-longest-login-that-github-allows-39", name: String(repeating: "Wolfeschlegel ", count: 7),
            bio: String(repeating: "x", count: 160)),
        .init(login: "trailing-", name: "Mary-Jane O'Brien", location: "Berlin", bio: "c++ and Go, 100% of the time"),
        .init(login: "1234", name: "Zoe\u{308} Nu\u{301}n\u{303}ez", blog: "no-scheme.example"),
        .init(login: "empty", name: "", company: "", location: "", bio: "", blog: ""),
    ]

    func copyProfile(to account: inout FakeAccount) {
        account.name = name
        account.company = company
        account.location = location
        account.bio = bio
        account.blog = blog
    }
}
