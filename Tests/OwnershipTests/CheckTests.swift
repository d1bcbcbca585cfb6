import Model
import Ownership
import Store
import TestSupport
import Testing

@testable import Queries

private let collaborators = Source(kind: .collaborators, target: "acme/widget")
private let organization = Source(kind: .org, target: "acme")

extension CacheFixture {
    fileprivate func validateHandle(
        _ name: String, id: Int? = nil, as usage: Handle.Usage = .ordinary, in sources: [Source] = [],
        lockedIDs: [String: Int] = [:], lookupResult: HandleLookupResult? = nil, afterDays dayCount: Int = 1
    ) throws -> ValidationResult {
        var lockfile = HandleLockfile()
        lockfile.idsByLogin = lockedIDs
        return try cache.withQueryService(at: .sample + .days(dayCount)) { queries in
            var validator = try queries.makeHandleValidator(in: sources, lockfile: lockfile, lookupResult: lookupResult)
            return try validator.validateHandle(Handle(name, accountID: id, usage: usage))
        }
    }

    fileprivate func renameAccount(_ id: Int, to login: String, afterHours hourCount: Int = 1) throws {
        try addAccounts([.makeSample(id, login)], to: "org:acme", at: .sample + .hours(hourCount))
    }
}

/// Returns the result of looking up `logins` and the IDs 1 to 9 on a server that has exactly the accounts `loginsByID`.
private func makeLookupResult(_ loginsByID: [Int: String], requestedLogins logins: String...) -> HandleLookupResult {
    var lookupResult = HandleLookupResult()
    for login in logins {
        lookupResult.accountsByLogin[login] = .some(
            loginsByID.first { $1 == login }.map { AccountIdentity(id: $0, login: $1) })
    }
    for id in 1...9 { lookupResult.accountsByID[id] = .some(loginsByID[id].map { AccountIdentity(id: id, login: $0) }) }
    return lookupResult
}

@Test func cachedLoginIsValidIgnoringCase() throws {
    let fixture = try CacheFixture([.mona])
    #expect(try fixture.validateHandle("MONA") == ValidationResult(.valid, accountID: 1))
}

@Test func uncachedLoginIsIndeterminate() throws {
    let fixture = try CacheFixture([.mona])
    #expect(try fixture.validateHandle("nobody").indeterminateReason == .unknownAccount)
}

@Test func renamedLoginHasReplacement() throws {
    let fixture = try CacheFixture([.mona])
    try fixture.renameAccount(1, to: "lisa")
    #expect(
        try fixture.validateHandle("mona")
            == ValidationResult(.problem(.renamed(to: "lisa")), accountID: 1, replacementName: "lisa")
    )
}

@Test func reassignedLoginIsReportedFor90Days() throws {
    let fixture = try CacheFixture([.mona])
    try fixture.renameAccount(1, to: "lisa")
    try fixture.renameAccount(2, to: "Mona", afterHours: 2)
    #expect(try fixture.validateHandle("mona") == ValidationResult(.problem(.reassigned(formerHolderLogin: "lisa"))))
    try fixture.renameAccount(2, to: "Mona", afterHours: 90 * 24)
    #expect(try fixture.validateHandle("mona", afterDays: 91).status == .valid)
}

@Test func declaredIDDeterminesTheAccountOfAReassignedLogin() throws {
    let fixture = try CacheFixture([.mona])
    try fixture.renameAccount(1, to: "lisa")
    try fixture.renameAccount(2, to: "mona", afterHours: 2)
    #expect(try fixture.validateHandle("mona", lockedIDs: ["mona": 2]).status == .valid)
    try fixture.renameAccount(1, to: "lisa", afterHours: 399 * 24)
    #expect(try fixture.validateHandle("mona", lockedIDs: ["mona": 1], afterDays: 400).replacementName == "lisa")
    #expect(try fixture.validateHandle("mona", id: 1, lockedIDs: ["mona": 2]).replacementName == "lisa")
    #expect(try fixture.validateHandle("mona", lockedIDs: ["mona": 1, "lisa": 7]).replacementName == nil)
}

@Test func accountOutsideAllSourcesIsNeitherValidatedNorFixedFromCache() throws {
    let fixture = try CacheFixture([.mona, .makeSample(2, "ada")])
    try fixture.renameAccount(1, to: "lisa")
    try fixture.removeMembers([1], from: "org:acme", at: .sample + .hours(2))
    #expect(try fixture.validateHandle("lisa") == ValidationResult(.indeterminate(.accountNotRefreshed)))
    #expect(try fixture.validateHandle("mona") == ValidationResult(.problem(.renamed(to: "lisa"))))
    #expect(
        try fixture.validateHandle("mona", in: [organization])
            == ValidationResult(.problem(.renamedWithProblem(.outside([organization]), newName: "lisa"))))
    #expect(
        try fixture.validateHandle(
            "lisa", as: .emeritus, in: [organization],
            lookupResult: makeLookupResult([1: "lisa"], requestedLogins: "lisa")
        ).status
            == .valid)
}

@Test func lookupTakesPrecedenceOverCache() throws {
    let fixture = try CacheFixture([.mona, .makeSample(2, "ada"), .makeSample(3, "bo"), .makeSample(4, "cy")])
    let lookupResult = makeLookupResult([1: "lisa", 9: "bo", 3: "bob"], requestedLogins: "mona", "ada", "bo", "never")
    #expect(try fixture.validateHandle("mona", lookupResult: lookupResult).replacementName == "lisa")
    #expect(try fixture.validateHandle("ada", lookupResult: lookupResult).problem == .gone)
    #expect(
        try fixture.validateHandle("bo", lookupResult: lookupResult)
            == ValidationResult(.problem(.reassigned(formerHolderLogin: "bob")))
    )
    #expect(try fixture.validateHandle("never", lookupResult: lookupResult).problem == .missing)
    #expect(try fixture.validateHandle("cy", lookupResult: lookupResult).indeterminateReason == .lookupIncomplete)
}

@Test func loginNotFoundIsMissingEvenIfItsIDWasNotLookedUp() throws {
    var lookupResult = HandleLookupResult()
    lookupResult.accountsByLogin["old"] = .some(nil)
    #expect(
        try CacheFixture().validateHandle("old", lockedIDs: ["old": 1], lookupResult: lookupResult).problem == .missing)
}

@Test func membershipOfForgottenAccountIsIndeterminate() throws {
    let fixture = try CacheFixture([.mona, .makeSample(2, "ada")])
    #expect(try fixture.validateHandle("bo", in: [organization]).problem == .outside([organization]))
    try fixture.cache.write { _ = try $0.forgetAccounts(logins: ["ada"], at: .sample) }
    #expect(try fixture.validateHandle("ada", in: [organization]).indeterminateReason == .possiblyForgotten)
    #expect(try fixture.validateHandle("ada", id: 2, in: [organization]).indeterminateReason == .possiblyForgotten)
    #expect(try fixture.validateHandle("bo", id: 3, in: [organization]).problem == .outside([organization]))
}

/// Returns a cache with the collaborators and team grants of `acme/widget`, and with nested and secret teams.
private func makeTeamFixture() throws -> CacheFixture {
    let fixture = try CacheFixture()
    try fixture.addAccounts(
        [.mona, .makeSample(2, "ada"), .makeSample(3, "bo")], to: collaborators.name, roles: [1: .write, 2: .triage])
    try fixture.setTeam("acme/storage", parent: "acme/platform")
    try fixture.setTeam("acme/disks", parent: "acme/storage")
    try fixture.setTeam("acme/security", isSecret: true)
    try fixture.setGrants(["platform": .maintain, "design": .read, "security": .admin], on: collaborators.name)
    return fixture
}

@Test func codeOwnerStatusFollowsDirectAndInheritedAccess() throws {
    let fixture = try makeTeamFixture()
    let noAccess = ValidationResult.Status.problem(.noAccess([collaborators]))
    let expectedStatuses: [String: ValidationResult.Status] = [
        "mona": .valid, "ada": noAccess, "bo": .indeterminate(.incompleteSource(collaborators)), "stranger": noAccess,
        "Acme/Disks": .valid, "acme/design": noAccess, "acme/security": .problem(.secretTeam),
        "acme/nope": .problem(.missing), "other/team": noAccess,
    ]
    for (name, expectedStatus) in expectedStatuses {
        #expect(
            try fixture.validateHandle(name, as: .codeOwner, in: [collaborators]).status == expectedStatus, "\(name)")
    }
}

@Test func unknownTeamInProseIsNotAHandle() throws {
    let fixture = try makeTeamFixture()
    #expect(try fixture.validateHandle("acme/kit", as: .possibleTeam).status == .notAHandle)
}

@Test func teamOfUntrackedOrganizationIsIndeterminate() throws {
    let fixture = try makeTeamFixture()
    #expect(try fixture.validateHandle("other/team").indeterminateReason == .untrackedTeams(organization: "other"))
}

@Test func missingAccessIsReportedTogetherWithRename() throws {
    let fixture = try CacheFixture([.mona])
    try fixture.addAccounts([.mona], to: collaborators.name, roles: [1: .triage])
    try fixture.renameAccount(1, to: "lisa")
    let problem = try fixture.validateHandle("mona", as: .codeOwner, in: [collaborators]).problem
    #expect(problem == .renamedWithProblem(.noAccess([collaborators]), newName: "lisa"))
}
