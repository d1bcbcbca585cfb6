import Model
import SQLite

extension Writer {
    /// Starts a scan at page 1, and resets the pages that changed in the previous scan to `unchanged`. `timestamp` is
    /// stored in the column `reading_since`.
    package func beginScan(of listID: Int, at timestamp: Timestamp) throws {
        try database.execute("UPDATE lists SET next_page = 1, reading_since = ? WHERE id = ?", [timestamp, listID])
        try setPageChangeState(
            .unchanged, of: listID, where: "standing = \(PageMetadata.PageChangeState.changed.rawValue)")
    }

    /// Stores `page`. The column `has_more` is `hasNextPage`, `standing` is `changeState`, and `flaw` is `defect`.
    package func savePage(_ page: ListPage, number: Int, of listID: Int) throws {
        let metadata = page.metadata
        try database.execute(
            """
            REPLACE INTO pages (list_id, number, etag, has_more, ids, is_capped, first_key, last_key, standing, flaw)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """,
            [
                listID, number, page.etag, page.hasNextPage, page.accountIDs.jsonArray, metadata.isCapped,
                metadata.keyRange?.lowerBound, metadata.keyRange?.upperBound, metadata.changeState.rawValue,
                metadata.defect.rawValue,
            ])
    }

    package func clearETag(ofPage number: Int, in listID: Int) throws {
        try database.execute("UPDATE pages SET etag = NULL WHERE list_id = ? AND number = ?", [listID, number])
    }

    /// Forces the next scan to download the pages that contain the account, even if they are not modified.
    package func clearETags(ofPagesContaining accountID: Int, in listID: Int) throws {
        try database.execute(
            "UPDATE pages SET etag = NULL WHERE list_id = ? AND ? IN (SELECT value FROM json_each(ids))",
            [listID, accountID])
    }

    package func advanceScan(of listID: Int, to nextPageNumber: Int) throws {
        try database.execute("UPDATE lists SET next_page = ? WHERE id = ?", [nextPageNumber, listID])
    }

    /// Deletes the stored pages after `lastPageNumber`. If those pages had any rows, the new last page is marked as
    /// changed.
    package func endScan(of listID: Int, lastPageNumber: Int) throws {
        let surplusPagesClause = "FROM pages WHERE list_id = ? AND number > ?"
        let hasShrunk =
            try database.fetchInteger(
                "SELECT count(*) \(surplusPagesClause) AND ids != '[]'", [listID, lastPageNumber]) > 0
        try database.execute("DELETE \(surplusPagesClause)", [listID, lastPageNumber])
        if hasShrunk {
            try setPageChangeState(
                .changed, of: listID, where: "number = (SELECT max(number) FROM pages WHERE list_id = ?2)")
        }
        try advanceScan(of: listID, to: 1)
    }

    /// Records that the list's members are exactly the accounts on its stored pages.
    package func markReconciled(_ listID: Int) throws {
        try setPageChangeState(
            .reconciled, of: listID, where: "standing != \(PageMetadata.PageChangeState.reconciled.rawValue)")
    }

    /// Records the end of a scan whose members are the reference for later joins.
    package func markBaseline(of listID: Int, at timestamp: Timestamp) throws {
        try database.execute("UPDATE lists SET baseline_at = ? WHERE id = ?", [timestamp, listID])
    }

    /// Sets the column `standing` to `changeState` in the list's pages that satisfy the SQL `condition`.
    private func setPageChangeState(
        _ changeState: PageMetadata.PageChangeState, of listID: Int, where condition: String
    ) throws {
        try database.execute(
            "UPDATE pages SET standing = ? WHERE list_id = ? AND \(condition)", [changeState.rawValue, listID])
    }
}
