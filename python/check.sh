#!/bin/sh
# Builds the wheel, installs it outside the checkout, and tests and lints the package. Needs target/debug/pzl.
set -eu
cd "$(dirname "$0")/.."
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
python3 -m venv "$outside"
PATH=$outside/bin:$PATH
pip install -q --no-compile 'maturin>=1.9,<2' pytest ruff==0.12.0 mypy==1.16.1
maturin build --quiet --locked --profile dev --out "$outside/wheel"
pip install -q --no-compile "$outside"/wheel/*.whl
PZL=$PWD/target/debug/pzl PYTHONDONTWRITEBYTECODE=1 pytest -q -p no:cacheprovider python/tests
ruff check --no-cache benches games python
ruff format --no-cache --check python
mypy --cache-dir target/mypy benches/*.py games/*.py python/pzl python/examples
