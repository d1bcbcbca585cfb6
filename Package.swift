// swift-tools-version: 6.0
import PackageDescription

/// The directory that groups the targets of one layer. A target imports only from its own layer and those below it.
enum Layer: String {
    case cli = "Sources"
    case presentation = "Sources/Presentation"
    case services = "Sources/Services"
    case sync = "Sources/Sync"
    case storage = "Sources/Storage"
    case domain = "Sources/Domain"
    case platform = "Sources/Platform"
    case testing = "Tests"
}

func makeTarget(_ name: String, in layer: Layer, uses dependencies: [String] = [], embeds files: [String] = [])
    -> Target
{
    // Without this feature, a member of a storage type is callable in a file that does not import its module.
    let requiresImports = layer == .cli || layer == .presentation
    return .target(
        name: name, dependencies: dependencies.map { .target(name: $0) }, path: "\(layer.rawValue)/\(name)",
        resources: files.map { .embedInCode($0) },
        swiftSettings: requiresImports ? [.enableUpcomingFeature("MemberImportVisibility")] : [])
}

func makeTestTarget(_ name: String, uses dependencies: [String] = [], excluding excludedPaths: [String] = []) -> Target
{
    .testTarget(name: name + "Tests", dependencies: dependencies.map { .target(name: $0) }, exclude: excludedPaths)
}

func makeSystemLibrary(_ name: String, pkgConfig: String? = nil, debianPackage: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/Platform/CLibraries/" + name, pkgConfig: pkgConfig,
        providers: [.apt([debianPackage])])
}

/// Lets the release binary run on a machine without a Swift toolchain.
let staticRuntime = LinkerSetting.unsafeFlags(
    [
        "-static-stdlib", "-l_FoundationCollections", "-l_FoundationCShims", "-lswiftSynchronization",
        "-L\(Context.packageDirectory)/packaging/linker", "-Xclang-linker", "-static-libgcc",
    ],
    .when(configuration: .release))

let htmlResources: [String] =
    ["page", "section", "nav-item", "link", "card", "avatar-stylesheet"].map { "HTML/Page/\($0).html" }
    + ["page", "nav", "cards", "profile", "print", "avatar-rule"].map { "HTML/Page/\($0).css" }
    + ["cards", "avatars", "sections", "nav", "normalization", "query-parser", "search", "profile", "keyboard", "page"]
    .map {
        "HTML/Page/\($0).js"
    }
    + ["HTML/Wall/wall.svg", "HTML/Wall/tile.svg", "HTML/Wall/readme-tile.html"]

let completionScripts: [String] = ["bash", "zsh", "fish"].map { "Scripts/ghcache." + $0 }

let productTargets: [Target] = [
    .executableTarget(name: "ghcache", dependencies: ["CLI"], linkerSettings: [staticRuntime]),
    makeTarget(
        "CLI", in: .cli,
        uses: [
            "Arguments", "Concurrency", "Export", "GitHub", "HTTP", "LanguageServer", "Messages", "Model", "Ownership",
            "Posix", "Queries", "Query", "SQLite", "Screens", "SyncEngine", "SyncFacade", "TerminalUI", "Text", "YAML",
        ]),

    makeTarget("Screens", in: .presentation, uses: ["Messages", "Model", "Query", "TerminalUI", "Text"]),
    makeTarget(
        "Export", in: .presentation, uses: ["ImageCodecs", "Messages", "Model", "Posix", "Query", "Text"],
        embeds: htmlResources),
    makeTarget(
        "LanguageServer", in: .presentation,
        uses: ["Messages", "Model", "Ownership", "Posix", "Queries", "Query", "Text"]),
    makeTarget("Messages", in: .presentation, uses: ["Model", "Ownership", "Query", "Text"]),
    makeTarget("TerminalUI", in: .presentation, uses: ["CChafa", "CGLib", "ImageCodecs", "Posix", "Text"]),

    makeTarget(
        "SyncFacade", in: .services,
        uses: ["Concurrency", "GitHub", "Model", "Ownership", "Posix", "Queries", "Store", "SyncEngine", "Text"]),
    makeTarget("Ownership", in: .services, uses: ["CMarkdown", "Model", "Posix", "Queries", "Store", "YAML"]),
    makeTarget("Queries", in: .services, uses: ["Model", "Posix", "Query", "SQLite", "SearchIndex", "Store", "Text"]),

    makeTarget(
        "SyncEngine", in: .sync,
        uses: ["CGNU", "Concurrency", "GitHub", "HTTP", "ImageCodecs", "Model", "Posix", "SQLite", "Store", "Text"]),
    makeTarget("GitHub", in: .sync, uses: ["Concurrency", "HTTP", "ImageCodecs", "Model", "Posix", "Text", "YAML"]),

    makeTarget(
        "Store", in: .storage, uses: ["Migrations", "Model", "Posix", "Query", "SQLite", "SearchIndex", "Text"]),
    makeTarget("SearchIndex", in: .storage, uses: ["Checksum", "Migrations", "Model", "Query", "SQLite", "Text"]),
    .target(
        name: "Migrations", path: "migrations",
        resources: ["0001_initial.sql", "0002_organizations.sql", "0003_access.sql", "search_index.sql"].map {
            .embedInCode($0)
        }),

    makeTarget("Query", in: .domain, uses: ["Model", "SQLite", "Text"]),
    makeTarget("Model", in: .domain, uses: ["CGNU", "Concurrency", "Text"]),

    makeTarget("Arguments", in: .platform, uses: ["SQLite", "Text"], embeds: completionScripts),
    makeTarget("Checksum", in: .platform, uses: ["CZlib"]),
    makeTarget("Concurrency", in: .platform),
    makeTarget("HTTP", in: .platform, uses: ["CCurl"]),
    makeTarget("ImageCodecs", in: .platform, uses: ["CGIF", "CPNG", "CTurboJPEG"]),
    makeTarget("Posix", in: .platform),
    makeTarget("SQLite", in: .platform, uses: ["CSQLite"]),
    makeTarget("Text", in: .platform, uses: ["CGLib"]),
    makeTarget("YAML", in: .platform, uses: ["CYAML"]),
]

let cLibraryTargets: [Target] = [
    makeSystemLibrary("CChafa", pkgConfig: "chafa", debianPackage: "libchafa-dev"),
    makeSystemLibrary("CGIF", debianPackage: "libgif-dev"),
    makeSystemLibrary("CGLib", pkgConfig: "glib-2.0", debianPackage: "libglib2.0-dev"),
    makeSystemLibrary("CGNU", debianPackage: "libc6-dev"),
    makeSystemLibrary("CMarkdown", pkgConfig: "md4c", debianPackage: "libmd4c-dev"),
    makeSystemLibrary("CPNG", pkgConfig: "libpng16", debianPackage: "libpng-dev"),
    makeSystemLibrary("CSQLite", pkgConfig: "sqlite3", debianPackage: "libsqlite3-dev"),
    makeSystemLibrary("CTurboJPEG", pkgConfig: "libturbojpeg", debianPackage: "libturbojpeg0-dev"),
    makeSystemLibrary("CYAML", pkgConfig: "yaml-0.1", debianPackage: "libyaml-dev"),
    makeSystemLibrary("CZlib", debianPackage: "zlib1g-dev"),
    .target(name: "CCurl", path: "Sources/Platform/CLibraries/CCurl"),
]

let testTargets: [Target] = [
    makeTarget("FakeGitHub", in: .testing, uses: ["CGIF", "CGNU", "CPNG", "CTurboJPEG"]),
    .executableTarget(name: "fake-github", dependencies: ["FakeGitHub"], path: "Tests/fake-github"),
    makeTarget("TestSupport", in: .testing, uses: ["FakeGitHub", "Model", "Posix", "Queries", "Query", "Store"]),

    makeTestTarget(
        "CLI",
        uses: [
            "Arguments", "CLI", "Export", "Model", "Ownership", "Posix", "Queries", "Query", "SQLite", "TestSupport",
            "Text",
        ]),
    makeTestTarget("Layer"),
    makeTestTarget(
        "EndToEnd", uses: ["FakeGitHub", "Model", "Posix", "Queries", "SQLite", "Store", "TestSupport", "Text"]),

    makeTestTarget(
        "Screens",
        uses: [
            "FakeGitHub", "Messages", "Model", "Posix", "Queries", "Query", "Screens", "Store", "TerminalUI",
            "TestSupport", "Text",
        ],
        excluding: ["Snapshots"]),
    makeTestTarget(
        "Export",
        uses: [
            "Export", "FakeGitHub", "ImageCodecs", "Model", "Posix", "Queries", "Query", "SQLite", "TestSupport",
            "Text",
        ]),
    makeTestTarget(
        "LanguageServer",
        uses: [
            "CMarkdown", "FakeGitHub", "LanguageServer", "Model", "Ownership", "Posix", "Store", "TestSupport", "Text",
        ]),
    makeTestTarget("Messages", uses: ["FakeGitHub", "Messages", "Model", "Query", "TestSupport", "Text"]),
    makeTestTarget("TerminalUI", uses: ["FakeGitHub", "ImageCodecs", "TerminalUI", "TestSupport"]),

    makeTestTarget(
        "Ownership", uses: ["FakeGitHub", "Messages", "Model", "Ownership", "Posix", "Queries", "Store", "TestSupport"]),
    makeTestTarget(
        "Queries",
        uses: ["FakeGitHub", "Messages", "Model", "Posix", "Queries", "Query", "Store", "TestSupport", "Text"]),

    makeTestTarget(
        "SyncEngine",
        uses: [
            "Concurrency", "FakeGitHub", "GitHub", "HTTP", "Model", "Posix", "Queries", "Query", "SQLite", "Store",
            "SyncEngine", "TestSupport",
        ]),
    makeTestTarget(
        "GitHub",
        uses: ["Concurrency", "FakeGitHub", "GitHub", "HTTP", "Model", "Posix", "TestSupport", "Text", "YAML"]),

    makeTestTarget(
        "Store", uses: ["Model", "Posix", "Queries", "Query", "SQLite", "Store", "TestSupport"],
        excluding: ["Released"]),

    makeTestTarget(
        "SearchIndex",
        uses: ["FakeGitHub", "Model", "Queries", "Query", "SQLite", "SearchIndex", "Store", "TestSupport"]),
    makeTestTarget("Query", uses: ["FakeGitHub", "Model", "Query", "TestSupport", "Text"]),
    makeTestTarget("Model", uses: ["FakeGitHub", "Model", "TestSupport", "Text"]),

    makeTestTarget("Arguments", uses: ["Arguments", "Text"]),
    makeTestTarget("HTTP", uses: ["FakeGitHub", "HTTP", "Posix", "TestSupport"]),
    makeTestTarget("ImageCodecs", uses: ["FakeGitHub", "ImageCodecs"]),
    makeTestTarget("Posix", uses: ["Posix", "TestSupport"]),
    makeTestTarget("SQLite", uses: ["FakeGitHub", "SQLite", "TestSupport"]),
    makeTestTarget("Text", uses: ["FakeGitHub", "TestSupport", "Text"]),
    makeTestTarget("YAML", uses: ["YAML"]),
]

let package = Package(
    name: "ghcache", products: [.executable(name: "ghcache", targets: ["ghcache"])],
    targets: productTargets + cLibraryTargets + testTargets)
