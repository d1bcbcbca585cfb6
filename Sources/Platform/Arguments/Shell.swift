import Text

/// A shell for which a completion script is available.
package enum Shell: String, ParsableEnum {
    case bash, zsh, fish

    /// The script passes the command line to `ghcache __complete`, so it stays valid when commands change.
    package var completionScript: [UInt8] {
        switch self {
        case .bash: PackageResources.ghcache_bash
        case .zsh: PackageResources.ghcache_zsh
        case .fish: PackageResources.ghcache_fish
        }
    }
}
