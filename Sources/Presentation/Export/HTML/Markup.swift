import FoundationEssentials
import ImageCodecs
import Model
import Text

/// UTF-8 bytes that are safe to insert into HTML or XML without further escaping.
struct Markup {
    /// An empty value that makes a template condition true.
    static let trueCondition: Markup = Markup(trusted: [])

    private(set) var bytes: [UInt8] = []

    /// Wraps `bytes` without escaping. Use it only for bundled resources and numbers, and `init(text:)` otherwise.
    init(trusted bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

    init(_ number: Int) { self.init(trusted: String(number).utf8) }

    init(joining fragments: some Sequence<Markup>) {
        let fragments = Array(fragments)
        bytes.reserveCapacity(fragments.reduce(0) { $0 + $1.bytes.count })
        for fragment in fragments { bytes += fragment.bytes }
    }

    /// Escapes `text` as a single line, for use in an element or a quoted attribute.
    init(text: String) {
        bytes.reserveCapacity(text.utf8.count)
        for scalar in text.sanitizedForTerminal.unicodeScalars {
            switch scalar {
            case "&": bytes += "&amp;".utf8
            case "<": bytes += "&lt;".utf8
            case ">": bytes += "&gt;".utf8
            case "\"": bytes += "&quot;".utf8
            case "'": bytes += "&#39;".utf8
            // XML forbids these two code points, even as character references.
            case "\u{FFFE}", "\u{FFFF}": bytes += "\u{FFFD}".utf8
            default: UTF8.encode(scalar) { bytes.append($0) }
            }
        }
    }

    /// Encodes `value` for a JSON `<script>` element. Every `<` is escaped, so the content cannot close the element.
    init(json value: some Encodable) throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        bytes = Array(
            Array(try encoder.encode(value)).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
                .joined(separator: #"\u003c"#.utf8))
    }

    /// Encodes `image` as a `data:` URL. Returns nil if `image` is nil or has an unknown format.
    init?(dataURLOf image: [UInt8]?) {
        guard let image, let format = ImageFormat(detectingFrom: image) else { return nil }
        bytes += "data:\(format.mediaType);base64,".utf8
        bytes += Data(image).base64EncodedData()
    }
}

extension String {
    /// The string as escaped markup, or nil if it has no visible characters.
    var escapedMarkup: Markup? {
        let isVisible = unicodeScalars.contains { !$0.isControl && $0 != "\u{FEFF}" && !$0.properties.isWhitespace }
        return isVisible ? Markup(text: self) : nil
    }
}
