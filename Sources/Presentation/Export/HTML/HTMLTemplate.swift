/// A Mustache-like template.
///
/// `{{name}}` inserts a value. `{{#name}}…{{/name}}` is rendered if the value is non-nil, and `{{^name}}…{{/name}}` if
/// it is nil. Inserted values are never scanned for placeholders. Line breaks and indentation are removed, because a
/// browser would create a text node for each.
struct HTMLTemplate: Sendable {
    private enum Node: Sendable {
        case literal(Markup)
        case placeholder(name: String)
        case conditional(name: String, isInverted: Bool, children: [Node])
    }

    private let nodes: [Node]

    init(_ resource: [UInt8]) {
        let lines = String(decoding: resource, as: UTF8.self).split(separator: "\n").map { $0.drop { $0 == " " } }
        var source = lines.joined()[...]
        nodes = Self.parseNodes(consuming: &source)
    }

    func render(with values: [String: Markup?]) -> Markup {
        Markup(joining: Self.renderNodes(nodes, with: values.compactMapValues { $0 }))
    }

    private static func renderNodes(_ nodes: [Node], with values: [String: Markup]) -> [Markup] {
        nodes.flatMap { node in
            switch node {
            case .literal(let markup): [markup]
            case .placeholder(let name): values[name].map { [$0] } ?? []
            case .conditional(let name, let isInverted, let children):
                (values[name] == nil) == isInverted ? renderNodes(children, with: values) : []
            }
        }
    }

    /// Parses up to the end of `source` or the closing tag of the enclosing conditional.
    private static func parseNodes(consuming source: inout Substring) -> [Node] {
        var nodes: [Node] = []
        while let openingBraces = source.firstRange(of: "{{"),
            let closingBraces = source[openingBraces.upperBound...].firstRange(of: "}}")
        {
            nodes.append(.literal(Markup(trusted: source[..<openingBraces.lowerBound].utf8)))
            let tag = source[openingBraces.upperBound..<closingBraces.lowerBound]
            source = source[closingBraces.upperBound...]
            switch tag.first {
            case "/": return nodes
            case "#", "^":
                let children = parseNodes(consuming: &source)
                nodes.append(
                    .conditional(name: String(tag.dropFirst()), isInverted: tag.first == "^", children: children))
            default: nodes.append(.placeholder(name: String(tag)))
            }
        }
        return nodes + [.literal(Markup(trusted: source.utf8))]
    }
}
