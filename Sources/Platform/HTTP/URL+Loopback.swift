import FoundationEssentials
import Glibc

extension URL {
    /// Whether the host is in 127.0.0.0/8, or is `::1`, `localhost` or a subdomain of `localhost`.
    package var isLoopback: Bool {
        let hostName = host()?.lowercased() ?? ""
        var ipv4Address = in_addr()
        if inet_pton(AF_INET, hostName, &ipv4Address) == 1 { return UInt32(bigEndian: ipv4Address.s_addr) >> 24 == 127 }
        return ["::1", "localhost"].contains(hostName) || hostName.hasSuffix(".localhost")
    }
}
