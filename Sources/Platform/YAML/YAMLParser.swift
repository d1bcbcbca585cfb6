import CYAML

/// A streaming parser for UTF-8 YAML and JSON that wraps libyaml and reports the source position of each node.
package final class YAMLParser {
    package enum Event {
        case scalar(YAMLScalar, anchor: String?)
        case alias(name: String, position: YAMLPosition)
        case mappingStart(anchor: String?, position: YAMLPosition)
        case sequenceStart(anchor: String?, position: YAMLPosition)
        /// The end of the innermost open mapping or sequence.
        case collectionEnd
    }

    private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    /// A copy of the source without its byte order mark. libyaml keeps a pointer into this buffer.
    private let input: UnsafeMutableBufferPointer<UInt8>
    private let byteOrderMarkLength: Int
    private let isASCII: Bool
    /// The last result of `findInputOffset(of:)`, from which the next search starts.
    private var cursor: (characterIndex: Int, inputOffset: Int) = (0, 0)

    package init(_ bytes: [UInt8]) {
        byteOrderMarkLength = bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
        input = .allocate(capacity: bytes.count - byteOrderMarkLength)
        _ = input.initialize(from: bytes[byteOrderMarkLength...])
        isASCII = input.allSatisfy { $0 < 0x80 }
        yaml_parser_initialize(parser)
        yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
        yaml_parser_set_input_string(parser, input.baseAddress, input.count)
    }

    deinit {
        yaml_parser_delete(parser)
        parser.deallocate()
        input.deallocate()
    }

    /// Returns the next event, or nil at the end of the input. Document boundaries produce no events.
    package func readEvent() throws(YAMLSyntaxError) -> Event? {
        while true {
            var event = yaml_event_t()
            guard yaml_parser_parse(parser, &event) == 1 else { throw makeSyntaxError() }
            defer { yaml_event_delete(&event) }
            let position = YAMLPosition(
                offset: byteOrderMarkLength + findInputOffset(of: event.start_mark), line: event.start_mark.line + 1)
            switch event.type {
            case YAML_SCALAR_EVENT:
                return .scalar(makeScalar(from: event), anchor: makeString(event.data.scalar.anchor))
            case YAML_ALIAS_EVENT:
                return .alias(name: makeString(event.data.alias.anchor) ?? "", position: position)
            case YAML_MAPPING_START_EVENT:
                return .mappingStart(anchor: makeString(event.data.mapping_start.anchor), position: position)
            case YAML_SEQUENCE_START_EVENT:
                return .sequenceStart(anchor: makeString(event.data.sequence_start.anchor), position: position)
            case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT:
                return .collectionEnd
            case YAML_STREAM_END_EVENT, YAML_NO_EVENT:
                return nil
            default:
                continue
            }
        }
    }

    private func makeScalar(from event: yaml_event_t) -> YAMLScalar {
        let scalar = event.data.scalar
        let value = UnsafeBufferPointer(start: scalar.value, count: scalar.length)
        let isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE
        let isQuoted = [YAML_SINGLE_QUOTED_SCALAR_STYLE, YAML_DOUBLE_QUOTED_SCALAR_STYLE].contains(scalar.style)
        let nodeStart = findInputOffset(of: event.start_mark)
        let nodeEnd = max(nodeStart, findInputOffset(of: event.end_mark))
        // The node may start with an anchor, a tag or a quote, so the value is located from the end of the node.
        let rangeBeforeClosingQuote = (nodeStart..<nodeEnd).dropLast(isQuoted ? 1 : 0)
        var valueRange = rangeBeforeClosingQuote.suffix(value.count)
        if !input[valueRange].elementsEqual(value) {
            // Escape sequences or line folding make the value differ from its source text.
            valueRange = rangeBeforeClosingQuote.dropFirst(isPlain ? 0 : 1)
        }
        return YAMLScalar(
            text: String(decoding: value, as: UTF8.self),
            range: byteOrderMarkLength + valueRange.lowerBound..<byteOrderMarkLength + valueRange.upperBound,
            line: event.start_mark.line + 1, isPlain: isPlain)
    }

    private func makeString(_ cString: UnsafeMutablePointer<yaml_char_t>?) -> String? {
        cString.map { String(cString: $0) }
    }

    private func makeSyntaxError() -> YAMLSyntaxError {
        let state = parser.pointee
        var offset = state.error == YAML_READER_ERROR ? state.problem_offset : findInputOffset(of: state.problem_mark)
        // libyaml detects an unterminated construct only at the end of the input or on a later line.
        // The context mark is the start of that construct.
        let isUnterminated = offset >= input.count || state.error == YAML_SCANNER_ERROR
        if isUnterminated, state.context != nil { offset = findInputOffset(of: state.context_mark) }
        let lastNonWhitespaceOffset = input.lastIndex { $0 > UInt8(ascii: " ") } ?? 0
        offset = min(offset, lastNonWhitespaceOffset)

        let phrases = [state.problem, state.context].compactMap { $0.map { String(cString: $0) } }
        let position = YAMLPosition(offset: byteOrderMarkLength + offset, line: countLineBreaks(before: offset) + 1)
        return YAMLSyntaxError(detail: phrases.joined(separator: " "), position: position)
    }

    /// Counts each LF, CRLF and CR as one line break. `inputOffset` must be 0 or a valid index of `input`.
    private func countLineBreaks(before inputOffset: Int) -> Int {
        let lineFeed = UInt8(ascii: "\n")
        return (0..<inputOffset).count { offset in
            input[offset] == lineFeed || input[offset] == UInt8(ascii: "\r") && input[offset + 1] != lineFeed
        }
    }

    /// Converts `mark.index`, which counts Unicode scalars, to a byte offset in `input`.
    private func findInputOffset(of mark: yaml_mark_t) -> Int {
        if isASCII { return min(mark.index, input.count) }
        func isContinuationByte(at offset: Int) -> Bool { offset < input.count && input[offset] & 0xC0 == 0x80 }
        while cursor.characterIndex < mark.index, cursor.inputOffset < input.count {
            repeat { cursor.inputOffset += 1 } while isContinuationByte(at: cursor.inputOffset)
            cursor.characterIndex += 1
        }
        while cursor.characterIndex > mark.index {
            repeat {
                cursor.inputOffset -= 1
            } while cursor.inputOffset > 0 && isContinuationByte(at: cursor.inputOffset)
            cursor.characterIndex -= 1
        }
        return cursor.inputOffset
    }
}
