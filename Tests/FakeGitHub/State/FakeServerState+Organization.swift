extension FakeServerState {
    /// Creates the owners, teams and repositories of `acme`. `memberIDs` lists all members except `mona`, sorted by ID.
    mutating func populateOrganization(memberIDs: [Int], outsideCollaboratorIDs: [Int], teamCount: Int) {
        func selectMembers(_ range: Range<Int>) -> [Int] {
            Array(memberIDs.dropFirst(range.lowerBound).prefix(range.count))
        }
        for id in [Self.viewerID] + selectMembers(2..<4) { setRole(.owner, of: id, in: .members) }
        setRole(.maintainer, of: Self.viewerID, in: .team("core"))
        createTeamWithMaintainer("platform", members: selectMembers(5..<10))
        createTeamWithMaintainer("platform-storage", parent: "platform", members: selectMembers(9..<13))
        createTeamWithMaintainer("design", members: selectMembers(13..<19))
        createTeamWithMaintainer("security", isSecret: true, members: selectMembers(2..<5))
        generateTeams(upTo: teamCount, from: memberIDs)

        grantPermission(.write, toTeam: "core")
        grantPermission(.maintain, toTeam: "platform")
        grantPermission(.read, toTeam: "design")
        for (id, role) in zip(outsideCollaboratorIDs, [FakeRole.write, .triage]) { grantPermission(role, to: id) }
        populateRepository(createRepository("docs"), with: selectMembers(10..<22))
        populateRepository(createRepository("vendored") { $0.isFork = true }, with: selectMembers(0..<3))
        populateRepository(createRepository("monolith") { $0.isTooLarge = true }, with: selectMembers(0..<20))
        createRepository("placeholder")
        let payrollID = createRepository("payroll") { $0.isPrivate = true }
        populateRepository(payrollID, with: selectMembers(2..<5))
        grantPermission(.admin, toTeam: "security", on: payrollID)
        populateRepository(
            createRepository("dotfiles", of: Self.viewerID), with: [Self.viewerID] + selectMembers(0..<2))
    }

    /// Generates teams until there are `teamCount`. The distribution is modeled on the Kubernetes organization: half of
    /// the teams have at most 4 members, one has 127, and one in seven has a parent.
    private mutating func generateTeams(upTo teamCount: Int, from memberIDs: [Int]) {
        var random = SeededGenerator(seed: accountGenerator.seed)
        let prefixes = SampleData.teamPrefixes
        let suffixes = SampleData.teamSuffixes
        for teamIndex in 0..<max(0, teamCount - teams.count) {
            let cycle = teamIndex / (prefixes.count * suffixes.count)
            let slugPrefix = prefixes[teamIndex / suffixes.count % prefixes.count] + (cycle == 0 ? "" : "\(cycle + 1)")
            let suffixIndex = teamIndex % suffixes.count
            let memberCount = teamIndex == 0 ? 127 : min(16, 1 + random.nextParetoCount(median: 3))
            let startIndex = random.nextInt(below: memberIDs.count)
            createTeamWithMaintainer(
                slugPrefix + "-" + suffixes[suffixIndex],
                parent: suffixIndex == 1 ? slugPrefix + "-" + suffixes[0] : nil,
                members: (0..<min(memberCount, memberIDs.count)).map { memberIDs[(startIndex + $0) % memberIDs.count] })
        }
    }

    /// Creates a team whose first member is its maintainer.
    private mutating func createTeamWithMaintainer(
        _ slug: String, parent: String? = nil, isSecret: Bool = false, members: [Int]
    ) {
        createTeam(slug, parent: parent, isSecret: isSecret, members: members)
        if let maintainerID = members.first { setRole(.maintainer, of: maintainerID, in: .team(slug)) }
    }

    /// Sets the contributors to `accountIDs`, and the stargazers to the same accounts in reverse order.
    private mutating func populateRepository(_ repositoryID: Int, with accountIDs: [Int]) {
        setMembers(of: .contributors(to: repositoryID), to: accountIDs)
        setMembers(of: .stargazers(of: repositoryID), to: accountIDs.reversed())
    }
}
