/// The given names, family names and locations of one language region.
struct NameLocale {
    /// A name in its native spelling and in lowercase ASCII.
    struct Name {
        let nativeSpelling: String
        let ascii: String

        var romanized: String { ascii.prefix(1).uppercased() + ascii.dropFirst() }

        /// Parses `native/ascii`, such as `Chloé/chloe`. Without a slash, the ASCII spelling is the lowercased name.
        init(_ entry: Substring) {
            let spellings = entry.split(separator: "/")
            nativeSpelling = String(spellings[0])
            ascii = spellings[spellings.count - 1].lowercased()
        }
    }

    /// The given names. Names in the second half of the array get an avatar with short hair.
    let givenNames: [Name]
    let familyNames: [Name]
    let locations: [String]
    let usesNonLatinScript: Bool

    private init(_ givenNames: String, _ familyNames: String, _ locations: [String], usesNonLatinScript: Bool = false) {
        self.givenNames = givenNames.split(separator: " ").map(Name.init)
        self.familyNames = familyNames.split(separator: " ").map(Name.init)
        self.locations = locations
        self.usesNonLatinScript = usesNonLatinScript
    }

    static let all: [NameLocale] = [
        NameLocale(
            "Grace Hazel Nora Ruby Tessa Owen Miles Theo Caleb Jasper",
            "Bennett Carter Ellis Foster Hayes O'Neil/oneil Parker Reed Walsh",
            ["San Francisco, CA", "London, UK", "New York", "Seattle, WA", "Toronto", "London", "Melbourne"]),
        NameLocale(
            "Anna Greta Lena Maren Jonas Felix Jürgen/juergen Lukas",
            "Becker Brandt Keller Müller/mueller Roth Schäfer/schaefer Vogel Winter",
            ["Berlin, Germany", "Berlin", "München", "Zürich", "Hamburg", "Vienna"]),
        NameLocale(
            "Lucía/lucia Inés/ines Camila Beatriz Mateo João/joao Diego Andrés/andres",
            "Alves Castro García/garcia Lima Muñoz/munoz Ortega Rocha Vega",
            ["São Paulo, Brazil", "Madrid", "Lisbon", "Buenos Aires", "Ciudad de México"]),
        NameLocale(
            "Chloé/chloe Élise/elise Manon Léa/lea Hugo Rémi/remi Noé/noe Luc",
            "Blanc Dubois Faure Girard Lefèvre/lefevre Moreau Roux", ["Paris, France", "Montréal", "Lyon", "Paris"]),
        NameLocale(
            "Astrid Freja Saga Ingrid Søren/soren Björn/bjorn Emil Nils",
            "Berg Dahl Holm Lindström/lindstrom Nygård/nygard Strand", ["Stockholm", "Copenhagen", "Oslo", "Malmö"]),
        NameLocale(
            "Priya Ananya Meera Kavya Arjun Rohan Vikram Nikhil", "Desai Iyer Kapoor Menon Nair Patel Rao Shah",
            ["Bengaluru, India", "Pune", "San Francisco, CA", "Chennai", "London, UK"]),
        NameLocale(
            "Amara Zuri Imani Nia Kofi Tunde Emeka Kwame", "Adeyemi Diallo Kamau Mensah Okafor Osei",
            ["Lagos, Nigeria", "Nairobi", "Accra", "Amsterdam"]),
        NameLocale(
            "Zofia Katya Milena Petra Łukasz/lukasz Tomáš/tomas Marek Ivan",
            "Dvořák/dvorak Horvat Kovač/kovac Marić/maric Novak Wójcik/wojcik",
            ["Warsaw", "Prague", "Kraków", "Berlin, Germany"]),
        NameLocale(
            "Leila Yasmin Elif Dalia Omar Emre Karim Sami", "Aydın/aydin Demir Haddad Khalil Nasser Saleh",
            ["İstanbul", "Cairo", "Dubai", "Toronto"]),
        NameLocale(
            "結衣/yui 葵/aoi 美咲/misaki 花/hana 健太/kenta 蓮/ren 大輝/daiki 翔/sho",
            "佐藤/sato 田中/tanaka 森/mori 伊藤/ito 加藤/kato 木村/kimura", ["Tokyo, Japan", "東京", "Kyoto", "Osaka"],
            usesNonLatinScript: true),
        NameLocale(
            "梅/mei 静/jing 欣怡/xinyi 兰/lan 伟/wei 浩/hao 俊/jun 磊/lei", "陈/chen 林/lin 张/zhang 王/wang 刘/liu 赵/zhao",
            ["Shanghai", "深圳", "Singapore", "Taipei"], usesNonLatinScript: true),
    ]
}
