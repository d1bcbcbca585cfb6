import Model

/// The probes of REST lists and accounts.
extension AssumptionProber {
    /// With fewer rows, any order is too likely to be ascending by chance.
    private static let minOrderedRowCount = 5

    func probeConditionalRequests() async throws -> ProbeOutcome {
        guard let etag = accountSample.fetchedPage.page.etag else { return .refuted(.unexpectedContent) }
        return .confirm(if: try await api.fetchPage(1, of: accountSample.list, afterID: 0, etag: etag) == nil)
    }

    func probeEndOfAccountList() async throws -> ProbeOutcome {
        try await refuteOnErrorResponse {
            let lastPage = try await api.fetchPage(
                1, of: accountSample.list, afterID: Self.unassignedAccountID, etag: nil)
            return .confirm(if: lastPage?.page.accountIDs == [])
        }
    }

    func probeMissingAccount() async throws -> ProbeOutcome {
        try await refuteOnErrorResponse {
            .confirm(if: try await api.fetchProfile(id: Self.unassignedAccountID) == .notFound)
        }
    }

    /// `withEntityPath` calls its closure a second time only if the path with the ID returns 404.
    func probePathsByID() async throws -> ProbeOutcome {
        try await probeEachKind { sample in
            guard let entity = sample.list.entity else { return nil }
            let traits = sample.kind.traits
            var attemptCount = 0
            try await api.withEntityPath(entity, as: traits.targetKind) { prefix in
                attemptCount += 1
                let url = api.endpoint.makeURL(prefix + traits.listPath, [("per_page", "1")])
                try await api.send(API.Call(url: url)) { _, _ in }
            }
            return attemptCount == 1
        }
    }

    func probeOrder(of kind: Source.Kind) -> ProbeOutcome {
        let samples = listSamples.filter { $0.kind == kind && $0.accountIDs.count >= Self.minOrderedRowCount }
        guard !samples.isEmpty else { return .notProbed }
        // A page has a key range only if its rows are in ascending order of the list's sort key.
        return .confirm(if: samples.allSatisfy { $0.fetchedPage.page.metadata.keyRange != nil })
    }

    func probeMemberCounts() async throws -> ProbeOutcome {
        try await probeEachKind { sample in
            guard sample.isWholeList, let reportedCount = sample.list.entity?.reportedMemberCount else { return nil }
            return reportedCount == sample.accountIDs.count
        }
    }

    /// Checks one member of each kind of list and, if the list has one page, one account that is not a member.
    func probeMembershipChecks() async throws -> ProbeOutcome {
        try await probeEachKind { sample in
            let source = sample.list.source
            guard let member = sample.fetchedPage.members.first(where: { $0.identity.type == .user }),
                let isMemberFound = try await api.checkMembership(member.identity.login, in: source)
            else { return nil }
            let nonMember = sampleUsers.first { sample.isWholeList && !sample.accountIDs.contains($0.id) }
            guard isMemberFound, let nonMember else { return isMemberFound }
            return try await api.checkMembership(nonMember.login, in: source) == false
        }
    }

    func probeSearchLimit() async throws -> ProbeOutcome {
        let query = [("q", "type:user"), ("per_page", "100"), ("page", "11")]
        let call = API.Call(url: api.endpoint.makeURL("search/users", query), resource: .search)
        do {
            let body: UserSearchBody = try await api.send(call) { response, _ in try response.decode() }
            return body.items.isEmpty ? .notProbed : .refuted(.unexpectedContent)
        } catch let failure as RequestFailure where failure.statusCode == 422 {
            return .confirm(if: failure.isPaginationLimit, else: .errorResponse(failure))
        }
    }

    /// Calls `holds` until it has returned a value for each kind of list. `holds` returns nil if a sample is unsuitable.
    private func probeEachKind(_ holds: (ListSample) async throws -> Bool?) async throws -> ProbeOutcome {
        var confirmedKinds: Set<Source.Kind> = []
        for sample in listSamples where !confirmedKinds.contains(sample.kind) {
            guard let isTrue = try await holds(sample) else { continue }
            guard isTrue else { return .refuted(.sourceKind(sample.kind)) }
            confirmedKinds.insert(sample.kind)
        }
        return confirmedKinds.isEmpty ? .notProbed : .confirmed
    }
}
