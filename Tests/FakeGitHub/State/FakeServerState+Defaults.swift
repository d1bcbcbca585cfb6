extension FakeServerState {
    /// Creates the initial state of a server from `options`.
    init(_ options: FakeOptions) {
        let edgeCaseAccounts = EdgeCaseAccount.all
        let memberCount = max(40, options.memberCount ?? 150)
        // Every second user is a member, so the number of users must be at least twice `memberCount`.
        let minUserCount = max(options.followerCount, options.memberCount == nil ? 0 : 2 * memberCount)
        // Add capacity for the generated organizations (one per `organizationInterval` accounts) and for `mona` and
        // `acme`.
        let accountCount = max(
            max(80, options.accountCount) - edgeCaseAccounts.count,
            minUserCount + minUserCount / (AccountGenerator.organizationInterval - 1) + 3)
        self.init(accountGenerator: AccountGenerator(accountCount: accountCount, seed: options.seed))
        configureViewerAndOrganization()

        let userIDs = accountGenerator.makeUserIDs(count: max(600, 2 * memberCount), except: Self.viewerID)
        func sampleUserIDs(step: Int, maxCount: Int) -> [Int] {
            stride(from: 0, to: userIDs.count, by: step).prefix(maxCount).map { userIDs[$0] }
        }
        setMembers(
            of: .followers(), to: accountGenerator.makeUserIDs(count: options.followerCount, except: Self.viewerID))
        setMembers(of: .following(), to: sampleUserIDs(step: 5, maxCount: 25))
        setMembers(of: .members, to: [Self.viewerID] + sampleUserIDs(step: 2, maxCount: memberCount - 1))
        setMembers(of: .publicMembers, to: [Self.viewerID] + sampleUserIDs(step: 6, maxCount: memberCount * 26 / 100))
        setMembers(of: .team("core"), to: [Self.viewerID] + sampleUserIDs(step: 8, maxCount: 7))
        setMembers(of: .team("odd"), to: edgeCaseAccounts.map { createAccount($0.login, $0.copyProfile) })
        setMembers(of: .stargazers, to: sampleUserIDs(step: 1, maxCount: 230).reversed())

        let dependabotID = createAccount("dependabot[bot]") { $0.type = "Bot" }
        let copilotID = createAccount("Copilot") {
            $0.type = "Bot"
            $0.hasProfile = false
        }
        setMembers(
            of: .contributors, to: [Self.viewerID, dependabotID] + sampleUserIDs(step: 4, maxCount: 27) + [copilotID])
        populateOrganization(
            memberIDs: sampleUserIDs(step: 2, maxCount: memberCount - 1),
            outsideCollaboratorIDs: [userIDs[31], userIDs[33]], teamCount: options.teamCount)
    }

    /// Applies a fixed set of membership and profile changes to `org:acme` and `followers:mona`, so that the demo has a
    /// history.
    package mutating func applyDemoChanges() {
        let allMemberIDs = Set(listMemberIDs(of: .members))
        let userIDs = accountGenerator.makeUserIDs(count: 40, except: Self.viewerID)
        let memberIDs = userIDs.filter(allMemberIDs.contains)
        let nonMemberIDs = userIDs.filter { !allMemberIDs.contains($0) }
        guard memberIDs.count >= 7, nonMemberIDs.count >= 3 else { return }
        addMember(nonMemberIDs[0], to: .members)
        removeMember(memberIDs[1], from: .members)
        removeMember(nonMemberIDs[1], from: .followers())
        setRole(.maintainer, of: memberIDs[6], in: .team("design"))
        updateAccount(memberIDs[2]) { $0.login += "-dev" }
        updateAccount(memberIDs[3]) { $0.company = "Lumen Robotics" }
        replaceAvatar(of: memberIDs[5])
        deleteAccount(nonMemberIDs[2])
        let newAccountID = createAccount("wren") {
            $0.name = "Wren Halloran"
            $0.location = "Dublin, Ireland"
            $0.bio = "Learning Swift in public."
        }
        addMember(newAccountID, to: .followers())
    }

    /// Assigns a unique name to each member of `list`. Combining given and family names across locales yields several
    /// thousand names.
    package mutating func assignDistinctNames(to list: FakeList) {
        func collectLatinNames(_ selectNames: (NameLocale) -> [NameLocale.Name]) -> [String] {
            let names = NameLocale.all.flatMap { locale in
                selectNames(locale).map { locale.usesNonLatinScript ? $0.romanized : $0.nativeSpelling }
            }
            return Set(names).sorted()
        }
        var random = SeededGenerator(seed: accountGenerator.seed)
        let familyNames = collectLatinNames(\.familyNames)
        let givenNames = collectLatinNames(\.givenNames)
        let fullNames = givenNames.flatMap { givenName in familyNames.map { givenName + " " + $0 } }
        for (id, name) in zip(listMemberIDs(of: list), fullNames.shuffled(using: &random)) {
            updateAccount(id) { $0.name = name }
        }
    }

    private mutating func configureViewerAndOrganization() {
        updateAccount(Self.viewerID) {
            $0.login = "mona"
            $0.name = "Mona Lisa"
            $0.company = "@acme"
            $0.location = "San Francisco, CA"
            $0.bio = "Maintainer of acme/widget. Fond of small, sharp tools."
            $0.blog = "https://mona.example"
            $0.twitterUsername = nil
            $0.pronouns = "she/her"
            $0.avatar = FakeAvatar(variant: 0)
        }
        updateAccount(Self.organizationID) {
            $0 = FakeAccount(
                id: $0.id, login: "acme", type: "Organization", name: "Acme", blog: "https://acme.example",
                bio: "Widgets for everyone.", publicRepositoryCount: 5, createdAt: $0.createdAt,
                avatar: FakeAvatar(variant: 1, isIdenticon: true))
        }
    }
}
