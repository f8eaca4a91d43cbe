#!/bin/bash
# Leaves the table's hotspot for a known Wi-Fi network that has come back. NetworkManager falls back to the hotspot
# whenever the router is away, even for a reboot, and never leaves an active profile by itself.
set -euo pipefail
# In the C locale nmcli would not print a Russian network name.
export LC_ALL=C.UTF-8

hotspot=kozel-hotspot
# Holds a file for each network that could not be joined since the Pi started.
refused=${RUNTIME_DIRECTORY:?}

setting() {
    nmcli --escape no --get-values "$1" connection show "$2"
}

device=$(setting GENERAL.DEVICES "$hotspot")
[ -n "$device" ] || exit 0
phones=$(iw dev "$device" station dump)
# NetworkManager does not scan while it is an access point, but the chip can. iw writes other than ASCII as \xd0\x94.
if scan=$(iw dev "$device" scan ap-force); then
    in_range=$(printf '%b' "$(sed -n 's/^\tSSID: //p' <<<"$scan")")
else
    scan=failed
fi

worth_trying() {
    if [ "$scan" = failed ] || [ "$(setting 802-11-wireless.hidden "$1")" = yes ]; then
        # Only trying can tell, and that takes the hotspot away for a while.
        [ -z "$phones" ]
    else
        grep -qxF -- "$(setting 802-11-wireless.ssid "$1")" <<<"$in_range" &&
            { [ -z "$phones" ] || [ ! -e "$refused/$1" ]; }
    fi
}

tried=no
for profile in $(nmcli --get-values UUID,TYPE,AUTOCONNECT connection show | sed -n 's/:802-11-wireless:yes$//p'); do
    if [ "$(setting 802-11-wireless.mode "$profile")" != ap ] && worth_trying "$profile"; then
        tried=yes
        if nmcli --wait 30 connection up "$profile"; then
            rm -f "$refused/$profile"
            exit
        fi
        touch "$refused/$profile"
    fi
done
[ "$tried" = no ] || nmcli connection up "$hotspot"
