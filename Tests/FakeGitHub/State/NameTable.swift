/// Maps each account index to a name and a unique login, and maps a login back to its index.
///
/// Each combination of a given name and a family name is used once. After that, the names repeat and the logins get a
/// numeric suffix.
struct NameTable {
    /// A generated name and the profile attributes that depend on it.
    struct Entry {
        let fullName: String
        let familyName: String
        let locations: [String]
        let hasShortHair: Bool
        fileprivate let loginPrefix: String
    }

    private var entries: [Entry] = []
    private var indicesByLoginPrefix: [String: Int] = [:]

    init(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let namePairs = NameLocale.all.flatMap { locale in
            locale.givenNames.indices.flatMap { index in locale.familyNames.map { (locale, index, $0) } }
        }
        for (locale, givenNameIndex, familyName) in namePairs.shuffled(using: &random) {
            let givenName = locale.givenNames[givenNameIndex]
            let givenASCII = givenName.ascii
            let familyASCII = familyName.ascii
            let candidatePrefixes: [String] = [
                givenASCII, "\(givenASCII.prefix(1))\(familyASCII)", "\(givenASCII)\(familyASCII.prefix(1))",
                familyASCII, givenASCII + familyASCII,
                givenASCII + random.pickElement(["dev", "codes", "-io", "hq"]),
            ]
            let loginPrefix = candidatePrefixes.shuffled(using: &random).first {
                indicesByLoginPrefix[$0] == nil && $0.count <= 11
            }
            let usesNativeSpelling = locale.usesNonLatinScript && random.nextBool(percent: 45)
            let romanizedName = locale.usesNonLatinScript ? "\(givenName.romanized) \(familyName.romanized)" : nil
            let entry = Entry(
                fullName: usesNativeSpelling
                    ? familyName.nativeSpelling + givenName.nativeSpelling
                    : romanizedName ?? "\(givenName.nativeSpelling) \(familyName.nativeSpelling)",
                familyName: familyName.romanized, locations: locale.locations,
                hasShortHair: givenNameIndex >= locale.givenNames.count / 2,
                loginPrefix: loginPrefix ?? "\(givenASCII)-\(familyASCII)")
            indicesByLoginPrefix[entry.loginPrefix] = entries.count
            entries.append(entry)
        }
    }

    func makeEntry(at index: Int) -> (entry: Entry, login: String) {
        let (numericSuffix, entryIndex) = index.quotientAndRemainder(dividingBy: entries.count)
        let entry = entries[entryIndex]
        return (entry, numericSuffix == 0 ? entry.loginPrefix : entry.loginPrefix + String(numericSuffix))
    }

    func findIndex(ofLogin login: String) -> Int? {
        let loginPrefix = login.prefix { !$0.isNumber }
        guard let entryIndex = indicesByLoginPrefix[String(loginPrefix)],
            let numericSuffix = Int32("0" + login.dropFirst(loginPrefix.count))
        else {
            return nil
        }
        return Int(numericSuffix) * entries.count + entryIndex
    }
}
