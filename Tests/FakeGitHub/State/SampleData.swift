/// The strings that generated profiles and teams are built from. `companies` and `languages` are in descending order of
/// frequency.
enum SampleData {
    static let companies: [String] = [
        "@acme", "Acme", "Globex", "@initech", "Acme, Inc.", "Northwind", "Freelance", "@globex", "Tidewater Labs",
        "Initech", "Paperkite", "@hexworks", "Blue Heron", "Fernway", "Northwind Ltd", "Orbital Post", "Quillsoft",
    ]

    static let languages: [String] = [
        "TypeScript", "Python", "Go", "Swift", "Rust", "JavaScript", "Java", "C++", "Ruby", "Kotlin", "C", "Shell",
        "Elixir", "Haskell", "Zig",
    ]

    static let bioOpenings: [String] = [
        "Backend engineer.", "Compilers and type systems.", "iOS developer.", "Site reliability engineer.",
        "I make databases go faster.", "Designer who codes.", "Distributed systems.", "Security researcher.",
        "PhD student in machine learning.", "Open source maintainer.", "Building developer tools.",
        "Embedded and real-time software.", "Data engineer.", "Graphics programmer.", "Accessibility on the web.",
        "Kernel hacker.", "Technical writer.", "Maps and open data.", "Indie game developer.", "Engineering manager.",
    ]

    static let repositoryNames: [String] = [
        "dotfiles", "tinyqueue", "lantern", "pocket-lisp", "tidepool", "notes", "marmot", "slowlog", "advent",
        "inkwell", "raytracer",
        "kettle", "blog", "waypoint", "sparrow", "tabulate", "driftwood", "metronome", "hexview",
    ]

    static let statuses: [FakeStatus] = [
        FakeStatus(message: "Focusing"), FakeStatus(message: "Working from home"),
        FakeStatus(message: "On parental leave", isBusy: true), FakeStatus(message: nil, isBusy: true),
        FakeStatus(message: "On sabbatical", isBusy: true, expiresAt: 4_000_000_000),
    ]

    static let teamPrefixes: [String] = [
        "api", "billing", "search", "mobile", "network", "release", "data", "identity", "web", "tooling", "cloud",
        "payments", "support", "research", "growth", "runtime", "build", "maps", "media", "testing",
    ]

    static let teamSuffixes: [String] = ["all", "leads", "reviewers", "oncall", "approvers", "triage", "admins"]

    static let bioEndings: [String] = [
        "Coffee first.", "Climbs on weekends.", "Opinions are my own.", "Sourdough in progress.", "Always learning.",
        "Two cats, one keyboard.", "Cyclist.", "Plays the cello, badly.", "Happiest deleting code.",
        "Amateur astronomer.", "Lives in the terminal.", "Tea, then tests.", "Former physicist.", "Trail runner.",
        "Collects synthesizers.", "Grows tomatoes 🍅", "Shoots film.", "Ask me about SQLite.",
    ]
}
