import FoundationEssentials

/// Encodes and decodes GraphQL global node IDs. The legacy format is the Base64 encoding of a string such as
/// `04:User1`. The new format is a prefix such as `U_` followed by packed IDs.
enum NodeID {
    private static let firstNewFormatID = 90_000_000

    static func encode(_ account: FakeAccount) -> String {
        guard account.id >= firstNewFormatID else {
            return Data("0\(account.type.utf8.count):\(account.type)\(account.id)".utf8).base64EncodedString()
        }
        return (account.type == "Bot" ? "BOT" : account.type.prefix(1)) + "_" + packIDs([account.id])
    }

    static func encode(_ team: FakeTeam) -> String { "T_" + packIDs([FakeServerState.organizationID, team.id]) }

    static func decodeDatabaseID(from nodeID: String) -> Int? {
        if let separatorIndex = nodeID.utf8.firstIndex(of: UInt8(ascii: "_")) {
            let standardBase64 = nodeID[separatorIndex...].dropFirst().map { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 }
            let padding = repeatElement("=" as Character, count: (4 - standardBase64.count % 4) % 4)
            return Data(base64Encoded: String(standardBase64 + padding))?.suffix(4).reduce(0) { $0 << 8 | Int($1) }
        }
        guard let decoded = Data(base64Encoded: nodeID) else { return nil }
        let digits = decoded.reversed().prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        return Int(String(decoding: digits.reversed(), as: UTF8.self))
    }

    /// Returns a MessagePack array of 0 followed by `ids`, encoded as unpadded Base64URL.
    private static func packIDs(_ ids: [Int]) -> String {
        var bytes: [UInt8] = [0x91 + UInt8(ids.count), 0x00]
        for id in ids {
            bytes.append(0xCE)
            withUnsafeBytes(of: UInt32(clamping: id).bigEndian) { bytes += $0 }
        }
        return Data(bytes).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_")
            .filter { $0 != "=" }
    }
}
