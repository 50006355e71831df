#!/bin/sh
# Fetches the CommonMark specification, whose examples the tests run, into .venv/share.
set -eu
cd "$(dirname "$0")/.."

version=0.31.2
folder=.venv/share/commonmark-spec
[ "$(cat $folder/.version 2>/dev/null)" != $version ] || exit 0

sh .ci/system.sh npm
echo "Fetching commonmark-spec $version" >&2
rm -rf $folder
mkdir -p $folder
cd $folder
# Unlike "npm install", this runs no scripts and writes no lock file.
tar -xzf "$(npm pack --silent commonmark-spec@$version)" --strip-components=1
echo $version >.version
