#!/bin/sh
# Installs whichever system parts are missing, or prints the one command that would.
# usage: system.sh [chromium] [make] [npm] [pango] [poppler] [ghostscript] [venv]
set -eu
cd "$(dirname "$0")/.."

MAC_CHROME="/Applications/Google Chrome.app"

has() {
    command -v "$1" >/dev/null
}

has_library() {
    .venv/bin/python -c '
import ctypes, ctypes.util, sys
ctypes.CDLL(ctypes.util.find_library(sys.argv[1]) or f"lib{sys.argv[1]}.so.0")' "$1" 2>/dev/null
}

is_present() {
    case $1 in
    chromium)
        has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome ||
            [ -d "$MAC_CHROME" ]
        ;;
    make) has make ;;
    npm) has npm ;;
    pango) has_library pangoft2-1.0 ;;
    poppler) has pdftotext ;;
    ghostscript) has gs ;;
    venv) "$PYTHON" -c 'import ensurepip, venv' 2>/dev/null ;;
    *) echo "error: no system part is called $1" >&2 && exit 2 ;;
    esac
}

packages_for() {
    case $manager/$1 in
    apt-get/chromium) # Debian has a lighter build, with no window around the page
        if grep -qsx ID=debian /etc/os-release; then echo chromium-headless-shell; else echo "$1"; fi
        ;;
    apt-get/pango) echo libpango-1.0-0 libpangoft2-1.0-0 ;;
    apt-get/venv) "$PYTHON" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])' ;;
    apt-get/poppler | dnf/poppler) echo poppler-utils ;;
    dnf/venv) echo python3-pip ;;
    brew/chromium) echo google-chrome ;;
    brew/npm) echo node ;;
    brew/venv) echo python ;;
    *) echo "$1" ;;
    esac
}

give_up() {
    printf 'error: %s\n  hint: %s\n' "$1" "$2" >&2
    exit 1
}

missing=
for part; do
    is_present "$part" || missing="$missing $part"
done
[ -n "$missing" ] || exit 0

manager=
for name in apt-get dnf brew; do
    if has $name; then
        manager=$name
        break
    fi
done
[ -n "$manager" ] || give_up "this system lacks:$missing" \
    "Install with your package manager (on macOS, Homebrew), then run make again."

packages=
for part in $missing; do
    packages="$packages $(packages_for "$part")"
done

sudo=
[ "$manager" = brew ] || [ "$(id -u)" = 0 ] || sudo="sudo "
case $manager in
apt-get) install="${sudo}apt-get update -qq && ${sudo}apt-get install -y -qq$packages" ;;
dnf) install="${sudo}dnf install -y$packages" ;;
brew) install="brew install$packages" ;;
esac

if [ -n "$sudo" ] && ! sudo -n true 2>/dev/null; then
    give_up "this system lacks:$missing" "Run this, then make again: $install"
fi
echo "$install" >&2
DEBIAN_FRONTEND=noninteractive sh -c "$install" </dev/null ||
    give_up "could not install:$missing" "Mend the fault above, then run: $install"
for part in $missing; do
    is_present "$part" || give_up "$part is installed but cannot be found" \
        "Check PATH and the library path, then run make again."
done
