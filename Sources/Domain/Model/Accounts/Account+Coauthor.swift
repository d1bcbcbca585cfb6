import FoundationEssentials
import Text

extension Account {
    /// The `Co-authored-by` trailer that credits the account in a commit message.
    package var coauthorTrailer: String { "Co-authored-by: " + coauthorNameAndEmail }

    /// `NAME <EMAIL>`, where `EMAIL` is the account's GitHub noreply address.
    package var coauthorNameAndEmail: String {
        let profileHost = profileURL.flatMap { URL(string: $0)?.host() }?.lowercased() ?? "github.com"
        // An enterprise on ghe.com uses the noreply domain of github.com. A self-hosted server uses its own host name.
        let emailHost = profileHost.hasSuffix(".ghe.com") ? "github.com" : profileHost
        // Git would parse angle brackets in the name as the delimiters of the email address.
        let name = displayName.filter { $0 != "<" && $0 != ">" }
        return "\(name) <\(id)+\(login.sanitizedForTerminal)@users.noreply.\(emailHost)>"
    }
}
