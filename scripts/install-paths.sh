# shellcheck shell=bash disable=SC2034
# Computes the installation paths from PREFIX and DESTDIR. scripts/install and scripts/uninstall source this file.

destdir=${DESTDIR:-}
prefix=${PREFIX:-/usr/local}
prefix=${prefix/#\~/$HOME}
if [[ $prefix != /* ]]; then
    echo "Invalid PREFIX '$prefix': expected an absolute path, such as /usr/local." >&2
    exit 2
fi
prefix=${prefix%/}

# systemd searches for system units only under /usr and /usr/local. With any other prefix, all files are installed
# inside the prefix.
case $prefix in
/usr | /usr/local) is_system_prefix=true etc_directory=/etc user_unit_directory=lib/systemd/user ;;
*) is_system_prefix=false etc_directory=$prefix/etc user_unit_directory=share/systemd/user ;;
esac
case $prefix in
/usr) zsh_directory=vendor-completions ;;
*) zsh_directory=site-functions ;;
esac

binary_path=$prefix/bin/ghcache
man_page_path=$prefix/share/man/man1/ghcache.1
bash_completion_path=$prefix/share/bash-completion/completions/ghcache
zsh_completion_path=$prefix/share/zsh/$zsh_directory/_ghcache
fish_completion_path=$prefix/share/fish/vendor_completions.d/ghcache.fish
system_unit_path=$prefix/lib/systemd/system/ghcache.service
user_unit_path=$prefix/$user_unit_directory/ghcache.service
sysusers_path=$prefix/lib/sysusers.d/ghcache.conf
settings_path=$etc_directory/default/ghcache

# Succeeds if the target is the running system, not a staging directory or a per-user prefix.
is_system_install() { $is_system_prefix && [[ -z $destdir ]]; }
is_systemd_running() { [[ -d /run/systemd/system ]]; }

if is_system_install && ((EUID != 0)); then
    echo "Cannot modify $prefix without root privileges. Use sudo, or PREFIX=~/.local for a per-user installation." >&2
    exit 1
fi
