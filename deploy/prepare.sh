# Sourced by the scripts beside it. It makes the virtual environment from the pinned dependencies,
# installs PostgreSQL's programs if they are missing, and leaves the environment's path in $venv.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
    echo "$*" >&2
    exit 2
}

# Runs a line of shell as root. Without the right to, it prints the line and stops.
as_root() {
    if [ "$(id -u)" = 0 ]; then
        sh -c "$2" >&2
    elif sudo -n true 2>/dev/null; then
        sudo -n sh -c "$2" >&2
    else
        fail "$1 is missing. Install it with this command, and then try again:"$'\n'"  sudo sh -c '$2'"
    fi
}

apt_line() {
    echo "apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy $*"
}

install_postgres() {
    if command -v apt-get >/dev/null; then
        as_root PostgreSQL "$(apt_line postgresql)"
    elif command -v dnf >/dev/null; then
        as_root PostgreSQL "dnf install -y postgresql-server"
    elif command -v pacman >/dev/null; then
        as_root PostgreSQL "pacman -S --noconfirm postgresql"
    elif command -v apk >/dev/null; then
        as_root PostgreSQL "apk add postgresql"
    elif command -v brew >/dev/null; then
        brew install postgresql@17 >&2
    fi
}

# The browser tests drive the system's Chromium. Its headless shell opens a page in half the time.
install_chromium() {
    local fonts="fonts-dejavu-core fonts-liberation"
    if command -v "${CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome >/dev/null; then
        return
    elif command -v apt-get >/dev/null; then
        as_root Chromium "$(apt_line --no-install-recommends chromium-headless-shell "$fonts") ||
            ($(apt_line --no-install-recommends chromium "$fonts"))"
    elif command -v dnf >/dev/null; then
        as_root Chromium "dnf install -y chromium"
    else
        fail "Chromium is missing. Install it, or set CHROMIUM to its path."
    fi
}

# One test deals a hand in the system's Firefox too.
install_firefox() {
    if command -v "${FIREFOX:-firefox-esr}" firefox >/dev/null; then
        return
    elif command -v apt-get >/dev/null; then
        as_root Firefox "$(apt_line --no-install-recommends firefox-esr)"
    elif command -v dnf >/dev/null; then
        as_root Firefox "dnf install -y firefox"
    else
        fail "Firefox is missing. Install it, or set FIREFOX to its path."
    fi
}

# Only the lint needs Node.js, to run Biome.
install_node() {
    if command -v npx >/dev/null; then
        return
    elif command -v apt-get >/dev/null; then
        as_root Node.js "$(apt_line --no-install-recommends nodejs npm)"
    elif command -v dnf >/dev/null; then
        as_root Node.js "dnf install -y nodejs npm"
    elif command -v pacman >/dev/null; then
        as_root Node.js "pacman -S --noconfirm nodejs npm"
    elif command -v apk >/dev/null; then
        as_root Node.js "apk add nodejs npm"
    elif command -v brew >/dev/null; then
        brew install node >&2
    else
        fail "Node.js is missing. Install it, with npm."
    fi
}

find_python() {
    for name in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "Python 3.11 or later is missing. Install it, or set PYTHON to its path."
}

make_venv() {
    local python pins
    pins="$root $(cat "$root/deploy/requirements.txt" "$root/pyproject.toml" | cksum)"
    if [ "$(cat "$venv/pins" 2>/dev/null)" = "$pins" ] && "$venv/bin/python" -c '' 2>/dev/null; then
        return
    fi
    python=$(find_python)
    if ! "$python" -c 'import ensurepip' 2>/dev/null && command -v apt-get >/dev/null; then
        as_root "Python's venv module" "$(apt_line python3-venv)"
    fi
    echo "Installing the pinned dependencies into $venv" >&2
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv"
    "$venv/bin/python" -m pip install -qq --no-deps -r "$root/deploy/requirements.txt" -e "$root" >&2
    echo "$pins" >"$venv/pins"
}

venv=$root/.venv
if [ ! -w "$root" ] || { [ -e "$venv" ] && [ ! -O "$venv" ]; }; then
    # The checkout is somebody else's.
    venv=${XDG_CACHE_HOME:-$HOME/.cache}/casino/venv-$(echo "$root" | cksum | cut -d' ' -f1)
fi
make_venv

if [ -z "${DATABASE_URL:-}" ] && ! "$venv/bin/python" -m casino.embedded.programs >/dev/null 2>&1; then
    install_postgres
    "$venv/bin/python" -m casino.embedded.programs >/dev/null
fi
