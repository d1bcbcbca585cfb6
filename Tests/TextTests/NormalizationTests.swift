import FakeGitHub
import TestSupport
import Testing
import Text

@Test(arguments: [
    ("José GARCÍA", "jose garcia"), ("Søren Łukasz Yılmaz İpek Straße", "soren lukasz yilmaz ipek strasse"),
    ("Nguyễn Đức", "nguyen duc"), ("ΆΛΦΑ Ёлка", "αλφα елка"), ("中国北京市", "中 国 北 京 市"), ("서울 ｶﾞｲﾄﾞ", "서 울 ガ イ ド"),
    ("Mary-Jane O'Brien", "mary jane o brien"), ("c++ and C#, #swift a+b", "c++ and c# swift a+ b"),
    ("tea☕️time", "tea ☕ time"),
    ("مُحَمَّد", "محمد"), ("हिन्दी", "हिन्दी"), ("é\0b", "e b"), ("*%\"", ""),
])
func textIsSplitIntoNormalizedTokens(text: String, expectedTokens: String) {
    #expect(TextNormalizer.normalizedTokens(text) == expectedTokens)
}

@Test func tokensNeverContainDoubleQuotes() {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<scaleIterationCount(500) {
        #expect(!TextNormalizer.normalizedTokens(random.nextText().sanitizedForTerminal).contains("\""))
    }
}

@Test(arguments: [
    ("Kühn", ["kuhn", "kuehn"]), ("Ku\u{308}hn", ["kuhn", "kuehn"]), ("O’Dwyer", ["o dwyer", "odwyer"]),
    ("Hawaiʻi", ["hawai i", "hawaii"]), ("José", ["jose"]), ("'", []),
    ("\u{6A9}\u{6CC}\u{627}\u{646}", ["\u{643}\u{64A}\u{627}\u{646}"]),
])
func variantsExpandUmlautsAndRemoveApostrophes(text: String, expectedVariants: [String]) {
    #expect(TextNormalizer.normalizedVariants(text) == expectedVariants)
}

@Test(
    arguments: [
        ("MaraThistledown", "Mara Thistledown"), ("JSONParser", "JSON Parser"), ("x2Go", "x2 Go"), ("Mona", nil),
        ("ACME", nil),
    ] as [(String, String?)])
func camelCaseIsSplitAtWordBoundaries(text: String, expected: String?) {
    #expect(TextNormalizer.splitCamelCase(text) == expected)
}
