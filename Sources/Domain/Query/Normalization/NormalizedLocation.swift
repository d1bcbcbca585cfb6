import Text

/// A parsed `location` field: a city, and the state or country that distinguishes it from cities of the same name.
package struct NormalizedLocation: Hashable {
    /// Names of both a city and a region. When such a name is the whole location, it refers to the city.
    private static let cityNames: Set<String> = [
        "new york", "washington", "singapore", "hong kong", "luxembourg", "quebec", "victoria", "sao paulo",
        "rio de janeiro", "la",
    ]
    /// After one of these words, a region name is part of a longer name, as in "Ciudad de México".
    private static let compoundNamePrefixes: Set<Substring> = [
        "de", "del", "do", "of", "new", "north", "northern", "south", "port", "fort", "mount", "lake", "baja",
    ]

    /// The normalized city name, or an empty string if the location is only a region.
    private var city: String
    private var region = Region(code: "", name: "")

    /// Returns nil if `text` contains no words.
    package init?(_ text: String) {
        var names = text.split { ",，、|".contains($0) }
            .map { Self.removePostalCode(from: TextNormalizer.normalizedTokens(String($0))) }
            .filter { !$0.isEmpty }
        // If a region other than the US follows, as in "Port Washington, NY", the first component is not split.
        if let firstName = names.first, names.dropFirst().allSatisfy({ Region($0).code == "us" }) {
            names.replaceSubrange(...0, with: Self.splitTrailingRegions(firstName, originalText: text))
        }
        guard let firstName = names.first else { return nil }
        city = Self.collapseUmlautDigraphs(in: firstName)
        let regions = names.dropFirst().map(Region.init)
        if let trailingRegion = regions.first(where: { !$0.code.isEmpty }) ?? regions.last {
            region = trailingRegion
            return
        }
        let soleRegion = Region(firstName)
        if !soleRegion.code.isEmpty && !Self.cityNames.contains(firstName) {
            city = ""
            region = soleRegion
        }
    }

    /// Splits up to two regions off the end of `name`, so that "austin texas usa" has three components.
    /// A region code is recognized only if it is uppercase in `originalText`, because many codes are also words.
    private static func splitTrailingRegions(_ name: String, originalText: String) -> [String] {
        var words = name.split(separator: " ")
        var regions: [String] = []
        func joinWords(from startIndex: Int) -> String { words[startIndex...].joined(separator: " ") }
        func isRegion(from startIndex: Int) -> Bool {
            let region = Region(joinWords(from: startIndex))
            guard region.name.isEmpty else { return !region.code.isEmpty }
            return originalText.split { !$0.isLetter }.contains(region.code.uppercased()[...])
        }
        while regions.count < 2, let startIndex = words.indices.suffix(4).first(where: isRegion), startIndex > 0,
            !compoundNamePrefixes.contains(words[startIndex - 1])
        {
            regions.insert(joinWords(from: startIndex), at: 0)
            words.removeSubrange(startIndex...)
        }
        return [joinWords(from: 0)] + regions
    }

    /// Removes numbers of four or more digits from `name`. Shorter numbers are kept, because they identify districts.
    private static func removePostalCode(from name: String) -> String {
        let words = name.split(separator: " ").filter { $0.utf8.count < 4 || !$0.allSatisfy(\.isNumber) }
        return words.isEmpty ? name : words.joined(separator: " ")
    }

    /// Replaces "ae", "oe" and "ue" with their first letter, so that "zuerich" equals the normalized form of "Zürich".
    /// Names of up to four bytes, such as "caen", are left unchanged, because they would collide with other names.
    private static func collapseUmlautDigraphs(in name: String) -> String {
        let bytes = Array(name.utf8)
        guard bytes.count > 4 else { return name }
        let retainedIndices = bytes.indices.filter {
            $0 == 0 || bytes[$0] != UInt8(ascii: "e") || !"aou".utf8.contains(bytes[$0 - 1])
        }
        return String(decoding: retainedIndices.map { bytes[$0] }, as: UTF8.self)
    }

    private init(groupKey: String) {
        let components = groupKey.utf8.split(separator: UInt8(ascii: "|"), omittingEmptySubsequences: false)
            .compactMap(String.init)
        city = components[0]
        if components.count == 3 { region = Region(code: components[1], name: components[2]) }
    }

    /// `CITY|REGION_CODE|REGION_NAME`, or only the city if there is no region.
    package var groupKey: String { hasNoRegion ? city : "\(city)|\(region.code)|\(region.name)" }

    package var hasNoRegion: Bool { region.code.isEmpty && region.name.isEmpty }

    /// Returns the elements of `keys` that have the same city as another element.
    package static func findAmbiguousKeys(among keys: [String]) -> Set<String> {
        Set(
            Dictionary(grouping: keys) { NormalizedLocation(groupKey: $0).city }.values.filter { $0.count > 1 }.joined()
        )
    }

    /// Returns a map from each underspecified key in `countsByKey` to the more specific key that it is merged into.
    ///
    /// A region code, such as `CA` for both California and Canada, is merged into the most frequent region with that
    /// code. A city without a region is then merged into the most frequent location with that city.
    package static func findCanonicalKeys(among countsByKey: [String: Int]) -> [String: String] {
        var canonicalKeys: [String: String] = [:]
        let locationsByCity = Dictionary(grouping: countsByKey.keys.map(NormalizedLocation.init(groupKey:)), by: \.city)
        for locations in locationsByCity.values where locations.count > 1 {
            var countsByLocation = Dictionary(
                locations.map { ($0, countsByKey[$0.groupKey] ?? 0) }, uniquingKeysWith: +)
            func mergeLocation(_ location: NormalizedLocation, where isCandidate: (NormalizedLocation) -> Bool) {
                let candidates = countsByLocation.filter { $0.key != location && isCandidate($0.key) }
                // Among equally frequent candidates, the smallest key is selected.
                let mostFrequent = candidates.max { ($0.value, $1.key.groupKey) < ($1.value, $0.key.groupKey) }
                guard let (canonicalLocation, count) = mostFrequent else { return }
                let mergedCount = countsByLocation.removeValue(forKey: location) ?? 0
                countsByLocation[canonicalLocation] = count + mergedCount
                canonicalKeys[location.groupKey] = canonicalLocation.groupKey
            }
            for location in locations where !location.hasNoRegion && location.region.name.isEmpty {
                mergeLocation(location) { $0.region.code == location.region.code }
            }
            for location in locations where location.hasNoRegion { mergeLocation(location) { _ in true } }
        }
        return canonicalKeys
    }
}
