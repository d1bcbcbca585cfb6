import Model
import Text

/// Parses the value of one `QUALIFIER:VALUE` term.
struct QualifierParser {
    /// The repository permissions, lowest first.
    private static let permissions: [Role] = Source.Kind.collaborators.possibleRoles.reversed()

    /// The term as the user typed it, for errors.
    let token: String
    let qualifier: Query.Qualifier
    let quotedValue: String

    private var value: String { quotedValue.filter { !Query.quoteCharacters.contains($0) }.trimmed }

    func parseCondition() throws(QueryError) -> Query.Condition {
        guard !value.isEmpty else { throw .missingValue(token: token) }
        switch qualifier {
        case .in: return .source(try parseSource(unquoteSource()))
        case .user: return .account(login: try parseSource("user:" + value).target)
        case .role: return .role(Array(try splitValue().map(parseRoles).joined()).uniqued)
        case .is:
            guard Query.TypeFilter(rawValue: value.lowercased()) == nil else {
                throw .typeUsedAsState(token: token, value: value)
            }
            return .state(try parseEnum(value))
        case .language: return Self.joinAlternatives(try splitValue().map(Query.Condition.language))
        case .type: return Self.joinAlternatives(try splitValue().map(parseType))
        case .login, .name, .bio, .company, .location:
            return Query.makeTextCondition(quotedValue, in: Query.SearchField(rawValue: qualifier.rawValue))
        case .followers: return .range(.followers, try parseRange(of: RangeParser.parseCount))
        case .following: return .range(.following, try parseRange(of: RangeParser.parseCount))
        case .repos: return .range(.repositories, try parseRange(of: RangeParser.parseCount))
        case .created: return .range(.created, try parseRange(of: RangeParser.parseDate))
        case .joined: return .membershipRange(.joined, try parseRange(of: RangeParser.parseDate))
        case .starred: return .membershipRange(.starred, try parseRange(of: RangeParser.parseDate))
        case .contributions: return .membershipRange(.contributions, try parseRange(of: RangeParser.parseCount))
        }
    }

    /// Returns the comma-separated items of the value. Empty items are ignored.
    private func splitValue() throws(QueryError) -> [String] {
        let items = value.split(separator: ",").compactMap(\.trimmed.nonEmpty)
        guard !items.isEmpty else { throw .missingValue(token: token) }
        return items
    }

    private static func joinAlternatives(_ conditions: [Query.Condition]) -> Query.Condition {
        conditions.count == 1 ? conditions[0] : .anyOf(conditions.uniqued.map { Query.Term($0) })
    }

    private func parseEnum<Value: ParsableEnum>(_ text: String) throws(QueryError) -> Value {
        guard let enumValue = Value(rawValue: text.lowercased()) else {
            throw .unknownValue(text, qualifier: qualifier, choices: Value.allNames)
        }
        return enumValue
    }

    private func parseType(_ text: String) throws(QueryError) -> Query.Condition {
        let filter: Query.TypeFilter = try parseEnum(text.droppingPrefixIgnoringCase("organi") == nil ? text : "org")
        return .type(filter.accountType)
    }

    /// Parses a role, or a range of repository permissions such as `>=write`.
    private func parseRoles(_ text: String) throws(QueryError) -> [Role] {
        guard text.hasPrefix(">") || text.hasPrefix("<") || text.contains("..") else { return [try parseEnum(text)] }
        let indexRange = RangeParser.parse(text) { name in
            Self.permissions.firstIndex { $0.rawValue == name.lowercased() }.map { $0...$0 }
        }
        guard let indexRange, indexRange.overlaps(Self.permissions.indices) else {
            throw .invalidRoleComparison(token: token)
        }
        return Self.permissions.indices.filter(indexRange.contains).map { Self.permissions[$0] }
    }

    private func parseRange(of parseValue: (String) -> ClosedRange<Int>?) throws(QueryError) -> ClosedRange<Int> {
        if let range = RangeParser.parse(value, parseValue: parseValue) { return range }
        // A value that starts with a digit is a mistyped number. A value that fails to parse as a source is also
        // reported as an invalid range.
        if [.followers, .following].contains(qualifier), value.first?.isNumber == false,
            let source = try? Source(parsing: "\(qualifier.rawValue):\(value)")
        {
            throw .sourceWithoutQualifier(token: token, source: source)
        }
        throw .invalidRange(token: token, qualifier: qualifier)
    }

    private func parseSource(_ text: String) throws(QueryError) -> Source {
        do { return try Source(parsing: text) } catch { throw .invalidSource(error) }
    }

    /// Removes all quotes, except those inside a `search:` source, which are part of its name.
    private func unquoteSource() -> String {
        let searchQuery = quotedValue.droppingPrefixIgnoringCase("search:")
        let text = searchQuery ?? quotedValue
        let isQuoted =
            text.count > 1 && [text.first, text.last].allSatisfy { $0.map(Query.quoteCharacters.contains) == true }
        guard isQuoted || searchQuery != nil else { return value }
        return (searchQuery == nil ? "" : "search:") + (isQuoted ? text.dropFirst().dropLast() : text[...])
    }
}
