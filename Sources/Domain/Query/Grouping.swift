import Text

/// The field by which search results are grouped into sections. The raw values are user input.
package enum Grouping: String, ParsableEnum {
    case source, team, language, company, location, created, letter, type, role
    case ungrouped = "none"
}
