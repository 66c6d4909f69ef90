#!/bin/sh
# Type-checks, lints and packages the VS Code extension, and tests the TextMate grammars. Needs Node.js 20 or later.
set -eu
cd "$(dirname "$0")/vscode"
if grep -q '"resolved"' package-lock.json; then
    echo "package-lock.json must not name a registry" >&2
    exit 1
fi
npm ci --ignore-scripts
npm run lint
npm test
npm run package
