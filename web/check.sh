#!/bin/sh
# Type-checks and lints the code of the page and the studio. Needs Node.js 20 or later.
set -eu
cd "$(dirname "$0")"
if grep -q '"resolved"' package-lock.json; then
    echo "package-lock.json must not name a registry" >&2
    exit 1
fi
npm ci --ignore-scripts
PATH=$PWD/node_modules/.bin:$PATH
tsc
tsc -p studio
tsc -p test
biome ci --error-on-warnings
biome ci --config-path . ../tests/publishing/probe.js
