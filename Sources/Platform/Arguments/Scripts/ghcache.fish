# fish completion for ghcache
function __ghcache_complete
    set -l line (commandline --current-process --cut-at-cursor)
    set -l candidates (ghcache __complete "$line" 2>/dev/null)
    if test "$candidates" = :paths
        __fish_complete_path (commandline --current-token)
    else
        string join \n -- $candidates
    end
end
complete --command ghcache --no-files --arguments '(__ghcache_complete)'
