#!/bin/sh
# Installs, upgrades or removes Reviewer for one user. Workspaces and settings are never touched.
set -eu

usage="usage: install.sh [--prefix DIR] [--uninstall]    (DIR is ~/.local by default)"

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 2
}

here=$(dirname -- "$(readlink -f -- "$0")")
case $here in
    */lib/reviewer/release.*) prefix=${here%/lib/reviewer/release.*} ;;
    *) prefix=$HOME/.local ;;
esac
action=install_or_upgrade
while [ $# -gt 0 ]; do
    case $1 in
        --prefix) [ -n "${2:-}" ] || fail "$usage"; prefix=$2; shift ;;
        --prefix=?*) prefix=${1#--prefix=} ;;
        --uninstall) action=uninstall ;;
        -h | --help) echo "$usage"; exit 0 ;;
        *) fail "$usage" ;;
    esac
    shift
done

prefix=$(readlink -m -- "$prefix")
releases=$prefix/lib/reviewer
program=$releases/current/reviewer
launcher=$prefix/bin/reviewer
entry=${XDG_DATA_HOME:-$HOME/.local/share}/applications/reviewer.desktop

is_running() {
    readlink /proc/[0-9]*/exe 2>/dev/null | grep -qxF -- "$(readlink -f -- "$1/reviewer")"
}

launcher_is_ours() {
    [ "$(readlink -- "$launcher")" = "$program" ]
}

as_entry_value() {
    printf '%s\n' "$1" | sed 's/\\/\\\\/g'
}

icon_line="Icon=$(as_entry_value "$releases/current/reviewer.svg")"

write_entry() {
    quoted=$(printf '%s\n' "$program" | sed 's/["`$\\]/\\&/g; s/%/%%/g')
    mkdir -p -- "${entry%/*}"
    cat >"$entry" <<END
[Desktop Entry]
Type=Application
Name=Reviewer
Comment=Check what language models decided
Comment[zh_CN]=复核语言模型的判定
Exec=env REVIEWER_FROM_DESKTOP=1 "$(as_entry_value "$quoted")"
$icon_line
Terminal=false
Categories=Office;
StartupWMClass=Reviewer
END
}

install_or_upgrade() {
    [ -d "$here/_internal" ] || fail "Run the install.sh that is inside the unpacked bundle."
    case $prefix in
        *[:\;]*) fail "Libraries cannot be loaded from a path with : or ; in it. Give another --prefix." ;;
    esac
    case $prefix/ in
        "$here"/*) fail "The prefix is inside the bundle itself. Give another --prefix." ;;
    esac
    if { [ -e "$launcher" ] || [ -L "$launcher" ]; } && ! launcher_is_ours; then
        fail "$launcher was installed in another way. Remove it, or give another --prefix."
    fi
    mkdir -p -- "$releases" "$prefix/bin" || fail "Nothing can be written in $prefix."

    # The old release stays in force until the new one is whole and has been seen to start.
    new=$(mktemp -d -- "$releases/release.XXXXXX")
    trap 'rm -rf -- "$new"' EXIT
    trap 'exit 2' HUP INT TERM
    chmod 755 -- "$new"
    for part in reviewer _internal licences reviewer.svg install.sh; do
        cp -RP -- "$here/$part" "$new/" || fail "The copy failed, so nothing was changed."
    done
    version=$("$new/reviewer" --version) || fail "This bundle does not start here, so nothing was changed."
    ln -sfn -- "${new##*/}" "$releases/next"
    trap - EXIT
    mv -fT -- "$releases/next" "$releases/current"
    ln -sfn -- "$program" "$launcher"
    write_entry

    # An open window still reads its own release, which the next upgrade clears away.
    for old in "$releases"/release.??????; do
        [ "$old" = "$new" ] || is_running "$old" || rm -rf -- "$old"
    done

    printf 'Reviewer %s is in the applications menu, and at %s\n' "$version" "$launcher"
    case :$PATH: in
        *:"$prefix/bin":*) ;;
        *) printf 'To start it by name, add %s to your PATH.\n' "$prefix/bin" ;;
    esac
    printf 'To remove it: "%s" --uninstall\n' "$releases/current/install.sh"
}

uninstall() {
    [ -L "$releases/current" ] || fail "Reviewer is not installed in $prefix."
    for release in "$releases"/release.??????; do
        if is_running "$release"; then fail "Reviewer is running. Close it first."; fi
    done
    if launcher_is_ours; then rm -- "$launcher"; fi
    if grep -qsxF -- "$icon_line" "$entry"; then rm -- "$entry"; fi
    rm -rf -- "$releases"/release.?????? "$releases/current"
    rmdir --ignore-fail-on-non-empty -- "$releases"
    echo "Reviewer is removed. Workspaces and settings are where they were."
}

"$action"
