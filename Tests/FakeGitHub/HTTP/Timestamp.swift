import Glibc

/// Formats Unix timestamps in the formats that GitHub uses.
enum Timestamp {
    static func formatHTTPDate(_ seconds: Int) -> String { formatSeconds(seconds, as: "%a, %d %b %Y %H:%M:%S GMT") }

    static func formatISO8601(_ seconds: Int) -> String { formatSeconds(seconds, as: "%Y-%m-%dT%H:%M:%SZ") }

    private static func formatSeconds(_ seconds: Int, as pattern: String) -> String {
        var seconds = seconds
        var components = tm()
        gmtime_r(&seconds, &components)
        return withUnsafeTemporaryAllocation(of: CChar.self, capacity: 64) { buffer in
            guard let start = buffer.baseAddress, strftime(start, buffer.count, pattern, &components) > 0 else {
                return ""
            }
            return String(cString: start)
        }
    }
}
