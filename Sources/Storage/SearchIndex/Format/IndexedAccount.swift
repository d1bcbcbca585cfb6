import Model
import Query
import SQLite
import Text

/// The values of one account from which its document is derived.
struct IndexedAccount {
    /// The indexed columns of `accounts`, besides `id`. `search_index.sql` must list the same columns.
    static let sourceColumnNames: [String] = [
        "is_listed", "is_gone", "type", "login", "name", "bio", "company", "location", "language",
        "followers", "following", "public_repos", "created_at", "is_status_limited", "status_expires_at",
    ]
    /// The expiry time of a status that never expires. Its code still fits in 4 bytes.
    private static let distantFuture = Timestamp(seconds: Int(UInt32.max) - 1)
    private static let selectSQL = """
        SELECT a.id AS id, \(sourceColumnNames.map { "a." + $0 }.joined(separator: ", ")),
            (SELECT group_concat(list_id || ':' || coalesce(role, ''), ' ') FROM members WHERE account_id = a.id)
                AS membership_terms
        FROM json_each(?) ids CROSS JOIN accounts a ON a.id = ids.value
        """

    let id: Int
    private let isListed: Bool
    private let isGone: Bool
    private let type: String

    private let login: String
    private var profile = Profile()
    private let membershipTerms: String

    /// Visits the accounts in the order of `ids`, and skips the IDs that have no account.
    static func forEach(of ids: [Int], in database: Connection, _ visit: (IndexedAccount) throws -> Void) throws {
        try database.scanRows(selectSQL, [ids.jsonArray]) { row in
            try visit(IndexedAccount(&row))
            return true
        }
    }

    private init(_ row: inout Row) throws {
        id = try row.integer("id")
        isListed = try row.flag("is_listed")
        isGone = try row.flag("is_gone")
        type = try row.text("type")
        login = try row.text("login")
        profile.name = try row.optionalText("name")
        profile.bio = try row.optionalText("bio")
        profile.company = try row.optionalText("company")
        profile.location = try row.optionalText("location")
        profile.language = try row.optionalText("language")
        profile.followerCount = try row.optionalInteger("followers")
        profile.followingCount = try row.optionalInteger("following")
        profile.publicRepositoryCount = try row.optionalInteger("public_repos")
        profile.createdAt = try row.optionalInteger("created_at").map(Timestamp.init(milliseconds:))
        profile.hasLimitedAvailability = try (row.optionalInteger("is_status_limited") ?? 0) != 0
        profile.statusExpiresAt = try row.optionalInteger("status_expires_at").map(Timestamp.init(milliseconds:))
        membershipTerms = try row.optionalText("membership_terms") ?? ""
    }

    /// Returns the normalized form by which a login or a name is sorted.
    static func makeSortKey(_ text: String) -> String { TextNormalizer.normalize(text).trimmed }

    func encodeValue(of column: Column) -> UInt64 {
        switch column {
        case .id: UInt64(truncatingIfNeeded: id)
        case .followerCount: column.encodeValue(profile.followerCount)
        case .followingCount: column.encodeValue(profile.followingCount)
        case .repositoryCount: column.encodeValue(profile.publicRepositoryCount)
        case .createdAt: column.encodeValue(profile.createdAt?.milliseconds)
        case .busyUntil:
            column.encodeValue(
                profile.hasLimitedAvailability ? (profile.statusExpiresAt ?? Self.distantFuture).milliseconds : nil)
        case .login: Column.encodePrefix(of: Self.makeSortKey(login))
        // UTF-8 never contains 0xFF, so accounts without a name sort last. The ID prevents ties among them.
        case .name:
            profile.name.map(Self.makeSortKey)?.nonEmpty.map(Column.encodePrefix) ?? 0xFF << 56 | encodeValue(of: .id)
        }
    }

    /// Caches normalized companies and locations, which repeat often and are the slowest fields to normalize.
    struct NormalizationCache {
        fileprivate var companies: [String: (key: String?, variants: [String], employers: [String])] = [:]
        fileprivate var locations: [String: (key: String?, variants: [String])] = [:]
    }

    /// Visits every term of the document numbered `ordinal`. The postings of each term come in ascending order.
    func forEachTerm(
        ordinal: Int, cache: inout NormalizationCache, _ visit: (TermDictionary, String, Posting) -> Void
    ) {
        func addText(_ variants: [String], in field: IndexedField) {
            var tokenPosition = 0
            for variant in variants {
                // The gap prevents a phrase from matching across two variants or fields.
                tokenPosition += 1
                variant.forEachToken { token in
                    guard tokenPosition < Posting.maxTokenCount else { return }
                    visit(
                        field.dictionary, token, Posting(ordinal: ordinal, field: field, tokenPosition: tokenPosition))
                    tokenPosition += 1
                }
            }
        }
        func addKeyword(_ value: String?, to dictionary: TermDictionary) {
            if let value { visit(dictionary, value, Posting(ordinal: ordinal)) }
        }

        let document = SearchDocument(login: login, profile: profile)
        let company = profile.company.map { text in
            cache.companies.getOrInsertValue(for: text) {
                (
                    GroupKey.makeCompanyKey(text), document.makeNormalizedVariants(of: .company),
                    document.currentEmployerVariants
                )
            }
        }
        let location = profile.location.map { text in
            cache.locations.getOrInsertValue(for: text) {
                (GroupKey.makeLocationKey(text), document.makeNormalizedVariants(of: .location))
            }
        }
        addText(document.makeNormalizedVariants(of: .login), in: .login)
        addText(document.makeNormalizedVariants(of: .name), in: .name)
        addText(document.makeNormalizedVariants(of: .bio), in: .bio)
        addText(company?.variants ?? [], in: .company)
        addText(location?.variants ?? [], in: .location)
        addText(company?.employers ?? [], in: .employer)

        membershipTerms.forEachToken { addKeyword($0, to: .lists) }
        addKeyword(isListed ? nil : TermDictionary.unlistedTerm, to: .state)
        addKeyword(isGone ? TermDictionary.goneTerm : nil, to: .state)
        addKeyword(profile.language?.lowercased().nonEmpty, to: .language)
        addKeyword(company?.key, to: .company)
        addKeyword(location?.key, to: .location)
        addKeyword(profile.createdAt.map { String($0.utcYear) }, to: .year)
        addKeyword(GroupKey.makeLetterKey(login), to: .letter)
        addKeyword(type, to: .type)
    }
}

extension Dictionary {
    fileprivate mutating func getOrInsertValue(for key: Key, _ makeValue: () -> Value) -> Value {
        if let value = self[key] { return value }
        let value = makeValue()
        self[key] = value
        return value
    }
}
