import Model
import Text

/// The part of a sentence that describes changes with the same verb, such as "left acme and 36 teams".
struct ChangeClause {
    /// With more sources of one kind than this, the clause gives their count instead of their names.
    private static let maxNameCount = 2

    let kind: Change.Kind
    let verb: String
    /// The text after `verb`, which is either empty or starts with a space.
    let objectText: String
    /// The names that `objectText` replaces with a count.
    let omittedNames: [String]

    fileprivate init(firstChange: Change, otherChanges: some Collection<Change>) {
        let changes = [firstChange] + otherChanges
        let sources = changes.compactMap(\.source)
        var objects = changes.compactMap { change in
            switch change.kind {
            case .renamed: change.oldValue.map { "@" + $0 }
            case .changed where !change.isRoleChange: change.fieldDisplayName
            default: nil
            }
        }
        var omittedNames: [String] = []
        for sourceKind in Source.Kind.allCases {
            let names = sources.filter { $0.kind == sourceKind }.map(\.target)
            if names.count > Self.maxNameCount {
                objects.append(names.count.pluralized(sourceKind.entityNouns.singular, sourceKind.entityNouns.plural))
                omittedNames += names.sorted()
            } else {
                objects += names
            }
        }
        kind = firstChange.kind
        verb = firstChange.verb
        objectText = objects.isEmpty ? "" : " " + objects.joinedAsList("and").sanitizedForTerminal
        self.omittedNames = omittedNames
    }
}

extension [Change] {
    /// The changes grouped by verb. Visibility and membership changes come first, and profile changes last.
    var clauses: [ChangeClause] {
        let kindOrder: [Change.Kind] = [.gone, .returned, .left, .joined, .renamed, .changed]
        var changesByVerb = Dictionary(grouping: self, by: \.verb)
        return kindOrder.flatMap { kind in filter { $0.kind == kind } }.compactMap { change in
            changesByVerb.removeValue(forKey: change.verb).map {
                ChangeClause(firstChange: change, otherChanges: $0.dropFirst())
            }
        }
    }
}
