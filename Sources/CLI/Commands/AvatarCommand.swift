import Arguments
import Model
import Posix
import Queries
import Text

private let outputOption = Option(
    "output", shortName: "o", valueName: "FILE", "Write to FILE instead of standard output", completion: .paths)

extension Command {
    static let avatar: Command = Command(
        "avatar", "Write an account's original avatar image", operands: Operands("LOGIN", countRange: 1...1, .logins),
        options: [outputOption, CacheLocation.option],
        examples: ["avatar octocat -o octocat.png", "avatar octocat | file -"]
    ) { arguments in
        let login = arguments.operands[0]
        let cache = CacheLocation(arguments).makeReader()
        guard
            let image = try cache.withReadTransaction({
                try $0.findAvatar(accountID: $0.resolveAccount(login: login).id)
            })
        else {
            throw Diagnostic("No avatar is cached for \(login).", "Run 'ghcache sync' without --no-avatars.")
        }
        if let path = arguments.value(for: outputOption), path != "-" {
            try cache.writeOutput(to: path) { try $0.write(image) }
        } else if File.standardOutput.isTerminal {
            throw UsageError(
                "Cannot write binary image data to a terminal.",
                fix: "Add -o FILE, or view the avatar with: ghcache show \(login)")
        } else {
            try File.standardOutput.write(image)
        }
        return ExitStatus.success
    }
}
