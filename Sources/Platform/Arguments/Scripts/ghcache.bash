# bash completion for ghcache
_ghcache() {
    local line=${COMP_LINE:0:COMP_POINT} word word_prefix candidate
    word=${line##* }
    # bash replaces only what follows the last word break, such as the colon in org:acme.
    word_prefix=${word%"$2"}
    COMPREPLY=()
    while IFS= read -r candidate; do
        if [[ $candidate == :paths ]]; then
            compopt -o default
        else
            [[ $candidate == *: ]] && compopt -o nospace
            printf -v candidate %q "${candidate:${#word_prefix}}"
            [[ $candidate == "''" ]] || COMPREPLY+=("$candidate")
        fi
    done < <("$1" __complete "$line" 2>/dev/null)
}
complete -F _ghcache ghcache
