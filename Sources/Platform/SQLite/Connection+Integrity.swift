extension Connection {
    /// Returns up to 100 problems that `PRAGMA integrity_check` finds in `table` and its indexes, or in the whole
    /// database if `table` is nil. Corruption that aborts the check is returned as a problem.
    package func findIntegrityProblems(inTable table: String? = nil) throws -> [String] {
        let argument = table.map { "('" + $0.replacing("'", with: "''") + "')" } ?? ""
        do {
            return try fetchTexts("PRAGMA integrity_check" + argument).filter { $0 != "ok" }
        } catch let error as SQLiteError where error.kind == .corrupt {
            return [error.message]
        }
    }
}
