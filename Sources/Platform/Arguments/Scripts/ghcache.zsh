#compdef ghcache
_ghcache() {
    local -a candidates
    candidates=(${(f)"$($words[1] __complete "${(j: :)words[1,CURRENT]}" 2>/dev/null)"})
    if [[ $candidates[1] == :paths ]]; then
        compset -P '--*='
        _files
    else
        compadd -M 'm:{a-zA-Z}={A-Za-z}' -S '' -- ${(M)candidates:#*:}
        compadd -M 'm:{a-zA-Z}={A-Za-z}' -- ${candidates:#*:}
    fi
}
if [[ $funcstack[1] == _ghcache ]]; then _ghcache "$@"; else compdef _ghcache ghcache; fi
