import Arguments
import Model
import Queries
import Query
import Text

/// Produces the output that the shell completion scripts read.
struct Completer {
    private static let maxLoginCount = 200

    private let program: Program
    private let words: [String]
    private let cache: CacheReader

    /// `line` is the command line up to the cursor.
    init(_ program: Program, line: String, environment: [String: String]) {
        self.program = program
        let allWords = line.shellWords ?? line.split(separator: " ").map(String.init)
        words = Array(allWords.dropFirst()) + (line.hasSuffix(" ") ? [""] : [])
        let flag = CacheLocation.option.flag
        let separateValue = words.drop { $0 != flag }.dropFirst().first
        let inlineValue = words.lazy.compactMap { $0.droppingPrefixIgnoringCase(flag + "=") }.first
        let explicitPath = separateValue ?? inlineValue ?? environment["GHCACHE_DB"]?.nonEmpty
        cache = CacheLocation(explicitPath: explicitPath, environment: environment).makeReader(allowsMaintenance: false)
    }

    /// Returns one candidate per line, or `:paths` if the shell should complete file paths.
    func makeOutput() -> String {
        let (kind, prefix, partialValue) = program.parseCompletionRequest(words)
        guard kind != .paths else { return ":paths\n" }
        let matches = listCandidates(kind, for: partialValue).filter {
            $0.droppingPrefixIgnoringCase(partialValue.lowercased()) != nil
        }
        return matches.map { prefix + $0.sanitizedForTerminal + "\n" }.joined()
    }

    private func listCandidates(_ kind: CompletionKind, for partialValue: String) -> [String] {
        switch kind {
        case .disabled, .paths: return []
        case .choices(let names):
            return completeLastItem(of: partialValue, with: names)
        case .logins: return listLogins(for: partialValue)
        case .trackedSources: return listTrackedSources()
        case .sourcesOrLogins: return listTrackedSources() + listLogins(for: partialValue)
        case .sources: return listSources(for: partialValue)
        case .queryTerms: return listQueryTerms(for: partialValue)
        }
    }

    private func listSources(for partialValue: String) -> [String] {
        guard let colonIndex = partialValue.firstIndex(of: ":") else { return Source.Kind.allNames.map { $0 + ":" } }
        let trackedSources = listTrackedSources()
        let kindName = String(partialValue[..<colonIndex])
        guard Source.Kind(rawValue: kindName)?.traits.targetKind == .account else { return trackedSources }
        let logins = [Source.currentUserTarget] + listLogins(for: String(partialValue[colonIndex...].dropFirst()))
        return trackedSources + logins.map { "\(kindName):\($0)" }.filter { !trackedSources.contains($0) }
    }

    private func listQueryTerms(for partialValue: String) -> [String] {
        if let negatedTerm = partialValue.droppingPrefixIgnoringCase("-") {
            return listQueryTerms(for: negatedTerm).map { "-" + $0 }
        }
        guard let colonIndex = partialValue.firstIndex(of: ":") else {
            let logins = partialValue.isEmpty ? [] : listLogins(for: partialValue)
            return Query.Qualifier.allKeywords.map { $0 + ":" } + logins
        }
        let keyword = partialValue[..<colonIndex].lowercased()
        guard let qualifier = Query.Qualifier(rawValue: keyword) else { return listTrackedSources() }
        return listValues(of: qualifier, for: String(partialValue[colonIndex...].dropFirst())).map {
            "\(keyword):\($0)"
        }
    }

    private func listValues(of qualifier: Query.Qualifier, for partialValue: String) -> [String] {
        switch qualifier {
        case .in: listTrackedSources()
        case .user: listLogins(for: partialValue)
        case .is: Query.AccountState.allNames
        case .type: completeLastItem(of: partialValue, with: Query.TypeFilter.allNames)
        case .role: completeLastItem(of: partialValue, with: Role.allNames)
        case .language:
            completeLastItem(of: partialValue, with: readCache { try $0.listLanguages() }.filter { !$0.contains(" ") })
        default: []
        }
    }

    /// Returns the comma-separated `partialValue` with its last item replaced by each of `names`.
    private func completeLastItem(of partialValue: String, with names: [String]) -> [String] {
        let precedingItems = String(partialValue.reversed().drop { $0 != "," }.reversed())
        return names.map { precedingItems + $0 }
    }

    private func listTrackedSources() -> [String] { readCache { try $0.listTrackedSources().map(\.name) } }

    /// Omits invalid logins, because they come from the server and could contain shell metacharacters.
    private func listLogins(for partialValue: String) -> [String] {
        let sigil = partialValue.hasPrefix("@") ? "@" : ""
        let loginPrefix = partialValue.droppingPrefixIgnoringCase("@") ?? partialValue
        let logins = readCache { try $0.listLogins(prefix: loginPrefix, limit: Self.maxLoginCount) }
        return logins.filter(Login.isValid).map { sigil + $0 }
    }

    /// Returns no candidates if the cache cannot be read, because completion must not print errors.
    private func readCache(_ body: (QueryService) throws -> [String]) -> [String] {
        (try? cache.withReadTransaction(body)) ?? []
    }
}
