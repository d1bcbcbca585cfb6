/// One occurrence of a term. From the high bits down: document ordinal (16), field (3) and token position (13).
struct Posting {
    /// Later tokens of a field are not indexed. GitHub's length limits keep profiles far below this count.
    static let maxTokenCount: Int = 1 << 13

    let bits: UInt32

    var ordinal: Int { Int(bits >> 16) }
    var field: UInt32 { bits >> 13 & 7 }
    /// The bits that distinguish occurrences within one document.
    var fieldAndTokenPosition: UInt32 { bits & 0xFFFF }
}

extension Posting {
    init(ordinal: Int, field: IndexedField = .login, tokenPosition: Int = 0) {
        bits = UInt32(ordinal) << 16 | field.rawValue << 13 | UInt32(tokenPosition)
    }
}
