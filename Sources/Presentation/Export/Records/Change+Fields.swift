import Model

/// The output columns of a history entry.
extension Change: Exportable {
    package static let tsvFieldNames = "at,kind,id,login,source,field,old,new"

    package static let allFields: [Field<Change>] = [
        Field("at") { FieldValue($0.timestamp) },
        Field("kind") { FieldValue($0.kind.rawValue) },
        Field("id") { FieldValue($0.accountID) },
        Field("login") { FieldValue($0.login) },
        Field("source") { FieldValue($0.source?.name) },
        Field("field") { FieldValue($0.field?.rawValue) },
        Field("old") { FieldValue($0.oldValue) },
        Field("new") { FieldValue($0.newValue) },
        Field("seq", .jsonOnly) { FieldValue($0.sequenceNumber) },
        Field("name", .jsonOnly) { FieldValue($0.name) },
        Field("role", .jsonOnly) { FieldValue($0.role?.rawValue) },
    ]
}
