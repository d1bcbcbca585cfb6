import Arguments
import Export
import Model
import Text

private enum ExportKind: String, ParsableEnum {
    case avatars, wall, html
}

/// The options that only `export` has.
enum ExportOptions {
    static let output: Option = Option(
        "output", shortName: "o", valueName: "PATH", "Output file or directory", completion: .paths)
    static let names: Option = Option("names", "Name avatar files by display name instead of login, for Gource")
    static let title: Option = Option("title", valueName: "TEXT", "Title of the HTML page")
    static let includeSecretTeams: Option = Option(
        "include-secret-teams", "Include secret teams that the terms do not name exactly")
    static let layouts: [Option] = WebPage.Layout.allCases.map {
        Option($0.rawValue, "Open the HTML page in the \($0.rawValue) layout")
    }
}

extension Command {
    static let export: Command = Command(
        "export", "Export avatar files, an avatar wall or an HTML page",
        operands: Operands(
            "avatars|wall|html [TERM...]", countRange: 1...(.max), .choices(ExportKind.allNames), .queryTerms),
        details: [
            """
              avatars   a directory of LOGIN.png, .jpg or .gif; unchanged files are skipped
              wall      linked avatars, without bots: FILE.md for a README, or FILE.svg
              html      a searchable single-file page that works offline
            """,
            """
            Accepts the same terms as 'ghcache query'. A page or wall discloses only the sources that the terms name \
            and the sources that it is grouped by. Every export ignores secret teams, unless a term names one exactly.
            """,
        ],
        options: [ExportOptions.output, ExportOptions.names, QueryOptions.columns, ExportOptions.title]
            + ExportOptions.layouts + QueryOptions.ordering + [
                QueryOptions.limit, ExportOptions.includeSecretTeams, Completeness.allowUnknownOption,
                CacheLocation.option,
            ],
        examples: [
            "export avatars org:acme -o static/people",
            "export wall contributors:acme/widget --columns 10 -o wall.md",
            "export html org:acme --group-by team --title Acme -o people.html",
        ]
    ) { arguments in
        let kind = try ExportKind(parsing: arguments.operands[0], as: "export")
        let htmlOptions = [ExportOptions.title] + ExportOptions.layouts
        let kindSpecificOptions: [(Option, ExportKind)] =
            [(ExportOptions.names, .avatars), (QueryOptions.columns, .wall)] + htmlOptions.map { ($0, .html) }
        for (option, requiredKind) in kindSpecificOptions where arguments.isSpecified(option) && kind != requiredKind {
            throw UsageError(
                "Option \(option.flag) applies only to 'export \(requiredKind.rawValue)'.", fix: "Remove the option.")
        }
        let job = try ExportJob(arguments)
        let completeness =
            switch kind {
            case .avatars: try job.writeAvatars()
            case .wall: try job.writeWall()
            case .html: try job.writePage()
            }
        return completeness.finishReport(allowsUnknown: arguments.isEnabled(Completeness.allowUnknownOption))
    }
}
