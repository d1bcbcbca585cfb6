/// Lowercase names that appear in the position of a login but do not refer to an account.
enum ReservedNames {
    /// The top-level paths on github.com that are not profiles, such as `github.com/pricing`.
    static let gitHubSitePaths: Set<String> = [
        "about", "account", "advisories", "apps", "blog", "business", "codespaces", "collections", "contact",
        "copilot", "customer-stories", "dashboard", "discussions", "education", "enterprise", "enterprises", "events",
        "explore", "features", "gist", "git-guides", "github-copilot", "home", "issues", "join", "login", "logout",
        "marketplace", "mcp", "mobile", "models", "new", "newsletter", "nonprofit", "notifications", "open-source",
        "organizations", "orgs", "partners", "personal", "plans", "premium-support", "pricing", "pulls", "readme",
        "resources", "search", "security", "sessions", "settings", "signup", "site", "site-map", "solutions",
        "sponsors", "stars", "status", "team", "teams", "topics", "trending", "trust-center", "user-attachments",
        "users", "watching", "why-github",
    ]

    /// Annotations and at-rules such as `@media`, which are not handles even as the only text of a code span.
    static let codeKeywords: Set<String> = [
        "abstractmethod", "apply", "attach", "author", "autowired", "available", "bean", "cached_property", "charset",
        "classmethod", "click", "component", "const", "container", "contextmanager", "dataclass", "debug", "default",
        "deprecated", "discardableresult", "each", "else", "escaping", "example", "extend", "font-face", "for",
        "functionalinterface", "html", "if", "import", "include", "inject", "injectable", "inlinable", "input",
        "interface", "internal", "keyframes", "latest", "layer", "link", "mainactor", "media", "mention", "mentions",
        "mixin", "namespace", "next", "nonnull", "nullable", "objc", "output", "overload", "override", "page",
        "param", "private", "property", "public", "render", "return", "returns", "satisfies", "scope", "see",
        "sendable", "since", "starting-style", "state", "staticmethod", "supports", "suppresswarnings", "tailwind",
        "template", "test", "testable", "theme", "throws", "ts-check", "ts-expect-error", "ts-ignore", "ts-nocheck",
        "type", "typedef", "use", "user", "username",
    ]
}
