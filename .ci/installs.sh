#!/bin/sh
# Installs Hexpress afresh in the ways that its users will, and tries it in each.
# usage: installs.sh [wheels] [workflow] [environment] [newest] [lowest]
set -eu
cd "$(dirname "$0")/.."

NEWEST=3.15
OLDEST=$(sed -n 's/^requires-python = ">=\(.*\)"/\1/p' pyproject.toml)
OF_ENVIRONMENT=$(sed -n 's/^ *- python=\([0-9.]*\).*/\1/p' environment.yml)

# The checkout, or another environment's packages, must not stand in for what was installed.
unset PYTHONPATH
export MACOSX_DEPLOYMENT_TARGET=14.0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Its --quiet would hide its errors too.
conda() {
    sh .ci/conda.sh "$@" --yes --prefix "$prefix" >"$work/log" 2>&1 || { cat "$work/log" && exit 1; }
}

create() {
    prefix=$work/$1
    shift
    conda create --override-channels -c conda-forge "$@"
}

uv() {
    "$work/tools/bin/uv" "$@"
}

install_wheels() {
    uv pip install --quiet --python "$prefix" --only-binary :all: --resolution "$1" \
        --requirement pyproject.toml
    uv pip install --quiet --python "$prefix" --no-deps --reinstall .
}

wheels() {
    for platform in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin; do
        for python in "$OLDEST" "$OF_ENVIRONMENT"; do
            echo "Finding a wheel of every package, for Python $python on $platform"
            uv pip compile --quiet pyproject.toml \
                --only-binary :all: --python-platform $platform --python-version "$python" >/dev/null
        done
    done
}

workflow() {
    echo "Checking the GitHub workflow with actionlint"
    "$work/tools/bin/actionlint" .github/workflows/*.yml
}

environment() {
    echo "Installing from environment.yml"
    prefix=$work/environment
    conda env create --file environment.yml
    "$prefix/bin/python" .ci/trial.py
}

newest() {
    echo "Installing on Python $NEWEST"
    create newest "python=$NEWEST" pango
    install_wheels highest
    "$prefix/bin/python" .ci/trial.py
}

lowest() {
    echo "Installing the lowest stated versions, on Python $OLDEST"
    create lowest "python=$OLDEST" pango
    install_wheels lowest-direct
    uv pip install --quiet --python "$prefix" pytest hypothesis
    "$prefix/bin/python" .ci/trial.py
    # This pikepdf is the one that Intel Macs get. It has fewer methods, and other limits.
    "$prefix/bin/python" -m pytest -p no:cacheprovider tests/preflight/test_damage.py \
        tests/press/test_resampling.py \
        tests/press/test_ad_placing.py::test_an_ad_that_is_resized_by_over_two_percent_is_reported
}

echo "Fetching uv and actionlint from conda-forge"
create tools 'uv>=0.12' 'actionlint=1.7'
[ $# != 0 ] || set -- wheels workflow environment newest lowest
for step; do
    case $step in
    wheels | workflow | environment | newest | lowest) $step ;;
    *) echo "error: no step is called $step" >&2 && exit 2 ;;
    esac
done
