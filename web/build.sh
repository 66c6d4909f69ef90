#!/bin/sh
# Builds web/built, the player that `pzl export` puts in a page, and records what went into it. Needs Node.js 20 and xz.
#   --check   only says whether the record is true of today's sources, which needs no WebAssembly compiler
#   --quick   builds incrementally, for trying things. The result is larger, and fails --check.
set -eu
cd "$(dirname "$0")/.."
TARGET=wasm32-unknown-unknown
RECORD=web/built/sources.txt
WORK=target/web

digest() { { sha256sum 2>/dev/null || shasum -a 256; } | cut -c 1-16; }

# The crates that are compiled for the page, with their features.
crates() {
    cargo tree --locked --quiet --no-default-features --features page --target $TARGET --edges normal,build \
        --prefix none --format '{p} {f}' | sed 's/ (.*)//' | LC_ALL=C sort -u
}

# Given the files on standard input. A new file cannot join them without a change to one that is there.
record() {
    tree=$(crates)
    [ -n "$tree" ]
    echo "$({ echo "$tree"; grep '^edition' Cargo.toml; } | digest) (crates)"
    echo "$(grep -E -A 1 '"node_modules/(esbuild|xz-decompress)"' grammar/vscode/package-lock.json | digest) (npm)"
    while read -r file; do
        echo "$(sed '/^#\[cfg(test)\]$/{N;/\nmod tests {$/{g;q;};}' "$file" 2>/dev/null | digest) $file"
    done
}

case "$*" in
"") optimise="-Clto=fat -Ccodegen-units=1" ;;
--quick) optimise="-Clto=off -Ccodegen-units=256 -Cincremental=$WORK/incremental" ;;
--check)
    sed -n 's/^[0-9a-f]* \([^(]\)/\1/p' $RECORD | record | diff $RECORD - >&2 && exit
    echo "web/built is older than its sources: run web/build.sh and commit what it writes" >&2
    exit 1
    ;;
*)
    echo "usage: web/build.sh [--check | --quick]" >&2
    exit 2
    ;;
esac

if [ ! -d "$(rustc --print target-libdir --target $TARGET)" ]; then
    echo "this Rust has no standard library for $TARGET: add it with \`rustup target add $TARGET\`" >&2
    exit 1
fi
PATH=$PWD/$WORK/tools/bin:$PWD/grammar/vscode/node_modules/.bin:$PATH
[ -d grammar/vscode/node_modules/xz-decompress ] || (cd grammar/vscode && npm ci --ignore-scripts)
version=$(crates | sed -n 's/^wasm-bindgen v\([^ ]*\).*/\1/p')
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    CARGO_PROFILE_DEV_DEBUG=false \
        cargo install --debug wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root $WORK/tools
fi

# These flags come last, so they outrank the profiles of Cargo.toml. Panic messages hold the paths of source files,
# which would otherwise name the builder's folders. SIMD would save 3%, but WebKit has trapped with it.
separator=$(printf '\037')
flags="-Copt-level=z$separator-Cembed-bitcode=yes$separator-Cpanic=abort$separator--remap-path-prefix=$PWD=."
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags="$flags$separator--remap-path-prefix=$registry=crates"
done
# The stack is as deep as a native program's.
# shellcheck disable=SC2086
CARGO_ENCODED_RUSTFLAGS=$flags CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_STRIP=debuginfo \
    cargo rustc --locked --release --lib --crate-type cdylib --no-default-features --features page --target $TARGET \
    --target-dir $WORK -- $optimise -Clink-arg=-zstack-size=8388608

wasm-bindgen $WORK/$TARGET/release/pzl.wasm --target web --out-dir $WORK/bound --omit-default-module-path \
    --remove-name-section --remove-producers-section
mkdir -p web/built
# The page's decoder knows no other check, and allocates the whole dictionary.
xz --force --keep --check=crc32 --lzma2=preset=9e,dict=4MiB,pb=0 $WORK/bound/pzl_bg.wasm
node --input-type=module -e 'import fs from "node:fs"; import { encode } from "./web/page/base91.mjs";
    fs.writeFileSync("web/built/pzl.wasm.txt", encode(fs.readFileSync(0)))' <$WORK/bound/pzl_bg.wasm.xz
cp $WORK/bound/pzl.js web/built/pzl.mjs
cp $WORK/bound/pzl.d.ts web/built/pzl.d.mts
esbuild web/page/main.mjs --bundle --minify --format=esm --target=es2022 --log-level=warning --outfile=web/built/page.js

# The compiler's own list has just the files that it read.
{
    sed "s|$PWD/||g; s/^[^:]*: //" $WORK/$TARGET/release/pzl.d | tr ' ' '\n' | grep -v "^$WORK/"
    ls web/build.sh web/page/*.mjs
} | LC_ALL=C sort -u | record >$RECORD
[ -z "$*" ] || echo "(a quick build)" >>$RECORD
echo "web/built/pzl.wasm.txt: $(wc -c <web/built/pzl.wasm.txt) bytes"
