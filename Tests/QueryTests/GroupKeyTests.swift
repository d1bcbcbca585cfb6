import Model
import Query
import Testing

@Test(arguments: [
    "Green Heron", "@greenheron", "@green-heron ", "Green Heron B.V.", "GREEN HERON, Inc.", "Green Heron GmbH & Co. KG",
    "Engineer @greenheron", "Engineer at Green Heron", "CTO @ Green Heron", "@Green Heron", "@greenheron @other",
    "@greenheron/design", "Green Heron (formerly Glaze)", "ex-@glaze, now @greenheron", "Green Heron | ex-Glaze",
    "Engineer@greenheron", "Co-Founder@Green Heron", "Engineer At Green Heron", "ex-Glaze, now Green Heron",
])
func companyVariantsHaveTheSameKey(text: String) {
    #expect(GroupKey.makeCompanyKey(text) == "greenheron")
}

@Test(arguments: ["ex-Green Heron", "Ex @greenheron", "Formerly Green Heron", "Previously @glaze, @greenheron"])
func formerEmployerIsExcludedFromKeyAndVariants(text: String) {
    #expect(GroupKey.makeCompanyKey(text) != "greenheron")
    #expect(!NormalizedCompany(text).indexedVariants.contains { $0.hasPrefix("green") || $0.contains(" green") })
}

@Test(arguments: [("Ex Libris", "exlibris"), ("Care At Home", "careathome"), ("SETI@home", "setihome")])
func markerWordInsideCompanyNameIsPreserved(text: String, expectedKey: String) {
    #expect(GroupKey.makeCompanyKey(text) == expectedKey)
    #expect(NormalizedCompany(text).indexedVariants.count == 2)
}

@Test func campusNameIsNotParsedAsEmployer() {
    #expect(GroupKey.makeCompanyKey("University of Texas at Austin") == "universityoftexasataustin")
}

@Test(arguments: [
    (["Leipzig", "leipzig", "Leipzig, Germany", "Leipzig, DE", "Leipzig, Saxony, Deutschland"], [5]),
    (["Paris, TX", "Paris, Texas, USA", "Paris TX", "Paris, France", "Paris"], [4, 1]),
    (["Ontario, California", "Ontario, Canada", "Ontario, Canada", "Ontario, CA"], [3, 1]),
    (["USA", "United States", "U.S.", "Texas", "TX"], [3, 2]), (["New York", "New York, NY", "York"], [2, 1]),
    (["London, UK", "London, England", "London, ON", "London, Ontario", "London, United Kingdom"], [3, 2]),
    (["Austin, TX", "Austin Texas", "Austin (TX)", "Austin, TX 78701", "Austin TX, USA", "Austin MN"], [5, 1]),
    (["Washington D.C.", "Washington, D.C.", "Washington DC", "Washington, PA"], [3, 1]),
    (["Zuerich", "Zürich", "8001 Zurich, Switzerland"], [3]), (["New Mexico", "Mexico", "Mexico City"], [1, 1, 1]),
    (["Frankfurt (Oder), Germany", "Frankfurt, Germany"], [1, 1]),
    (["Port Washington", "Port Washington, NY", "Port Washington, NY", "Port Washington, WI"], [3, 1]),
])
func locationsMergeIntoCanonicalKeys(texts: [String], expectedGroupSizes: [Int]) {
    let keys = texts.compactMap(GroupKey.makeLocationKey)
    let canonicalKeys = NormalizedLocation.findCanonicalKeys(
        among: Dictionary(keys.map { ($0, 1) }, uniquingKeysWith: +))
    #expect(
        Dictionary(grouping: keys) { canonicalKeys[$0] ?? $0 }.values.map(\.count).sorted(by: >) == expectedGroupSizes)
}
