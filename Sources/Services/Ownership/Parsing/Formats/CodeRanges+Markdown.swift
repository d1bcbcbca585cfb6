import CMarkdown

extension CodeRanges {
    /// Finds the code in Markdown with md4c.
    init(markdown bytes: [UInt8]) throws(ParseError) {
        let masked = try MaskedMarkdown(bytes) { prefix throws(ParseError) in
            _ = try Self.parseMarkdown(prefix, nestingErrorOffset: prefix.count - 2)
        }
        self = try Self.parseMarkdown(masked.bytes, nestingErrorOffset: masked.firstExcessMarkerOffset ?? 0)
    }

    /// md4c does not report the position of a block, so a nesting error is reported at `nestingErrorOffset`.
    private static func parseMarkdown(_ input: [UInt8], nestingErrorOffset: Int) throws(ParseError) -> CodeRanges {
        let textStart = input.textStart
        var parser = MD_PARSER()
        parser.flags = UInt32(MD_FLAG_TABLES)
        parser.enter_block = { type, _, userData in
            MarkdownCodeCollector.runCallback(userData) { $0.enterBlock(type) }
        }
        parser.leave_block = { type, _, userData in
            MarkdownCodeCollector.runCallback(userData) { try $0.leaveBlock(type) }
        }
        parser.enter_span = { _, _, _ in 0 }
        parser.leave_span = { _, _, userData in
            MarkdownCodeCollector.runCallback(userData) { try $0.finishRange(isBlock: false) }
        }
        parser.text = { type, text, size, userData in
            guard type == MD_TEXT_CODE else { return 0 }
            return MarkdownCodeCollector.runCallback(userData) { $0.extendRange(with: text, byteCount: Int(size)) }
        }
        let (status, collector) = input.withUnsafeBytes { buffer in
            var collector = MarkdownCodeCollector(source: buffer)
            let text = buffer.baseAddress?.advanced(by: textStart).assumingMemoryBound(to: MD_CHAR.self)
            let status = withUnsafeMutablePointer(to: &collector) {
                md_parse(text, MD_SIZE(buffer.count - textStart), &parser, $0)
            }
            return (status, collector)
        }
        guard !collector.isNestedTooDeeply else {
            throw ParseError(.nestingTooDeep(maxDepth: ParseLimits.maxNestingDepth), at: nestingErrorOffset)
        }
        guard status == 0 else { throw ParseError(.markdownTooComplex, at: 0) }
        return collector.codeRanges
    }
}

/// Converts the text pointers that md4c passes to its callbacks into code ranges.
private struct MarkdownCodeCollector {
    let source: UnsafeRawBufferPointer
    var codeRanges = CodeRanges()
    private var pendingRange: Range<Int>?
    private var blockCount = 0
    /// The number of open block quotes and list items.
    private var nestingDepth = 0
    private(set) var isNestedTooDeeply = false

    init(source: UnsafeRawBufferPointer) { self.source = source }

    /// Calls `body` with the collector in `userData`. Returns 0 to continue parsing, or -1 to make md4c abort.
    static func runCallback(
        _ userData: UnsafeMutableRawPointer?, _ body: (inout MarkdownCodeCollector) throws -> Void
    ) -> Int32 {
        guard let collector = userData?.assumingMemoryBound(to: MarkdownCodeCollector.self) else { return -1 }
        do {
            try body(&collector.pointee)
        } catch {
            // An error cannot propagate through C. `parseMarkdown` reports the abort as `markdownTooComplex`.
            return -1
        }
        // md4c pads every table row to the width of the header, so the cell count can be quadratic in the input size.
        let maxBlockCount = 4 * collector.pointee.source.count + 100
        return collector.pointee.blockCount > maxBlockCount || collector.pointee.isNestedTooDeeply ? -1 : 0
    }

    mutating func enterBlock(_ type: MD_BLOCKTYPE) {
        blockCount += 1
        if type == MD_BLOCK_QUOTE || type == MD_BLOCK_LI { nestingDepth += 1 }
        if nestingDepth > ParseLimits.maxNestingDepth { isNestedTooDeeply = true }
    }

    mutating func leaveBlock(_ type: MD_BLOCKTYPE) throws {
        if type == MD_BLOCK_QUOTE || type == MD_BLOCK_LI { nestingDepth -= 1 }
        try finishRange(isBlock: type == MD_BLOCK_CODE)
    }

    mutating func extendRange(with text: UnsafePointer<MD_CHAR>?, byteCount: Int) {
        guard let text, let baseAddress = source.baseAddress else { return }
        let start = UnsafeRawPointer(text) - baseAddress
        // For line endings and indentation, md4c passes pointers to its own constants, which are outside `source`.
        guard source.indices.contains(start) else { return }
        pendingRange = min(pendingRange?.lowerBound ?? start, start)..<start + byteCount
    }

    mutating func finishRange(isBlock: Bool) throws {
        guard let range = pendingRange else { return }
        pendingRange = nil
        try codeRanges.addRange(range, isBlock: isBlock)
    }
}
