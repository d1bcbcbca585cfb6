import Model

/// The account IDs that the checked files declare for each login. All logins are lowercase.
struct DeclaredIDs {
    private(set) var idsByLogin: [String: Set<Int>] = [:]
    /// The keys of `idsByLogin` that are also mentioned somewhere without an ID.
    private(set) var loginsMentionedWithoutID: Set<String> = []

    init(_ documents: [Document]) {
        let handles = documents.lazy.flatMap(\.mentions).map(\.handle)
        for handle in handles {
            if let id = handle.accountID { idsByLogin[handle.normalizedName, default: []].insert(id) }
        }
        guard !idsByLogin.isEmpty else { return }
        loginsMentionedWithoutID = Set(handles.filter { $0.accountID == nil }.map(\.normalizedName))
            .intersection(idsByLogin.keys)
    }
}
