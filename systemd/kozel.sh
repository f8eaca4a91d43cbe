#!/bin/bash
# Installed as /usr/local/bin/kozel. Runs a command on the installed table, so that nobody needs to know
# where its files are, who owns them, or when the service must let go of the ports.
set -euo pipefail

self=$(readlink -f "$0")
root=${self%/usr/local/bin/kozel}
program=$root/opt/kozel/current/bin/kozel
files=$root/var/lib/kozel

case "${1:-}" in
    setup | restore | flash) needs_the_ports=yes ;;
    enrol | doctor | report | pin | backup | export) needs_the_ports=no ;;
    run)
        if [ $# -gt 1 ] || [ -n "${KOZEL_CONFIG:-}" ] || [ -e table.toml ]; then
            exec "$program" "$@"
        fi
        echo "The installed table runs as a service. To start it: sudo systemctl start kozel" >&2
        exit 1
        ;;
    *) exec "$program" "$@" ;;
esac
for word in "$@"; do
    case "$word" in -h | --help) exec "$program" "$@" ;; esac
done
if [ ! -d "$files" ]; then
    echo "$files is missing. Run ./scripts/install again." >&2
    exit 1
fi
[ -w "$files" ] || [ "$(id -u)" = 0 ] || exec sudo "$self" "$@"

finish() {
    chown -R -P --reference="$files" "$files" || true
    if [ "$needs_the_ports" = yes ]; then
        systemctl start kozel.service || echo 'The table did not start. Run "kozel doctor" to see why.' >&2
    fi
}
trap finish EXIT
if [ "$needs_the_ports" = yes ]; then
    systemctl stop kozel.service
fi

# As the person who asked, so that a backup or the card to print is theirs, but with access to the table's files.
as_the_person=()
if [ "${SUDO_UID:-0}" != 0 ]; then
    rights=+dac_override,+fowner
    # Without the secure bit, access(2) ignores these rights and calls the config unreadable.
    as_the_person=(setpriv --reuid "$SUDO_UID" --regid "$SUDO_GID" --init-groups
        --securebits +no_setuid_fixup --inh-caps "$rights" --ambient-caps "$rights")
fi
KOZEL_CONFIG=$files/table.toml LG_WD=$files "${as_the_person[@]}" "$program" "$@"
