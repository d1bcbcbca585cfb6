import SQLite
import Text

/// The parsed options and operands of one command.
package struct Arguments: Sendable {
    /// The value that is stored for a Boolean option.
    private static let enabledValue = "yes"

    package let environment: [String: String]
    package private(set) var operands: [String] = []
    private var valuesByOptionName: [String: [String]] = [:]

    /// Parses `words`, the command-line arguments that follow the name of `command`.
    package init(_ words: [String], for command: Command, environment: [String: String]) throws(UsageError) {
        self.environment = environment
        var remainingWords = words[...]
        while let word = remainingWords.popFirst() {
            if word == "--" {
                operands += remainingWords
                break
            }
            let (flag, inlineValue) = Self.splitFlag(word, for: command)
            guard let option = command.findOption(flag: flag) else {
                try Self.validateOperand(word, flag: flag, for: command)
                operands.append(word)
                continue
            }
            if let list = option.trailingList, let listOption = command.findOption(flag: "--" + list.optionName),
                inlineValue != nil || remainingWords.first.map(list.matches) == true
            {
                try addValue(Self.enabledValue, for: option)
                try addValue(
                    Self.consumeValue(of: listOption, inlineValue: inlineValue, from: &remainingWords), for: listOption)
            } else {
                try addValue(
                    Self.consumeValue(of: option, inlineValue: inlineValue, from: &remainingWords), for: option)
            }
        }
        guard isSpecified(.help) || command.operands.countRange.contains(operands.count) else {
            let extraOperand = operands.dropFirst(command.operands.countRange.upperBound).first
            throw UsageError(
                extraOperand.map { "Unexpected argument '\($0)'." } ?? "Missing required argument.",
                fix: "Usage: ghcache \(command.usage)")
        }
    }

    /// Returns whether `option` is on the command line. Its environment variable is ignored.
    package func isSpecified(_ option: Option) -> Bool { valuesByOptionName[option.name] != nil }

    /// Returns whether the Boolean `option` is set, either on the command line or by its environment variable.
    package func isEnabled(_ option: Option) -> Bool {
        value(for: option).map { !["0", "false", "no", "off"].contains($0.trimmed.lowercased()) } ?? false
    }

    /// Returns the value of `option` from the command line, or else from its environment variable.
    package func value(for option: Option) -> String? {
        valuesByOptionName[option.name]?.last
            ?? option.environmentVariable.flatMap { environment[$0]?.trimmed.nonEmpty }
    }

    /// Returns every value of the repeatable `option`.
    package func values(for option: Option) -> [String] { valuesByOptionName[option.name] ?? [] }

    /// Returns every value of the repeatable `option`, with each value split at commas.
    package func commaSeparatedValues(for option: Option) -> [String] {
        values(for: option).flatMap { $0.split(separator: ",").map(String.init) }
    }

    /// Returns nil if `option` has no value. Throws if the value is not a case of `Value`.
    package func parseEnum<Value: ParsableEnum>(for option: Option) throws(UsageError) -> Value? {
        guard let rawValue = value(for: option) else { return nil }
        return try Value(parsing: rawValue, as: "value for \(flagOrVariableName(of: option))")
    }

    /// Returns nil if `option` has no value. Throws if the value is not an integer in `range`. Commas are ignored.
    package func parseInteger(for option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
        guard let rawValue = value(for: option) else { return nil }
        guard let integer = Int(rawValue.trimmed.filter { $0 != "," }), range.contains(integer) else {
            let rangeDescription =
                range.upperBound == .max
                ? "of at least \(range.lowerBound)" : "from \(range.lowerBound) to \(range.upperBound)"
            throw UsageError(
                "Invalid value '\(rawValue)' for \(flagOrVariableName(of: option)).",
                fix: "Use an integer \(rangeDescription).")
        }
        return integer
    }

    /// Returns which of the mutually exclusive `options` is specified, if any. Throws if several are specified.
    package func findExclusiveOption(among options: [Option]) throws(UsageError) -> Option? {
        let specifiedOptions = options.filter { isSpecified($0) }
        guard specifiedOptions.count < 2 else {
            let flags = specifiedOptions.map(\.flag).joinedAsList("and")
            throw UsageError("Options \(flags) cannot be used together.", fix: "Specify only one of them.")
        }
        return specifiedOptions.first
    }

    /// Returns the name of the flag or environment variable that supplies the value of `option`, for error messages.
    package func flagOrVariableName(of option: Option) -> String {
        isSpecified(option) ? option.flag : option.environmentVariable ?? option.flag
    }

    private mutating func addValue(_ value: String, for option: Option) throws(UsageError) {
        guard option.isRepeatable || !isSpecified(option) else {
            throw UsageError("Option \(option.flag) was specified more than once.", fix: "Specify it only once.")
        }
        valuesByOptionName[option.name, default: []].append(value)
    }

    /// Splits `--name=value`, or a short option that is directly followed by a number, such as `-L5`.
    private static func splitFlag(_ word: String, for command: Command) -> (flag: String, inlineValue: String?) {
        let suffix = word.dropFirst(2)
        if !suffix.isEmpty, suffix.allSatisfy(\.isNumber), command.findOption(flag: word.prefix(2)) != nil {
            return (String(word.prefix(2)), String(suffix))
        }
        let flag = String(word.prefix { $0 != "=" })
        return (flag, flag.count < word.count ? String(word.dropFirst(flag.count + 1)) : nil)
    }

    /// Throws if `word`, which matches no option, looks like a flag. `flag` is the part of `word` before any `=`.
    private static func validateOperand(_ word: String, flag: String, for command: Command) throws(UsageError) {
        guard word.hasPrefix("-") else { return }
        // In a query, a single dash negates a term.
        let isNegatedTerm = !word.hasPrefix("--") && command.operands.completions.contains(.queryTerms)
        guard word == "-" || isNegatedTerm else { throw makeUnknownOptionError(flag: flag, for: command) }
        if flag.count == 2, let letter = flag.last, letter.isASCII, letter.isLetter {
            let error = makeUnknownOptionError(flag: flag, for: command)
            throw UsageError(error.cause, fix: "To exclude a search term, put '-- \(flag)' at the end. \(error.fix)")
        }
        guard command.findOption(flag: "-" + flag) == nil else {
            throw UsageError(
                "Ambiguous argument '\(flag)': it could be an option or a negated search term.",
                fix: "Use '-\(flag)' for the option, or '-- \(flag)' at the end for the search term.")
        }
    }

    /// Returns `inlineValue` (from `--name=value`), or else removes and returns the next of `remainingWords`.
    /// Returns `enabledValue` for a Boolean option.
    private static func consumeValue(
        of option: Option, inlineValue: String?, from remainingWords: inout ArraySlice<String>
    ) throws(UsageError) -> String {
        guard option.valueName != nil else {
            if inlineValue == nil { return enabledValue }
            throw UsageError("Option \(option.flag) takes no value.", fix: "Remove the value.")
        }
        if let inlineValue {
            if !inlineValue.isEmpty { return inlineValue }
        } else if let nextWord = remainingWords.popFirst(), !nextWord.isEmpty, !nextWord.hasPrefix("--") {
            return nextWord
        }
        throw UsageError("Option \(option.flag) requires a value.", fix: "Use \(option.synopsis). \(option.helpText).")
    }

    private static func makeUnknownOptionError(flag: String, for command: Command) -> UsageError {
        let name = String(flag.drop { $0 == "-" })
        let suggestion =
            command.options.first { $0.shortName?.lowercased() == name.lowercased() }?.name
            ?? SpellChecker.findSuggestion(for: name, among: command.options.map(\.name))
        return UsageError(
            "Unknown option '\(flag)' for '\(command.name)'.",
            fix: suggestion.map { "Did you mean '--\($0)'?" } ?? "See: ghcache \(command.name) --help")
    }
}
