/// The `id` of a JSON-RPC request.
enum RequestID: Hashable, Codable {
    case number(Int)
    case string(String)

    init(from decoder: any Decoder) throws {
        if let number = try? Int(from: decoder) {
            self = .number(number)
        } else {
            self = .string(try String(from: decoder))
        }
    }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .number(let number): try number.encode(to: encoder)
        case .string(let string): try string.encode(to: encoder)
        }
    }
}
