/// A violation of the base protocol's framing. The session cannot continue, because the offset of the next message is
/// unknown.
package enum FramingError: Error, Equatable {
    /// `line` does not have the form `Name: value`.
    case invalidHeaderLine(line: String)
    case headerLineTooLong(maxByteCount: Int)
    case missingContentLength
    /// `value` is not a non-negative decimal integer.
    case invalidContentLength(value: String)
    /// The input ended before the empty line that terminates a header.
    case truncatedHeader
    /// The input ended `missingByteCount` bytes before the end of a body.
    case truncatedBody(contentLength: Int, missingByteCount: Int)
}
