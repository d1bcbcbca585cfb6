import FakeGitHub

/// The parsed command line of `fake-github`.
struct Arguments {
    static let usage: String = """
        usage: fake-github [--accounts N] [--followers N] [--staff N] [--teams N] [--distinct-names] [--seed N]
                           [--latency-ms N] [--graphql-ms N] [--unlimited] [--epoch N] [--churn N] [--busy PAGES]
                           [--port N] [-- COMMAND ARG...]
        """

    private(set) var options = FakeOptions()
    /// If 1, `FakeServerState.applyDemoChanges()` is called at startup.
    private(set) var epoch: Int = 0
    /// The number of followers that each `/churn` request changes.
    private(set) var churnCount: Int = 0
    /// The number of follower page requests after which a follower is added, or 0 to add none.
    private(set) var pagesPerNewFollower: Int = 0
    private(set) var hasDistinctNames: Bool = false
    /// The command to run against the server. If empty, the server runs until it is killed.
    private(set) var command: [String] = []

    /// Returns nil if a flag is unknown or its value is invalid.
    init?(_ arguments: [String]) {
        options.shouldLogRequests = false
        command = Array(arguments.drop { $0 != "--" }.dropFirst())
        var flags = arguments.prefix { $0 != "--" }
        while let flag = flags.popFirst() {
            if flag == "--unlimited" {
                options.isRateLimitDisabled = true
            } else if flag == "--distinct-names" {
                hasDistinctNames = true
            } else if !setOption(flag, to: flags.popFirst() ?? "") {
                return nil
            }
        }
    }

    /// Returns false if `flag` is unknown or `text` is not a valid value for it.
    private mutating func setOption(_ flag: String, to text: String) -> Bool {
        guard let number = Double(text), (0...Double(Int32.max)).contains(number) else { return false }
        switch flag {
        case "--accounts": options.accountCount = Int(number)
        case "--followers": options.followerCount = Int(number)
        case "--staff": options.memberCount = Int(number)
        case "--teams": options.teamCount = Int(number)
        case "--latency-ms": options.latency = .milliseconds(number)
        case "--graphql-ms": options.graphQLTimePerAccount = .milliseconds(number)
        case "--seed": options.seed = UInt64(number)
        case "--epoch" where number <= 1: epoch = Int(number)
        case "--churn": churnCount = Int(number)
        case "--busy": pagesPerNewFollower = Int(number)
        case "--port" where number < Double(UInt16.max): options.port = UInt16(number)
        default: return false
        }
        return true
    }
}
