import Model

/// The new contents of a set of files and their lockfile after applying the renames that are confirmed by account or
/// team ID. Creating a plan writes no file.
package struct RepairPlan: Sendable {
    /// The rewritten mentions, each with its new name.
    package private(set) var renames: [CheckReport.ReportedMention<String>] = []
    /// The rewritten documents, each with the index of its original in the input.
    package private(set) var rewrittenDocuments: [(index: Int, document: Document)] = []
    /// The lockfile with both the old and the new logins, which is correct however many files have been written.
    package private(set) var interimLockfile: HandleLockfile
    /// The lockfile to save after all files have been written.
    package private(set) var finalLockfile: HandleLockfile

    package init(documents: [Document], validator: inout HandleValidator) throws {
        interimLockfile = validator.lockfile
        finalLockfile = validator.lockfile
        var replacedLogins: Set<String> = []
        var retainedLogins: Set<String> = []
        for (index, document) in documents.enumerated() {
            var results: [Handle: ValidationResult] = [:]
            for mention in document.mentions { results[mention.handle] = try validator.validateHandle(mention.handle) }
            let hasRenames = results.values.contains { $0.replacementName != nil }
            let renamedDocument = hasRenames ? document.renamingMentions { results[$0.handle]?.replacementName } : nil
            if let renamedDocument {
                rewrittenDocuments.append((index, renamedDocument))
                recordRenames(in: document, results: results)
            }
            // A handle that declares its own ID needs no lockfile entry.
            for (handle, result) in results where handle.accountID == nil {
                if renamedDocument != nil, result.replacementName != nil {
                    replacedLogins.insert(handle.normalizedName)
                } else {
                    retainedLogins.insert(handle.normalizedName)
                }
                let login = result.replacementName?.lowercased() ?? handle.normalizedName
                if interimLockfile.idsByLogin[login] == nil { interimLockfile.idsByLogin[login] = result.accountID }
            }
        }
        let obsoleteLogins = replacedLogins.subtracting(retainedLogins)
        finalLockfile.idsByLogin = interimLockfile.idsByLogin.filter { !obsoleteLogins.contains($0.key) }
    }

    private mutating func recordRenames(in document: Document, results: [Handle: ValidationResult]) {
        var locationConverter = TextLocationConverter(document.bytes)
        for mention in document.mentions {
            guard let newName = results[mention.handle]?.replacementName else { continue }
            let location = locationConverter.location(of: mention.fullRange.lowerBound)
            renames.append(
                CheckReport.ReportedMention(
                    path: document.path, location: location, handle: mention.handle, detail: newName))
        }
    }
}
