#!/bin/sh
# Builds web/pzl.wasm.gz, the player that `pzl export` puts in a page, and records a hash of its sources.
# With --check, only says whether the module is as new as its sources, which needs no compiler.
set -eu
cd "$(dirname "$0")/.."
TARGET=wasm32-unknown-unknown

# Everything that can change the module. The folders left out are compiled only with the `cli` feature.
source_hash() {
    find Cargo.toml Cargo.lock web/build.sh src -type f ! -name '.*' ! -name main.rs ! -name tests.rs \
        ! -path '*/tests/*' ! -path 'src/cli/*' ! -path 'src/frontend/*' ! -path 'src/lsp/*' ! -path 'src/workshop/*' \
        ! -path 'src/analyze/*' ! -path 'src/generate/*' |
        LC_ALL=C sort | while read -r file; do
        echo "$file"
        cat "$file"
    done | { sha256sum 2>/dev/null || shasum -a 256; } | cut -d ' ' -f 1
}

hash=$(source_hash)
case "$*" in
"") ;;
--check)
    [ "$hash" = "$(cat web/pzl.wasm.sources)" ] && exit
    echo "web/pzl.wasm.gz is older than its sources: run web/build.sh and commit what it writes" >&2
    exit 1
    ;;
*)
    echo "usage: web/build.sh [--check]" >&2
    exit 2
    ;;
esac

if [ ! -d "$(rustc --print target-libdir --target $TARGET)" ]; then
    echo "this Rust has no standard library for $TARGET: add it with \`rustup target add $TARGET\`" >&2
    exit 1
fi

# Panic messages hold the paths of source files, which would otherwise name the builder's folders.
flags="--remap-path-prefix=$PWD=."
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags="$flags$(printf '\037')--remap-path-prefix=$registry=crates"
done
# The page passes its clock through the table of functions, and the stack is as deep as a native program's.
CARGO_ENCODED_RUSTFLAGS=$flags CARGO_PROFILE_RELEASE_OPT_LEVEL=s CARGO_PROFILE_RELEASE_LTO=fat \
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1 CARGO_PROFILE_RELEASE_STRIP=symbols \
    cargo rustc --locked --release --lib --crate-type cdylib --no-default-features --features page --target $TARGET \
    --target-dir target/web -- -C link-arg=--export-table -C link-arg=--growable-table -C link-arg=-zstack-size=8388608

gzip -9 -n <target/web/$TARGET/release/pzl.wasm >web/pzl.wasm.gz
echo "$hash" >web/pzl.wasm.sources
echo "web/pzl.wasm.gz: $(wc -c <web/pzl.wasm.gz) bytes"
