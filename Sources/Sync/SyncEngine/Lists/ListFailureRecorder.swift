import Concurrency
import GitHub
import Model
import Store

/// Stores the failure of a list or subscription in the cache, and adds it to the report.
@SyncActor struct ListFailureRecorder {
    let environment: PassEnvironment
    let recorder: ReportRecorder

    /// Records that `list` failed. A name that has never resolved is untracked, unless it comes from the daemon's
    /// configuration. A list that is no longer visible is retired only with `--accept-departures`.
    func recordFailure(of list: TrackedList, problem: ListProblem) throws {
        let hasNeverResolved = list.entity == nil && list.syncedAt == nil && list.memberCount == 0
        let problem = problem.reclassified(hasNeverResolved: hasNeverResolved)
        if problem == .noLongerVisible && environment.settings.acceptsDepartures {
            try environment.write { try $0.retireList(list.id, at: environment.now) }
            return environment.onEvent(.notice(.sourceRetired(list.source)))
        }
        let shouldUntrack = problem == .notFound && list.origin != .daemonSettings
        try environment.write { writer in
            if shouldUntrack {
                try writer.eraseList(list.id)
            } else {
                try writer.markListFailed(list.id, problem: problem, at: environment.now)
            }
        }
        recorder.recordListFailure(
            ListFailure(
                source: list.source, parentPattern: list.parentPattern, problem: problem, wasUntracked: shouldUntrack))
    }

    /// Records that `subscription` failed, under the same rules as for a list.
    func recordFailure(of subscription: Subscription, problem: ListProblem) throws {
        let hasNeverResolved = subscription.owner == nil && subscription.syncedAt == nil
        let problem = problem.reclassified(hasNeverResolved: hasNeverResolved)
        if problem == .noLongerVisible && environment.settings.acceptsDepartures {
            return try retireSubscription(subscription)
        }
        let shouldUntrack =
            hasNeverResolved && [.notFound, .tokenHasNoUser].contains(problem) && subscription.origin != .daemonSettings
        try environment.write { writer in
            try writer.markSubscriptionFailed(subscription.id, problem: problem, at: environment.now)
            if shouldUntrack { try writer.removeSubscription(subscription.id) }
        }
        recorder.recordListFailure(
            ListFailure(source: subscription.source, problem: problem, wasUntracked: shouldUntrack))
    }

    private func retireSubscription(_ subscription: Subscription) throws {
        try environment.write { writer in
            for list in try writer.reader.fetchLists(discoveredBy: subscription) where list.retiredAt == nil {
                try writer.retireList(list.id, at: environment.now)
            }
            try writer.removeSubscription(subscription.id)
        }
        environment.onEvent(.notice(.sourceRetired(subscription.source)))
    }
}

extension ListProblem {
    init(_ failure: RequestFailure) {
        switch failure {
        case .errorResponse(401, _): self = .needsToken
        case .errorResponse(404, _): self = .noLongerVisible
        case .errorResponse(403, let message) where message.contains("too large"): self = .tooLarge
        case .errorResponse(let statusCode, let message):
            self = .errorResponse(statusCode: statusCode, message: message)
        case .needsSingleSignOn(let authorizationURL): self = .needsSingleSignOn(url: authorizationURL)
        default: self = .requestFailed(failure)
        }
    }

    /// Returns `.notFound` for a 404 or 422 on a source that has never resolved. GitHub's search responds with 422 to
    /// an invalid query.
    fileprivate func reclassified(hasNeverResolved: Bool) -> ListProblem {
        switch self {
        case .noLongerVisible, .errorResponse(statusCode: 422, _): hasNeverResolved ? .notFound : self
        default: self
        }
    }
}
