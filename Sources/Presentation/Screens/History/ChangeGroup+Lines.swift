import Model
import TerminalUI
import Text

extension ChangeGroup {
    /// A plain-text summary that is safe for a terminal or a log, such as "Ada @ada left acme and 36 teams".
    package var summaryText: String { makeSummaryLine(profileURL: nil).map(\.text).joined() }

    /// Returns the styled summary, with the login linked to `profileURL`.
    func makeSummaryLine(profileURL: String?) -> Line { makeAccountLine(profileURL: profileURL) + clausesLine }

    /// Returns the styled summary followed by the old and new values, with the login linked to `profileURL`.
    package func makeSummaryLineWithValues(profileURL: String? = nil) -> Line {
        makeAccountLine(profileURL: profileURL) + clausesLineWithValues
    }

    /// The summary without the account, followed by the old and new values.
    var clausesLineWithValues: Line {
        guard let valuesLine = fieldChanges.map(\.valuesLine).joined(by: Span("; ", .dim)) else { return clausesLine }
        return clausesLine + [Span(": ", .dim)] + valuesLine
    }

    /// One line per changed profile field. The lines are labeled if more than one field changed.
    var valueLines: [Line] {
        let fieldChanges = fieldChanges
        guard fieldChanges.count > 1 else { return fieldChanges.map(\.valuesLine) }
        return fieldChanges.map { [Span($0.fieldName + ": ", .dim)] + $0.valuesLine }
    }

    /// The names that the summary replaces with a count, without their "owner/" prefix.
    var omittedNamesLine: Line? {
        let names = changes.clauses.flatMap(\.omittedNames).map { $0.split(separator: "/").last ?? "" }
        return names.joined(separator: ", ").nonEmpty.map { [Span($0, .dim)] }
    }

    private func makeAccountLine(profileURL: String?) -> Line {
        let nameLine = latestChange.name?.displayText.map { [Span($0 + " ")] } ?? []
        return nameLine + [Span("@" + latestChange.login, Style.login.linking(to: profileURL)), Span(" ")]
    }

    private var clausesLine: Line {
        let verbStyles: [Change.Kind: Style] = [
            .joined: .success, .returned: .success, .left: .error, .gone: .error, .renamed: .warning,
        ]
        let clauseLines = changes.clauses.map { [Span($0.verb, verbStyles[$0.kind] ?? .plain), Span($0.objectText)] }
        return clauseLines.joined(by: Span("; ")) ?? []
    }

    /// The changed profile fields, each with a line of the form "old → new".
    private var fieldChanges: [(fieldName: String, valuesLine: Line)] {
        changes.filter { $0.kind == .changed && !$0.isRoleChange }.compactMap { change in
            let values = [change.oldValue.map { [Span($0, .dim)] }, change.newValue.map { [Span($0)] }]
            return values.joined(by: Span(" → ", .dim)).map { (change.fieldDisplayName, $0) }
        }
    }
}
