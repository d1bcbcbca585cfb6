import Model
import Query
import Text

/// A profile field by which accounts can be grouped.
package enum Facet {
    case language, company, location, year, letter, type

    fileprivate var dictionary: TermDictionary {
        switch self {
        case .language: .language
        case .company: .company
        case .location: .location
        case .year: .year
        case .letter: .letter
        case .type: .type
        }
    }

    /// The column of `accounts` that holds the unnormalized value, or nil if the group key is displayed as it is.
    fileprivate var displayColumnName: String? {
        switch self {
        case .language: "language"
        case .company: "company"
        case .location: "location"
        case .year, .letter, .type: nil
        }
    }
}

/// The matching accounts, grouped by a facet.
package struct FacetGroups {
    package let groups: [(key: String, value: String, selection: AccountSelection)]
    /// The number of groups beyond the limit. `omittedAccounts` holds their members.
    package let omittedGroupCount: Int
    package let omittedAccounts: AccountSelection
    package let accountsWithoutValue: AccountSelection
}

/// The size of one group, and a sample of its members from which the display value is chosen.
private struct FacetBucket {
    static let maxSampleCount: Int = 12

    /// The group's key, followed by the keys that were merged into the group.
    var keys: [String]
    var accountCount = 0
    var samplePositions: [Int] = []
}

extension QueryEvaluator {
    /// Returns the `limit` largest groups, counted in one pass. For `.year` and `.letter`, returns all groups in key
    /// order.
    package func groupMatches(by facet: Facet, limit: Int) throws -> FacetGroups {
        let index = index
        let accounts = matchingAccounts
        let (buckets, accountsWithValue) = try countBuckets(facet)
        let selectedBuckets =
            switch facet {
            case .year: buckets.sorted { $0.keys[0] > $1.keys[0] }
            case .letter: buckets.sorted { $0.keys[0] < $1.keys[0] }
            default: Self.selectLargestBuckets(limit, of: buckets)
            }
        func findMembers(_ keys: [String]) throws -> AccountBitset {
            try index.findAccounts(withAnyOf: keys, in: facet.dictionary).intersection(accounts)
        }
        let ambiguousKeys =
            facet == .location ? NormalizedLocation.findAmbiguousKeys(among: selectedBuckets.map { $0.keys[0] }) : []
        return FacetGroups(
            groups: try selectedBuckets.map { bucket in
                let selection = AccountSelection(count: bucket.accountCount) { try findMembers(bucket.keys) }
                let value = try findDisplayValue(of: bucket, facet, needsRegion: ambiguousKeys.contains(bucket.keys[0]))
                return (bucket.keys[0], value, selection)
            }, omittedGroupCount: buckets.count - selectedBuckets.count,
            omittedAccounts: AccountSelection(
                count: accountsWithValue.count - selectedBuckets.reduce(0) { $0 + $1.accountCount }
            ) {
                accountsWithValue.subtracting(try findMembers(selectedBuckets.flatMap(\.keys)))
            }, accountsWithoutValue: AccountSelection(accounts.subtracting(accountsWithValue)))
    }

    private func countBuckets(_ facet: Facet) throws -> (buckets: [FacetBucket], accountsWithValue: AccountBitset) {
        var buckets: [String: FacetBucket] = [:]
        var listedCountsByKey: [String: Int] = [:]
        var accountsWithValue = index.emptySet
        let accounts = matchingAccounts
        let listedAccounts = membershipReader.listedAccounts
        try index.forEachTerm(in: facet.dictionary) { cursor in
            var count = 0
            var listedCount = 0
            var sample: [Int] = []
            try cursor.forEachPosting { _, position in
                if listedAccounts.contains(position) { listedCount += 1 }
                guard accounts.contains(position) else { return }
                if count < FacetBucket.maxSampleCount { sample.append(position) }
                accountsWithValue.insert(position)
                count += 1
            }
            if facet == .location && count + listedCount > 0 {
                listedCountsByKey[cursor.term, default: 0] += listedCount
            }
            guard count > 0 else { return }
            let key = cursor.term
            buckets[key, default: FacetBucket(keys: [key])].addAccounts(count: count, samplePositions: sample)
        }
        // A city without a region is merged last, so that the sample prefers the spellings that have a region.
        for (key, canonicalKey) in NormalizedLocation.findCanonicalKeys(among: listedCountsByKey).sorted(by: >) {
            guard let bucket = buckets.removeValue(forKey: key) else { continue }
            buckets[canonicalKey, default: FacetBucket(keys: [canonicalKey])].addAccounts(
                count: bucket.accountCount, samplePositions: bucket.samplePositions)
            buckets[canonicalKey]?.keys.append(key)
        }
        return (Array(buckets.values), accountsWithValue)
    }

    /// Returns the `limit` largest buckets. Only the candidates are sorted, because a large cache has thousands of
    /// companies with a single account.
    private static func selectLargestBuckets(_ limit: Int, of buckets: [FacetBucket]) -> [FacetBucket] {
        let minAccountCount = buckets.map(\.accountCount).sorted(by: >).prefix(limit).last ?? .max
        let candidates = buckets.filter { $0.accountCount >= minAccountCount }
        return Array(candidates.sorted { ($1.accountCount, $0.keys[0]) < ($0.accountCount, $1.keys[0]) }.prefix(limit))
    }

    /// Returns the most frequent spelling in the bucket's sample. `needsRegion` prefers locations that include a
    /// region.
    private func findDisplayValue(of bucket: FacetBucket, _ facet: Facet, needsRegion: Bool) throws -> String {
        guard let column = facet.displayColumnName else { return bucket.keys[0] }
        let sample = try index.database.fetchAll(
            "SELECT \(column) FROM json_each(?) ids CROSS JOIN accounts a ON a.id = ids.value",
            [bucket.samplePositions.map(index.readAccountID).jsonArray]
        ) { try $0.optionalText(column)?.trimmed ?? "" }.map {
            facet == .company ? NormalizedCompany($0).displayName : $0
        }
        // A company name is a better title than an `@handle`.
        let preferredValues = sample.filter {
            !$0.contains("@") && !(needsRegion && NormalizedLocation($0)?.hasNoRegion == true)
        }
        let counts = Dictionary(
            (preferredValues.isEmpty ? sample : preferredValues).map { ($0, 1) }, uniquingKeysWith: +)
        let mostFrequent = counts.max { ($0.value, $1.key.count, $1.key) < ($1.value, $0.key.count, $0.key) }
        return mostFrequent?.key ?? bucket.keys[0]
    }
}

extension FacetBucket {
    mutating func addAccounts(count: Int, samplePositions newPositions: [Int]) {
        accountCount += count
        samplePositions += newPositions.prefix(Self.maxSampleCount - samplePositions.count)
    }
}
