import Query

/// The field in which a token occurs. The raw values are part of the stored format, and must fit in 3 bits.
enum IndexedField: UInt32, CaseIterable {
    case login = 0
    case name = 1
    case bio = 2
    case company = 3
    case location = 4
    /// The current employers that the company text names.
    case employer = 5

    /// Returns the fields that a phrase with the qualifier `field` is searched in. Nil means no qualifier.
    static func searchedFields(for field: Query.SearchField?) -> [IndexedField] {
        switch field {
        case nil: [.login, .name, .bio, .company, .location]
        case .login: [.login]
        case .name: [.name]
        case .bio: [.bio]
        case .company: [.employer]
        case .location: [.location]
        }
    }

    var dictionary: TermDictionary { self == .login || self == .name ? .names : .profile }
}

/// A set of fields as a bit mask, which is fast enough to test for every posting.
struct FieldMask {
    private let bits: UInt32

    init(_ fields: [IndexedField]) { bits = fields.reduce(0) { $0 | 1 << $1.rawValue } }

    var isEmpty: Bool { bits == 0 }

    func contains(_ posting: Posting) -> Bool { bits &>> posting.field & 1 != 0 }
}
