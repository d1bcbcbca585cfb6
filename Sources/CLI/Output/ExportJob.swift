import Arguments
import Export
import Model
import Posix
import Queries
import Query
import Text

/// One run of `export`, with the arguments that all export kinds share. Each method writes one kind of export,
/// and returns the completeness of its data.
struct ExportJob {
    private static let markdownExtensions = ["md", "markdown"]
    /// The extensions that imply a file format. Any other extension, such as that of a temporary file, is accepted.
    private static let knownExtensions =
        markdownExtensions + [
            "svg", "html", "htm", "png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "ico", "heic",
            "svgz",
            "eps", "pdf", "json", "jsonl", "csv", "tsv", "xlsx", "docx", "rst", "adoc", "zip", "gz",
        ]

    private let arguments: Arguments
    private let request: SearchRequest
    private let limit: Int?
    private let path: String

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        var request = try QueryOptions.parseSearchRequest(arguments, terms: Array(arguments.operands.dropFirst()))
        request.excludesSecretTeams = !arguments.isEnabled(ExportOptions.includeSecretTeams)
        self.request = request
        limit = try arguments.parseInteger(for: QueryOptions.limit, in: 1...(.max))
        guard let path = arguments.value(for: ExportOptions.output) else {
            throw UsageError(
                "Missing required option --output PATH.", fix: "Add -o PATH, or '-o -' for standard output.")
        }
        self.path = path
    }

    func writeAvatars() throws -> Completeness {
        guard path != "-" else {
            throw UsageError(
                "Cannot write avatar files to standard output.",
                fix: "Pass a directory to --output, or print one avatar with: ghcache avatar LOGIN")
        }
        return try withQueries(of: CacheLocation(arguments).makeReader()) { queries in
            let selection = try queries.selectAvatars(request, limit: limit)
            selection.completeness.beginReport()
            var writer = try AvatarDirectoryWriter(
                path: path, usesDisplayNames: arguments.isEnabled(ExportOptions.names))
            try queries.forEachViewModel(in: selection) {
                try writer.writeAvatar($0, holdsLogin: queries.isCurrentLoginHolder($0.account))
            }
            try writer.finish()
            let missingCount =
                selection.accountIDs.count - writer.writtenCount - writer.unchangedCount
                - writer.conflictingFileNames.count
            printToStandardError(
                "\(path): \(writer.writtenCount.withThousandsSeparators) written, \(writer.unchangedCount.withThousandsSeparators) unchanged, \(missingCount.withThousandsSeparators) without an avatar."
            )
            guard writer.conflictingFileNames.isEmpty else {
                throw Diagnostic(conflictingFileNames: writer.conflictingFileNames, in: path)
            }
            return selection.completeness
        }
    }

    func writeWall() throws -> Completeness {
        let columns = try arguments.parseInteger(for: QueryOptions.columns, in: 1...1000)
        try validateExtension(among: Self.markdownExtensions + ["svg"], fix: "Use FILE.md for a README, or FILE.svg.")
        let cache = CacheLocation(arguments).makeReader()
        return try withQueries(of: cache) { queries in
            let selection = try queries.selectWallAccounts(
                request, limit: limit, maxAccountCount: SVGWall.maxAccountCount)
            selection.completeness.beginReport()
            try cache.writeOutput(to: path) { file in
                if Self.markdownExtensions.contains(where: hasExtension) {
                    var wall = ReadmeWall(columnCount: columns)
                    try queries.forEachViewModel(in: selection) { wall.addTile($0.account) }
                    let bytes = wall.bytes
                    guard bytes.count <= ReadmeWall.maxByteCount else { throw UsageError(readmeByteCount: bytes.count) }
                    try file.write(bytes)
                } else {
                    var wall = SVGWall(
                        expectedCount: selection.accountIDs.count, requestedColumnCount: columns, to: file)
                    try queries.forEachViewModel(in: selection) { try wall.addTile($0) }
                    try wall.finish()
                }
            }
            let botClause =
                selection.omittedBotCount > 0 ? " (\(selection.omittedBotCount.pluralized("bot")) omitted)" : ""
            printToStandardError("\(path): \(selection.accountIDs.count.pluralized("avatar"))\(botClause).")
            return selection.completeness
        }
    }

    func writePage() throws -> Completeness {
        let layout =
            try arguments.findExclusiveOption(among: ExportOptions.layouts).flatMap {
                WebPage.Layout(rawValue: $0.name)
            } ?? .grid
        try validateExtension(among: ["html", "htm"], fix: "Use FILE.html.")
        let heading = arguments.value(for: ExportOptions.title)?.trimmed.nonEmpty ?? request.query.defaultPageTitle
        let cache = CacheLocation(arguments).makeReader()
        let selection = try withQueries(of: cache) {
            try $0.selectPageContent(request, limit: limit, maxAccountCount: WebPage.maxAccountCount)
        }
        let completeness = selection.content.completeness
        completeness.beginReport()
        try cache.writeOutput(to: path, WebPage(selection.content, title: heading, layout: layout, at: .now).write)
        printToStandardError("\(path): \(selection.content.viewModels.count.pluralized("account")).")
        guard !selection.secretTeams.isEmpty else { return completeness }
        let teams = selection.secretTeams.map(\.target)
        printToStandardError(
            "Warning: the page discloses \(teams.count.pluralized("secret team")): \(teams.joinedAsAbridgedList(maxCount: 5))."
        )
        return completeness
    }

    /// Runs `body` in a read transaction, after reporting whether the export omits secret teams. The message names no
    /// team, because the log of a job that publishes an export is often public too.
    private func withQueries<Result>(of cache: CacheReader, _ body: (QueryService) throws -> Result) throws -> Result {
        try cache.withReadTransaction { queries in
            if try queries.omitsSecretTeams(request) {
                printToStandardError(
                    "Secret teams were left out. To publish them, add \(ExportOptions.includeSecretTeams.flag).")
            }
            return try body(queries)
        }
    }

    private func hasExtension(_ fileExtension: String) -> Bool { path.lowercased().hasSuffix("." + fileExtension) }

    /// Throws if the extension of `path` implies a format that is not among `allowedExtensions`.
    private func validateExtension(among allowedExtensions: [String], fix: String) throws {
        guard let fileExtension = Self.knownExtensions.first(where: hasExtension),
            !allowedExtensions.contains(fileExtension)
        else { return }
        throw UsageError("Cannot export to \(path): unsupported file type .\(fileExtension).", fix: fix)
    }
}
