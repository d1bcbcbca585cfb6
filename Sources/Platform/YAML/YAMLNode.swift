/// A node in the tree of a YAML document. The tree suits small files; `YAMLParser` streams large ones.
package struct YAMLNode: Sendable {
    package enum Content: Sendable {
        case scalar(YAMLScalar)
        case sequence([YAMLNode])
        /// The entries are in source order and include duplicate keys.
        case mapping([(key: YAMLNode, value: YAMLNode)])
        /// A reference to an anchor. Aliases are not expanded, so the size of the source bounds the size of the tree.
        case alias(name: String)
    }

    private static let maxDepth = 100

    package let content: Content
    package let position: YAMLPosition

    /// The text of a scalar that is not null, or nil for any other node.
    package var string: String? {
        guard case .scalar(let scalar) = content, !scalar.isNull else { return nil }
        return scalar.text
    }

    /// Returns the root node of the single document in `bytes`, or nil if the document is missing or null.
    package static func parseDocument(_ bytes: [UInt8]) throws(YAMLError) -> YAMLNode? {
        let parser = YAMLParser(bytes)
        guard let root = try readNode(from: parser, depth: 0) else { return nil }
        if let secondRoot = try readNode(from: parser, depth: 0) {
            throw .multipleDocuments(position: secondRoot.position)
        }
        if case .scalar(let scalar) = root.content, scalar.isNull { return nil }
        return root
    }

    /// Returns nil at the end of the enclosing collection or of the input.
    private static func readNode(from parser: YAMLParser, depth: Int) throws(YAMLError) -> YAMLNode? {
        let event: YAMLParser.Event?
        do {
            event = try parser.readEvent()
        } catch {
            throw .invalidSyntax(error)
        }
        switch event {
        case nil, .collectionEnd:
            return nil
        case .scalar(let scalar, _):
            let position = YAMLPosition(offset: scalar.range.lowerBound, line: scalar.line)
            return YAMLNode(content: .scalar(scalar), position: position)
        case .alias(let name, let position):
            return YAMLNode(content: .alias(name: name), position: position)
        case .sequenceStart(_, let position):
            let elements = try readChildren(from: parser, depth: depth, parentPosition: position)
            return YAMLNode(content: .sequence(elements), position: position)
        case .mappingStart(_, let position):
            let children = try readChildren(from: parser, depth: depth, parentPosition: position)
            let entries = stride(from: 1, to: children.count, by: 2).map { (children[$0 - 1], children[$0]) }
            return YAMLNode(content: .mapping(entries), position: position)
        }
    }

    /// Reads the nodes up to the end of the current collection. In a mapping, keys and values alternate.
    private static func readChildren(from parser: YAMLParser, depth: Int, parentPosition: YAMLPosition)
        throws(YAMLError) -> [YAMLNode]
    {
        guard depth < maxDepth else {
            throw .nestingTooDeep(maxDepth: maxDepth, position: parentPosition)
        }
        var children: [YAMLNode] = []
        while let child = try readNode(from: parser, depth: depth + 1) { children.append(child) }
        return children
    }
}
