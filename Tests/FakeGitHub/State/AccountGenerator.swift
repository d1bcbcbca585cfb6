/// Generates each account on demand from its index and `seed`, so that a million accounts need no storage.
struct AccountGenerator {
    /// One of every `organizationInterval` generated accounts is an organization.
    static let organizationInterval = 47
    /// IDs that are multiples of this value are unused.
    private static let unusedIDInterval = 5

    let accountCount: Int
    let seed: UInt64
    private let nameTable: NameTable

    init(accountCount: Int, seed: UInt64) {
        self.accountCount = accountCount
        self.seed = seed
        nameTable = NameTable(seed: seed)
    }

    func findNextID(after id: Int) -> Int? {
        let nextID = max(0, id) + 1
        return [nextID, nextID + 1].first { findIndex(of: $0) != nil }
    }

    func findID(ofLogin login: String) -> Int? { nameTable.findIndex(ofLogin: login).map(makeID(at:)) }

    /// Returns the IDs of the first `count` users other than `excludedID`. Organizations are skipped.
    func makeUserIDs(count: Int, except excludedID: Int) -> [Int] {
        let userIDs = (0..<accountCount).lazy.filter { !isOrganization($0) }.map(makeID(at:))
        return Array(userIDs.filter { $0 != excludedID }.prefix(max(0, count)))
    }

    func generateAccount(id: Int) -> FakeAccount? {
        guard let index = findIndex(of: id) else { return nil }
        var random = SeededGenerator(seed: seed &* 0x1_0000_0001 &+ UInt64(id))
        let (nameEntry, login) = nameTable.makeEntry(at: index)
        let avatar = FakeAvatar(
            variant: 2 * index + (nameEntry.hasShortHair ? 1 : 0),
            isIdenticon: random.nextBool(percent: 7) || isOrganization(index))
        var account = FakeAccount(id: id, login: login, avatar: avatar)
        account.location = random.nextBool(percent: 82) ? random.pickBiasedElement(nameEntry.locations) : nil
        account.blog = random.nextBool(percent: 35) ? random.pickElement(["https://", ""]) + login + ".example" : nil
        account.followerCount = random.nextParetoCount(median: 38)
        account.publicRepositoryCount = min(900, random.nextParetoCount(median: 16))
        account.createdAt = 1_203_000_000 + random.nextInt(below: 480_000_000)
        account.updatedAt = 1_700_000_000 + random.nextInt(below: 60_000_000)
        let preferredLanguage = random.pickBiasedElement(SampleData.languages)
        account.repositories = (0..<min(10, account.publicRepositoryCount)).map { repositoryIndex in
            let language =
                random.nextBool(percent: 60) ? preferredLanguage : random.pickBiasedElement(SampleData.languages)
            return FakeProfileRepository(
                name: SampleData.repositoryNames[(7 * index + repositoryIndex) % SampleData.repositoryNames.count],
                language: random.nextBool(percent: 90) ? language : nil, isFork: random.nextBool(percent: 20))
        }
        if isOrganization(index) {
            account.type = "Organization"
            account.name = nameEntry.familyName + " Labs"
            return account
        }
        account.name = random.nextBool(percent: 94) ? nameEntry.fullName : nil
        account.company = random.nextBool(percent: 70) ? random.pickBiasedElement(SampleData.companies) : nil
        account.bio =
            random.nextBool(percent: 80)
            ? random.pickElement(SampleData.bioOpenings) + " " + random.pickElement(SampleData.bioEndings) : nil
        account.twitterUsername = random.nextBool(percent: 20) ? String(login.prefix { $0 != "-" }) : nil
        account.isHireable = random.nextBool(percent: 14)
        account.followingCount = min(2_000, random.nextParetoCount(median: 14))
        if random.nextBool(percent: 25) { account.pronouns = nameEntry.hasShortHair ? "he/him" : "she/her" }
        if random.nextBool(percent: 3) { account.pronouns = "they/them" }
        account.status = random.nextBool(percent: 15) ? random.pickElement(SampleData.statuses) : nil
        return account
    }

    private func isOrganization(_ index: Int) -> Bool { index % Self.organizationInterval == 1 }

    private func makeID(at index: Int) -> Int { index + index / (Self.unusedIDInterval - 1) + 1 }

    private func findIndex(of id: Int) -> Int? {
        guard id > 0, !id.isMultiple(of: Self.unusedIDInterval) else { return nil }
        let index = id - id / Self.unusedIDInterval - 1
        return index < accountCount ? index : nil
    }
}
