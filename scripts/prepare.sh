# Shared by ./scripts/demo and ./scripts/test, which source it from the project's root.
# shellcheck shell=sh

python=${PYTHON:-python3}

say() { printf '%s\n' "$*" >&2; }

# Installs those of the named Debian packages that are missing, saying so first.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian or Raspberry Pi OS, so install these yourself: $*"
        return 0
    fi
    missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    say "Installing system packages with apt:$missing"
    as_root=""
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || { say "There is no sudo here. As root, run: apt-get install$missing"; exit 1; }
        as_root=sudo
    fi
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# Installs the project into .venv, unless that was done for the same requirement and versions.
need_project() {
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        { say "Kozel Table needs Python 3.11 or later as $python. Set PYTHON to name another."; exit 1; }
    if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        "$python" -m venv --clear .venv
    fi
    stamp=".venv/ready-$({ pwd; echo "$1"; cat pyproject.toml scripts/constraints.txt; } | cksum | cut -d ' ' -f 1)"
    if [ ! -e "$stamp" ]; then
        say "Installing Python packages into .venv"
        .venv/bin/python -m pip install --quiet --disable-pip-version-check -c scripts/constraints.txt -e "$1"
        touch "$stamp"
    fi
}
