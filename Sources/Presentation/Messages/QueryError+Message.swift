import Model
import Query
import Text

extension QueryError: UsageErrorConvertible {
    package var usageError: UsageError {
        switch self {
        case .tooLong:
            return UsageError(
                "The query is too long.",
                fix: "Use at most \(Query.maxTermCount) terms and \(Query.maxByteCount.withThousandsSeparators) bytes.")
        case .invalidOperator(let token):
            let fix =
                token.lowercased() == "and"
                ? "Remove it: all terms must match by default." : "For an alternative, write OR."
            return UsageError("Invalid operator '\(token)'.", fix: "\(fix) \(Self.makeQuotingHint(for: token))")
        case .sourceWithoutQualifier(let token, let source):
            let term = Self.replaceCondition(in: token, with: source.queryTerm)
            return UsageError(
                "Invalid range '\(token)': expected a count, such as \(source.kind.rawValue):10..50.",
                fix: "For the members of that source, use '\(term)'.")
        case .unknownQualifier(let token, let key, let value):
            let fix = Self.suggestQualifier(for: key, value: value, in: token)
            return UsageError("Unknown qualifier in '\(token)'.", fix: "\(fix) \(Self.makeQuotingHint(for: token))")
        case .missingValue(let token):
            return UsageError("Missing value in '\(token)'.", fix: "Add a value after the colon, without a space.")
        case .unknownValue(let value, let qualifier, let choices):
            return UsageError(unknown: "\(qualifier.rawValue): value", value, choices: choices)
        case .typeUsedAsState(let token, let value):
            let term = Self.replaceCondition(in: token, with: "type:" + value)
            return UsageError("'\(token)' names an account type.", fix: "Did you mean '\(term)'?")
        case .invalidRange(let token, let qualifier):
            let isDate = [.created, .joined, .starred].contains(qualifier)
            let ranges = isDate ? ["2020", ">2020-01-01", "2015..2018-06"] : ["10", ">100", "10..50"]
            let examples = ranges.map { "'\(qualifier.rawValue):\($0)'" }
            return UsageError("Invalid range '\(token)'.", fix: "Use a form such as \(examples.joinedAsList("or")).")
        case .invalidRoleComparison(let token):
            let permissions = Source.Kind.collaborators.possibleRoles.reversed().map(\.rawValue)
            return UsageError(
                "Invalid comparison '\(token)': expected a range within \(permissions.joined(separator: " < ")).",
                fix: "Use a form such as 'role:>=write', or list the roles: 'role:maintainer,member'.")
        case .impossibleRole(let role, let sources): return Self.makeImpossibleRoleError(role, sources: sources)
        case .inapplicableField(let field, let sources):
            let kind = [.contributors, .stargazers].first { $0.hasValues(for: field) } ?? Source.Kind.org
            return UsageError(
                "The qualifier \(field.rawValue): does not apply to \(sources.map(\.name).joinedAsList("or")).",
                fix: "Remove the term, or add a source such as in:\(kind.syntaxExample).")
        case .invalidSource(let error): return error.usageError
        }
    }

    private static func makeImpossibleRoleError(_ role: Role, sources: [Source]) -> UsageError {
        let sourceNames = sources.map(\.name)
        let possibleRoles = sources.flatMap(\.kind.possibleRoles).uniqued.map(\.rawValue)
        let rolesText =
            possibleRoles.isEmpty
            ? "There are no roles there." : "The roles there are \(possibleRoles.joinedAsList("and"))."
        let sourceTerms = Source.Kind.allCases.filter { $0.possibleRoles.contains(role) }.map {
            "in:" + $0.syntaxExample
        }
        return UsageError(
            "No member of \(sourceNames.joinedAsList("or")) can have the role \(role.rawValue). \(rolesText)",
            fix: "To search for \(role.rawValue), add \(sourceTerms.joinedAsList("or")).")
    }

    /// Suggests a whole term or option only if `value` is valid for it.
    private static func suggestQualifier(for key: String, value: String, in token: String) -> String {
        if key == "sort" {
            return SortField(rawValue: value.lowercased()).map { "Did you mean '--sort \($0.rawValue)'?" }
                ?? "To sort, use --sort with \(SortField.allNames.joinedAsList("or"))."
        }
        guard let keyword = SpellChecker.findSuggestion(for: key, among: Query.Qualifier.allKeywords) else {
            return "Use \(Query.Qualifier.allKeywords.joinedAsList("or"))."
        }
        let terms = ["\(keyword):\(value)", "in:\(keyword):\(value)"].map { replaceCondition(in: token, with: $0) }
        return terms.first(where: Query.isValid).map { "Did you mean '\($0)'?" }
            ?? "The closest qualifier is \(keyword)."
    }

    /// Returns `condition` with the negation of `token`.
    private static func replaceCondition(in token: String, with condition: String) -> String {
        (token.hasPrefix("-") ? "-" : "") + condition
    }

    private static func makeQuotingHint(for token: String) -> String {
        let text = token.droppingPrefixIgnoringCase("-") ?? token
        let term = replaceCondition(in: token, with: Query.makePhraseTerm(text))
        return "To search for this text, quote it: \(term.shellQuoted)"
    }
}
