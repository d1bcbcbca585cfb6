extension RESTEndpoints {
    /// Returns GitHub's error if `path` is in a blocked repository. Unlike other errors, it has no `documentation_url`.
    func makeBlockedResponse(for path: [String]) -> HTTPResponse? {
        guard let status = findRepositoryID(in: path).flatMap({ options.blockedRepositoryStatuses[$0] }) else {
            return nil
        }
        return .makeJSONObject(status: status) { json in
            json.writeField("message", "Repository access blocked")
            json.writeObject("block") { $0.writeField("reason", status == 451 ? "dmca" : "tos") }
        }
    }

    private func findRepositoryID(in path: [String]) -> Int? {
        if path.count >= 2, path[0] == "repositories" { return Int(path[1]) }
        guard path.count >= 3, path[0] == "repos", let owner = serverState.findAccount(login: path[1]) else {
            return nil
        }
        return serverState.findRepository(path[2], of: owner.id)?.id
    }
}
