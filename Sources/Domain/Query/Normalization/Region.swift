/// A country, state or province.
struct Region: Hashable {
    /// The postal or ISO code, or an empty string if the region is not in `table`.
    let code: String
    /// The canonical name, or an empty string if only a code was given.
    let name: String

    /// Each entry is a postal or ISO code, the canonical name, and any synonyms after slashes.
    private static let table = """
        al alabama, ak alaska, az arizona, ar arkansas, ca california, co colorado, ct connecticut, de delaware
        dc district of columbia/d c, fl florida, ga georgia, hi hawaii, id idaho, il illinois, in indiana, ia iowa
        ks kansas, ky kentucky, la louisiana, me maine, md maryland, ma massachusetts, mi michigan, mn minnesota
        ms mississippi, mo missouri, mt montana, ne nebraska, nv nevada, nh new hampshire, nj new jersey
        nm new mexico, ny new york, nc north carolina, nd north dakota, oh ohio, ok oklahoma, or oregon
        pa pennsylvania, ri rhode island, sc south carolina, sd south dakota, tn tennessee, tx texas, ut utah
        vt vermont, va virginia, wa washington, wv west virginia, wi wisconsin, wy wyoming
        ab alberta, bc british columbia, mb manitoba, nb new brunswick, ns nova scotia, on ontario, qc quebec
        sk saskatchewan, nsw new south wales, qld queensland, vic victoria, wa western australia, sa south australia
        sp sao paulo, rj rio de janeiro, mg minas gerais, rs rio grande do sul, pr parana, sc santa catarina
        ae united arab emirates/uae, ar argentina, at austria/osterreich, au australia, bd bangladesh, be belgium
        bg bulgaria, br brazil/brasil, by belarus, ca canada, ch switzerland/schweiz/suisse, cl chile, cn china/prc
        co colombia, cz czechia/czech republic, de germany/deutschland, dk denmark/danmark, ee estonia, eg egypt
        es spain/espana, et ethiopia, fi finland, fr france, gh ghana, gr greece, hk hong kong, hr croatia, hu hungary
        gb united kingdom/uk/u k/great britain/england/scotland/wales, id indonesia, ie ireland, il israel, in india
        ir iran, is iceland, it italy/italia, jp japan, ke kenya, kr south korea/korea/republic of korea, lk sri lanka
        lt lithuania, lu luxembourg, lv latvia, ma morocco, mx mexico, my malaysia, ng nigeria, no norway/norge
        nl netherlands/the netherlands/nederland, np nepal, nz new zealand, pe peru, ph philippines, pk pakistan
        pl poland/polska, pt portugal, ro romania, rs serbia, ru russia/russian federation, sa saudi arabia
        se sweden/sverige, sg singapore, si slovenia, sk slovakia, th thailand, tn tunisia, tr turkey/turkiye
        tw taiwan, ua ukraine, us united states/usa/u s/u s a/united states of america, uy uruguay, ve venezuela
        vn vietnam/viet nam, za south africa
        """

    private static let regionsByNameOrCode: [String: Region] = {
        var regionsByNameOrCode: [String: Region] = [:]
        for entry in table.split(whereSeparator: { $0 == "," || $0.isNewline }) {
            let codeAndNames = entry.split(separator: " ", maxSplits: 1)
            let code = String(codeAndNames[0])
            let names = codeAndNames[1].split(separator: "/").map(String.init)
            regionsByNameOrCode[code] = Region(code: code, name: "")
            for name in names { regionsByNameOrCode[name] = Region(code: code, name: names[0]) }
        }
        return regionsByNameOrCode
    }()
}

extension Region {
    /// Looks up a normalized name or code. An unrecognized region has `normalizedText` as its name and no code.
    init(_ normalizedText: String) {
        self = Self.regionsByNameOrCode[normalizedText] ?? Region(code: "", name: normalizedText)
    }
}
