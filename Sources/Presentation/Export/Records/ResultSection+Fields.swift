import Messages
import Query

/// The output columns of a section: its title and its account count.
extension ResultSection: Exportable {
    package static let tsvFieldNames = "section,count"

    package static let allFields: [Field<ResultSection>] = [
        Field("section") { FieldValue($0.title) },
        Field("count") { FieldValue($0.accountCount) },
    ]
}
