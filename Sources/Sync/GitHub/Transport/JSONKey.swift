/// A coding key for JSON objects whose keys are determined at run time.
struct JSONKey: CodingKey, ExpressibleByStringLiteral {
    let stringValue: String
    var intValue: Int? { nil }

    init(_ name: String) { stringValue = name }
    init(stringValue: String) { self.init(stringValue) }
    init(stringLiteral name: String) { self.stringValue = name }
    init?(intValue: Int) { nil }
}
