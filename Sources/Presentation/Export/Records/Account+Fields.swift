import Model
import Query

/// The output columns of an account: those of `AccountRow` that do not depend on a search result.
extension Account: Exportable {
    package static let tsvFieldNames = AccountRow.tsvFieldNames

    package static let allFields: [Field<Account>] = AccountRow.jsonFields.map { field in
        Field<Account>(field.name, field.visibility) { field.getValue(AccountRow($0)) }
    }
}
