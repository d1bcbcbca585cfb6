import YAML

/// Streams the scalar values of a YAML file with their key paths, without building a tree.
struct YAMLValueReader {
    /// The position of a value in the structure of the document.
    struct Context {
        /// The lowercase mapping keys from the root to the value. A sequence adds no component.
        var keyPath: [String] = []
        var isInSequence: Bool = false
        /// The byte offset of the innermost mapping that contains the value.
        var mappingOffset: Int = 0
    }

    /// A mapping or sequence whose end has not been read yet.
    private struct OpenCollection {
        let isMapping: Bool
        let anchor: String?
        let parentContext: Context
        /// Whether the next node of a mapping is a value rather than a key.
        var expectsValue = false
    }

    private let parser: LenientYAMLParser
    private let collectedKeysParent: String?
    private var openCollections: [OpenCollection] = []
    private var context = Context()
    /// The anchored values that have not been returned yet, which a later alias may refer to.
    private var valuesByAnchor: [String: [YAMLScalar]] = [:]
    private var anchoredValueCount = 0
    /// The lowercase keys read so far directly under the top-level key `collectedKeysParent`.
    private(set) var collectedKeys: Set<String> = []

    init(
        _ bytes: [UInt8], syntax: ParseError.Syntax = .yaml, allowsAtSigns: Bool = false,
        collectingKeysUnder collectedKeysParent: String? = nil
    ) {
        parser = LenientYAMLParser(bytes, syntax: syntax, allowsAtSigns: allowsAtSigns)
        self.collectedKeysParent = collectedKeysParent
    }

    /// Returns the next non-null values whose context satisfies `isIncluded`, or nil at the end of the input.
    ///
    /// An alias can yield several values. Each value is returned once, even if several aliases refer to it.
    mutating func readValues(
        where isIncluded: (Context) -> Bool
    ) throws(ParseError) -> (values: [YAMLScalar], context: Context)? {
        while let event = try parser.readEvent() {
            let isKey = openCollections.last.map { $0.isMapping && !$0.expectsValue } ?? false
            var values: [YAMLScalar] = []
            var valueContext = context
            switch event {
            case .mappingStart(_, let position):
                try enterCollection(isMapping: true, anchor: nil, at: position.offset)
                continue
            case .sequenceStart(let anchor, let position):
                try enterCollection(isMapping: false, anchor: anchor, at: position.offset)
                continue
            case .collectionEnd:
                context = openCollections.popLast()?.parentContext ?? Context()
            case .scalar(let key, _) where isKey:
                try ParseLimits.checkCapacity(
                    for: .aliases, currentCount: collectedKeys.count, at: key.range.lowerBound)
                pushKey(key.text.lowercased())
                continue
            case .scalar(let value, _) where isIncluded(context):
                if !value.isNull { values = [value] }
            case .scalar(let value, let anchor):
                if let anchorName = anchor ?? openCollections.last?.anchor, !value.isNull {
                    try storeValue(value, forAnchor: anchorName)
                }
            case .alias(let anchorName, _):
                valueContext.isInSequence = true
                if !isKey, isIncluded(valueContext) { values = valuesByAnchor.removeValue(forKey: anchorName) ?? [] }
            }
            finishNode()
            if !values.isEmpty { return (values, valueContext) }
        }
        return nil
    }

    private mutating func enterCollection(isMapping: Bool, anchor: String?, at offset: Int) throws(ParseError) {
        guard openCollections.count < ParseLimits.maxNestingDepth else {
            throw ParseError(.nestingTooDeep(maxDepth: ParseLimits.maxNestingDepth), at: offset)
        }
        openCollections.append(OpenCollection(isMapping: isMapping, anchor: anchor, parentContext: context))
        context.isInSequence = !isMapping
        if isMapping { context.mappingOffset = offset }
    }

    private mutating func storeValue(_ value: YAMLScalar, forAnchor anchor: String) throws(ParseError) {
        try ParseLimits.checkCapacity(
            for: .anchoredValues, currentCount: anchoredValueCount, at: value.range.lowerBound)
        anchoredValueCount += 1
        valuesByAnchor[anchor, default: []].append(value)
    }

    private mutating func pushKey(_ key: String) {
        if context.keyPath.count == 1, context.keyPath.first == collectedKeysParent { collectedKeys.insert(key) }
        context.keyPath.append(key)
        openCollections[openCollections.count - 1].expectsValue = true
    }

    /// Advances the enclosing mapping, if there is one, past the node that was just read.
    private mutating func finishNode() {
        guard let collection = openCollections.last, collection.isMapping else { return }
        if collection.expectsValue {
            context.keyPath.removeLast()
            openCollections[openCollections.count - 1].expectsValue = false
        } else {
            // A key that is not a scalar appears in the key path as an empty string.
            pushKey("")
        }
    }
}
