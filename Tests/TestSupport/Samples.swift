import FakeGitHub
import Model

extension Timestamp {
    /// 15 January 2027, 12:00 UTC.
    package static let sample = Timestamp(seconds: 1_800_014_400)
}

extension Account {
    package static func makeSample(
        _ id: Int, _ login: String, _ configureProfile: (inout Profile) -> Void = { _ in }
    ) -> Account {
        var profile = Profile()
        profile.publicRepositoryCount = 0
        profile.followerCount = 0
        profile.followingCount = 0
        profile.isAvailabilityKnown = true
        configureProfile(&profile)
        let identity = AccountIdentity(id: id, login: login, nodeID: "U_\(id)", htmlURL: "https://github.com/" + login)
        return Account(identity: identity, profile: profile, syncedAt: .sample)
    }

    package static let mona = makeSample(1, "mona") {
        $0.name = "Mona Lisa"
        $0.company = "@acme"
        $0.location = "Lisbon"
        $0.language = "Swift"
        $0.bio = "Keeps the widgets turning, and writes about how it is done."
        $0.blog = "mona.example"
        $0.publicRepositoryCount = 8
        $0.followerCount = 12_345
        $0.followingCount = 3
        $0.createdAt = Timestamp(seconds: 1_300_000_000)
    }

    /// Returns an account with edge-case text in every text field.
    package static func makeRandom(_ id: Int, using random: inout SeededGenerator) -> Account {
        makeSample(id, "user\(id)" + String(repeating: "x", count: random.nextInteger(in: 0...30))) {
            $0.name = random.nextText()
            $0.company = random.nextText()
            $0.location = random.nextText()
            $0.bio = random.nextText(maxFragmentCount: 40)
            $0.blog = random.nextText()
            $0.language = random.nextText(maxFragmentCount: 2)
            $0.twitterUsername = random.nextText(maxFragmentCount: 2)
            $0.followerCount = random.pickElement(from: [nil, 0, 999, 123_456, .max, .min])
        }
    }
}
