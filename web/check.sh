#!/bin/sh
# Type-checks and lints the page's code, with the tools that grammar/vscode pins. Needs Node.js 20 or later.
set -eu
cd "$(dirname "$0")"
tools=../grammar/vscode/node_modules/.bin
[ -d $tools/../xz-decompress ] || (cd ../grammar/vscode && npm ci --ignore-scripts)
$tools/tsc
$tools/biome ci
$tools/biome ci --config-path . ../tests/publishing/probe.js
