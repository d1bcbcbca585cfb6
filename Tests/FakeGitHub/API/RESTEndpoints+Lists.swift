extension RESTEndpoints {
    func listAllAccounts() -> HTTPResponse {
        let pageSize = Page(request).size
        let sinceID = Int(request.query["since"].flatMap { Int32($0) } ?? 0)
        let accounts = Array(serverState.listAccounts(after: sinceID).prefix(pageSize + 1))
        var response = HTTPResponse.makeJSON {
            $0.writeArray(accounts.prefix(pageSize)) { json, account in
                json.writeObject { serializer.writeSimpleUser(account, to: &$0) }
            }
        }
        let firstLink = "<\(request.baseURL)/users{?since}>; rel=\"first\""
        if accounts.count > pageSize {
            let nextURL = "\(request.baseURL)/users?per_page=\(pageSize)&since=\(accounts[pageSize - 1].id)"
            response.headers["link"] = "<\(nextURL)>; rel=\"next\", \(firstLink)"
        } else {
            response.headers["link"] = firstLink
        }
        return response
    }

    func makeAccountListResponse(_ ids: [Int], canonicalPath: String) -> HTTPResponse {
        makeAccountListResponse(ids, canonicalPath: canonicalPath) { json, account, _ in
            serializer.writeSimpleUser(account, to: &json)
        }
    }

    func makeAccountListResponse(
        _ ids: [Int], canonicalPath: String, writeFields: (inout JSONWriter, FakeAccount, _ index: Int) -> Void
    ) -> HTTPResponse {
        makePageResponse(of: ids, canonicalPath: canonicalPath) { json, id, index in
            if let account = serverState.findAccount(id: id) { json.writeObject { writeFields(&$0, account, index) } }
        }
    }

    /// Returns a 204 response if the account `login` is in `list`, and a 404 response otherwise.
    func checkMembership(of login: String, in list: FakeList) -> HTTPResponse {
        guard let account = serverState.findAccount(login: login) else { return .notFound }
        return serverState.listMemberIDs(of: list).contains(account.id) ? .noContent : .notFound
    }

    func searchUsers() -> HTTPResponse {
        let maxResultCount = 1_000
        let page = Page(request)
        guard let query = request.query["q"], !query.isEmpty else { return .makeError(422, "Validation Failed") }
        guard page.offset < maxResultCount else {
            return .makeError(422, "Only the first \(maxResultCount) search results are available")
        }
        let ids = UserSearch(query).findAccountIDs(
            in: serverState, sort: request.query["sort"], order: request.query["order"])
        var response = HTTPResponse.makeJSONObject { json in
            json.writeField("total_count", ids.count)
            json.writeField("incomplete_results", false)
            json.writeArray("items", page.slice(of: ids).compactMap(serverState.findAccount(id:))) { json, account in
                json.writeObject {
                    serializer.writeSimpleUser(account, to: &$0)
                    $0.writeField("score", 1)
                }
            }
        }
        response.headers["link"] = page.makeLinkHeader(path: request.path, totalCount: min(maxResultCount, ids.count))
        return response
    }

    /// Returns the requested page of `items`. `canonicalPath` is the path with numeric IDs that GitHub uses in `Link`
    /// headers.
    func makePageResponse<Item>(
        of items: [Item], canonicalPath: String, writeItem: (inout JSONWriter, Item, _ index: Int) -> Void
    ) -> HTTPResponse {
        let page = Page(request)
        var response = HTTPResponse.makeJSON {
            $0.writeArray(page.slice(of: items).indices) { writeItem(&$0, items[$1], $1) }
        }
        let path = options.servesListsByID ? canonicalPath : request.path
        response.headers["link"] = page.makeLinkHeader(path: path, totalCount: items.count)
        return response
    }
}
