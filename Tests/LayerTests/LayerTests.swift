import FoundationEssentials
import Testing

/// One target under `Sources`, with the project's modules and system modules that its files import.
private struct SourceTarget {
    let name: String
    /// The index of the target's layer in `LayerTests.layers`.
    let layerIndex: Int
    let imports: Set<String>
}

/// Checks the import rules in docs/architecture.md, which the compiler does not enforce.
@Suite struct LayerTests {
    /// From the lowest layer to the highest. The CLI is a single target.
    private static let layers = ["Platform", "Domain", "Storage", "Sync", "Services", "Presentation", "CLI"]
    private static let sourcesDirectory = URL(filePath: #filePath).appending(path: "../../../Sources").standardized

    private let targetsByName: [String: SourceTarget]

    init() throws {
        var targetsByName: [String: SourceTarget] = [:]
        for (layerIndex, layer) in Self.layers.enumerated() {
            let layerDirectory = Self.sourcesDirectory.appending(path: layer)
            let names =
                layer == "CLI" ? [layer] : try FileManager.default.contentsOfDirectory(atPath: layerDirectory.path)
            for name in names {
                let directory = layer == "CLI" ? layerDirectory : layerDirectory.appending(path: name)
                targetsByName[name] = SourceTarget(
                    name: name, layerIndex: layerIndex, imports: try Self.readImports(in: directory))
            }
        }
        self.targetsByName = targetsByName
    }

    private static func readImports(in directory: URL) throws -> Set<String> {
        var modules: Set<String> = []
        for path in try FileManager.default.subpathsOfDirectory(atPath: directory.path) where path.hasSuffix(".swift") {
            let text = try String(contentsOf: directory.appending(path: path), encoding: .utf8)
            let importLines = text.split(separator: "\n").filter { $0.hasPrefix("import ") }
            modules.formUnion(importLines.map { String($0.dropFirst("import ".count)) })
        }
        return modules
    }

    private func findTransitiveImports(of name: String) -> Set<String> {
        let imports = targetsByName[name]?.imports ?? []
        return imports.reduce(imports) { $0.union(findTransitiveImports(of: $1)) }
    }

    private func findTargets(inLayers layers: String...) -> [SourceTarget] {
        targetsByName.values.filter { layers.contains(Self.layers[$0.layerIndex]) }
    }

    @Test func everyDirectoryOfSourcesIsALayer() throws {
        let directories = try FileManager.default.contentsOfDirectory(atPath: Self.sourcesDirectory.path)
        #expect(Set(directories) == Set(Self.layers + ["ghcache"]))
    }

    @Test func noTargetImportsFromAHigherLayer() {
        for target in targetsByName.values {
            let higherImports = target.imports.filter { targetsByName[$0]?.layerIndex ?? 0 > target.layerIndex }
            #expect(higherImports.isEmpty, "\(target.name)")
        }
    }

    @Test func presentationAndCLIDoNotImportStorage() {
        let storageNames = findTargets(inLayers: "Storage").map(\.name)
        #expect(storageNames.contains("Store"))
        for target in findTargets(inLayers: "Presentation", "CLI") {
            #expect(target.imports.isDisjoint(with: storageNames), "\(target.name)")
        }
    }

    @Test func presentationCannotReachTheNetwork() {
        #expect(findTransitiveImports(of: "CLI").contains("HTTP"))
        for target in findTargets(inLayers: "Presentation") {
            #expect(!findTransitiveImports(of: target.name).contains("HTTP"), "\(target.name)")
        }
    }
}
