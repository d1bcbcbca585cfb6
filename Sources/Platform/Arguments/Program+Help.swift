import Text

extension Program {
    private static let maxLineWidth = 80

    /// The top-level help, which lists the commands.
    package var helpText: String {
        let sections = [
            summary, "Usage: \(name) COMMAND [OPTIONS]",
            "Commands:\n" + Self.formatTable(commands.map { ($0.name, $0.summary) }),
        ]
        let footer = ["Run '\(name) COMMAND --help' for options and examples."]
        return (sections + notes.map { "\($0):\n\($1)" } + footer).joined(separator: "\n\n") + "\n"
    }

    package func makeHelpText(for command: Command) -> String {
        let paragraphs = command.details.map {
            $0.hasPrefix(" ") ? $0 : $0.wrapped(to: Self.maxLineWidth).joined(separator: "\n")
        }
        let sections =
            [command.summary + ".", "Usage: \(name) \(command.usage)"] + paragraphs + [
                "Options:\n" + Self.formatTable(command.options.map { ($0.synopsis, $0.helpText) }),
                "Examples:\n" + formatExamples(of: command),
            ]
        return sections.joined(separator: "\n\n") + "\n"
    }

    /// The man page in roff format.
    package var manPage: String {
        func escapeRoff(_ text: String) -> String {
            "\\&" + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("'", with: "\\(aq")
        }
        func makePreformattedBlock(_ text: String) -> [String] {
            [".PP", ".nf"] + text.split(separator: "\n").map { escapeRoff(String($0)) } + [".fi"]
        }

        var lines = [".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\"", ".SH NAME", "\(name) \\- \(summary)"]
        lines += [".SH SYNOPSIS", ".B \(name)", "COMMAND [OPTIONS]", ".SH COMMANDS"]
        for command in commands {
            lines += [".SS \"\(name) \(command.usage)\"", escapeRoff(command.summary + ".")]
            lines += command.details.flatMap {
                $0.hasPrefix(" ") ? makePreformattedBlock($0) : [".PP", escapeRoff($0)]
            }
            lines += command.options.filter { $0 != .help }.flatMap {
                [".TP", ".B \"\(escapeRoff($0.synopsis))\"", escapeRoff($0.helpText)]
            }
            lines += makePreformattedBlock(formatExamples(of: command))
        }
        lines += notes.flatMap { [".SH \($0.uppercased())"] + makePreformattedBlock($1) }
        return lines.joined(separator: "\n") + "\n"
    }

    private func formatExamples(of command: Command) -> String {
        command.examples.map { "  \(name) \($0)" }.joined(separator: "\n")
    }

    /// Formats `rows` as two aligned columns, wrapping the descriptions to `maxLineWidth`.
    private static func formatTable(_ rows: [(term: String, description: String)]) -> String {
        let termColumnWidth = (rows.map(\.term.displayWidth).max() ?? 0) + 4
        return rows.flatMap { term, description in
            description.wrapped(to: maxLineWidth - termColumnWidth).enumerated().map { lineIndex, line in
                (lineIndex == 0 ? "  " + term : "").padded(to: termColumnWidth) + line
            }
        }.joined(separator: "\n")
    }
}
