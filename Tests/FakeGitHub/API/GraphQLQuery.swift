import FoundationEssentials

/// The variables and the selected field names of a GraphQL request. Field arguments are ignored.
struct GraphQLQuery: Decodable {
    private enum Key: CodingKey {
        case query, variables
    }

    /// A variable value. Only the property that matches the type of the value is not nil.
    private struct Variable: Decodable {
        let stringValue: String?
        let integerValue: Int?
        let arrayValue: [String]?

        init(from decoder: any Decoder) {
            stringValue = try? String(from: decoder)
            integerValue = try? Int(from: decoder)
            arrayValue = try? [String](from: decoder)
        }
    }

    private let variables: [String: Variable]
    /// Maps each field or type name to the names in its selection set.
    private var selections: [Substring: Set<Substring>] = [:]

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Key.self)
        variables = try container.decodeIfPresent([String: Variable].self, forKey: .variables) ?? [:]
        var parentStack: [Substring] = []
        var lastFieldName: Substring = ""
        for token in try container.decode(String.self, forKey: .query).matches(of: /\([^)]*\)|[{}]|\w+/).map(\.output) {
            switch token.first {
            case "(": continue
            case "{": parentStack.append(lastFieldName)
            case "}": _ = parentStack.popLast()
            default:
                selections[parentStack.last ?? "", default: []].insert(token)
                lastFieldName = token
            }
        }
    }

    var ids: [String]? { variables["ids"]?.arrayValue }

    var pageSize: Int? { variables["pageSize"]?.integerValue }

    /// The values of the variables `l0`, `l1` and so on, in index order.
    var logins: [String] { (0..<variables.count).compactMap { self["l\($0)"] } }

    subscript(variable: String) -> String? { variables[variable]?.stringValue }

    func selectsField(_ field: Substring, in parent: Substring) -> Bool { selections[parent]?.contains(field) == true }

    func hasSelectionSet(on parent: Substring) -> Bool { selections[parent] != nil }
}
