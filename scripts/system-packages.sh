#!/bin/sh
# Install what pip cannot, if it is missing: `python` (its venv module), `tesseract`,
# or `chromium`, in which the review page is tested.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
fail() { echo "$1" >&2; exit 5; }

apt_install() {
    as_root=""
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    echo "Installing $*" >&2
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

reads() { tesseract --list-langs 2>/dev/null | grep -qx "$1"; }

case "$1" in
python)
    python=${PYTHON:-python3}
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "referee needs Python 3.11 or later. Name one: make PYTHON=python3.12"
    "$python" -c 'import ensurepip' 2>/dev/null && exit 0
    has apt-get || fail "Install Python's venv module, then run make again."
    apt_install python3-venv
    ;;
tesseract)
    has tesseract && reads fra && reads eng && reads osd && exit 0
    if has apt-get; then
        apt_install tesseract-ocr tesseract-ocr-fra tesseract-ocr-eng tesseract-ocr-osd
    elif has brew; then
        brew install tesseract tesseract-lang
    else
        fail "Install Tesseract with its French (fra), English (eng) and orientation (osd) data,
then run make again: https://tesseract-ocr.github.io/tessdoc/Installation.html"
    fi
    ;;
chromium)
    has chromium || has chromium-browser || has google-chrome && exit 0
    if has apt-get; then
        apt_install chromium
    else
        echo "No Chromium is on the PATH, so the review page will not be tested in a browser." >&2
    fi
    ;;
esac
