import Model

/// The validation results for the handles in a set of files.
package struct CheckReport: Sendable {
    /// A mention of a handle, with its location and a detail such as its problem.
    package struct ReportedMention<Detail: Sendable>: Sendable {
        package let path: String
        package let location: TextLocation
        package let handle: Handle
        package let detail: Detail
    }

    /// The invalid mentions. A handle that is repeated on one line, as in a Markdown link, is reported once.
    package private(set) var problems: [ReportedMention<HandleProblem>] = []
    /// The first mention of each handle that could not be validated.
    package private(set) var indeterminateMentions: [ReportedMention<ValidationResult.IndeterminateReason>] = []
    /// The number of `problems` that `--fix` can rewrite, because the rename is confirmed by ID.
    package private(set) var fixableCount: Int = 0
    /// The number of distinct handles.
    package let handleCount: Int
    /// The number of valid logins that could be added to the lockfile.
    package let missingLockfileEntryCount: Int

    package init(documents: [Document], validator: inout HandleValidator) throws {
        var handleNames: Set<String> = []
        var indeterminateNames: Set<String> = []
        var loginsMissingFromLockfile: Set<String> = []
        for document in documents {
            var locationConverter = TextLocationConverter(document.bytes)
            var lastProblemsByName: [String: (line: Int, problem: HandleProblem)] = [:]
            for mention in document.mentions {
                let handle = mention.handle
                let name = handle.normalizedName
                let result = try validator.validateHandle(handle)
                guard result.status != .notAHandle else { continue }
                handleNames.insert(name)
                if result.status == .valid, result.accountID != nil, handle.accountID == nil,
                    validator.lockfile.idsByLogin[name] == nil
                {
                    loginsMissingFromLockfile.insert(name)
                }
                if let problem = result.problem {
                    let location = locationConverter.location(of: mention.fullRange.lowerBound)
                    let previousProblem = lastProblemsByName.updateValue((location.line, problem), forKey: name)
                    if let previousProblem, previousProblem == (location.line, problem) { continue }
                    if result.replacementName != nil { fixableCount += 1 }
                    problems.append(
                        ReportedMention(path: document.path, location: location, handle: handle, detail: problem))
                } else if let reason = result.indeterminateReason, indeterminateNames.insert(name).inserted {
                    let location = locationConverter.location(of: mention.fullRange.lowerBound)
                    indeterminateMentions.append(
                        ReportedMention(path: document.path, location: location, handle: handle, detail: reason))
                }
            }
        }
        handleCount = handleNames.count
        missingLockfileEntryCount = loginsMissingFromLockfile.count
    }
}
