/// The server's resource limits. docs/editors.md lists each of them.
enum Limits {
    static let maxMessageBytes: Int = 16 << 20
    static let maxHeaderLineBytes: Int = 8192
    static let maxURIBytes: Int = 8192
    static let maxDocumentBytes: Int = 16 << 20
    static let maxDocumentLineCount: Int = 1_000_000
    static let maxRewrittenBytesPerChange: Int = 64 << 20
    static let maxOpenDocumentCount: Int = 5000
    static let maxTotalDocumentBytes: Int = 128 << 20
    static let maxStaleHandleCount: Int = 1000
    static let maxAccountCompletionCount: Int = 20
    static let maxTeamCompletionCount: Int = 50
    static let maxCompletionPrefixBytes: Int = 200
}
