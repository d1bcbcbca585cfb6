extension Program {
    /// Determines how to complete the last element of `words`.
    ///
    /// - Returns: The kind of candidates, the prefix to prepend to each candidate (such as `--sort=`), and the partial
    ///   value that the candidates must start with.
    package func parseCompletionRequest(
        _ words: [String]
    ) -> (kind: CompletionKind, prefix: String, partialValue: String) {
        let currentWord = words.last ?? ""
        guard words.count > 1, let command = commands.first(where: { $0.name == words[0] }) else {
            let expectsCommandName = words.count < 2 || words[0] == "help"
            return (expectsCommandName ? .choices(commands.map(\.name)) : .disabled, "", currentWord)
        }
        var operandIndex = 0
        var optionAwaitingValue: Option?
        for word in words.dropFirst().dropLast() {
            if optionAwaitingValue != nil {
                optionAwaitingValue = nil
            } else if let option = command.findOption(flag: word) {
                if option.valueName != nil { optionAwaitingValue = option }
            } else if !word.hasPrefix("--") {
                operandIndex += 1
            }
        }
        if let optionAwaitingValue { return (optionAwaitingValue.completion, "", currentWord) }
        if currentWord.contains(","), let list = command.findOption(flag: words[words.count - 2])?.trailingList,
            let listOption = command.findOption(flag: "--" + list.optionName)
        {
            return (listOption.completion, "", currentWord)
        }
        if let equalsIndex = currentWord.firstIndex(of: "="),
            let option = command.findOption(flag: currentWord[..<equalsIndex])
        {
            let partialValue = String(currentWord[equalsIndex...].dropFirst())
            return (option.completion, String(currentWord[...equalsIndex]), partialValue)
        }
        let hasAllOperands = operandIndex >= command.operands.countRange.upperBound
        if currentWord.hasPrefix("--") || currentWord == "-" || hasAllOperands {
            return (.choices(command.options.map(\.flag)), "", currentWord)
        }
        return (command.operands.completions.prefix(operandIndex + 1).last ?? .disabled, "", currentWord)
    }
}
