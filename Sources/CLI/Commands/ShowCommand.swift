import Arguments
import Export
import Model
import Posix
import Queries
import Query
import Screens

extension Command {
    static let show: Command = Command(
        "show", "Show an account's details", operands: Operands("LOGIN", countRange: 1...1, .logins),
        details: ["LOGIN is case-insensitive, may start with @, and may be a former login of the account."],
        options: [DataOptions.json] + Console.options + [CacheLocation.option],
        examples: ["show octocat", "show @octocat --json"]
    ) { arguments in
        let console = try Console(arguments)
        let (detail, completeness) = try CacheLocation(arguments).makeReader().withReadTransaction { queries in
            let account = try queries.resolveAccount(login: arguments.operands[0])
            return (try queries.loadAccountDetail(of: account), try queries.assessCompleteness(of: account))
        }
        completeness.beginReport()
        if arguments.isEnabled(DataOptions.json) {
            var writer = RecordWriter(.jsonLines(Account.jsonFields), to: .standardOutput)
            try writer.write(detail.viewModel.account)
            try writer.finish()
        } else {
            try console.printPage {
                DetailScreen(detail, avatarView: $0, now: .now).makePage(
                    width: console.width, maxHeight: console.maxPageHeight)
            }
        }
        return completeness.finishReport()
    }
}
