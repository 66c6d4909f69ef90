#!/bin/sh
# Builds web/built, which is the player that `pzl export` puts in a page and the parts of `pzl studio`, and records what
# went into it. Needs Node.js 20 and xz.
#   --check   only says whether the record is true of today's sources, which needs no WebAssembly compiler
#   --quick   builds incrementally, for trying things. The result is larger, and fails --check.
#   --scripts builds only what is not Rust, and fails --check if any Rust has changed.
set -eu
cd "$(dirname "$0")/.."
TARGET=wasm32-unknown-unknown
RECORD=web/built/sources.txt
WORK=target/web

digest() { { sha256sum 2>/dev/null || shasum -a 256; } | cut -c 1-16; }

# The crates that are compiled for either module, with their features.
crates() {
    cargo tree --locked --quiet --no-default-features --features studio --target $TARGET --edges normal,build \
        --prefix none --format '{p} {f}' | sed 's/ (.*)//' | LC_ALL=C sort -u
}

record_crates() {
    tree=$(crates)
    [ -n "$tree" ]
    echo "$({ echo "$tree"; grep '^edition' Cargo.toml; } | digest) (crates)"
}

# Given the files on standard input. A new file cannot join them without a change to one that is there.
record_files() {
    while read -r file; do
        echo "$(sed '/^#\[cfg(test)\]$/{N;/\nmod tests {$/{g;q;};}' "$file" 2>/dev/null | digest) $file"
    done
}

scripts() {
    { find web/page web/studio -type f \( -name '*.mjs' -o -name '*.ts*' -o -path 'web/studio/*.css' \) && ls web/package-lock.json; } |
        LC_ALL=C sort | record_files | digest
}

# The feature, the module's name, and the compiler's flags.
build_module() {
    feature=$1 name=$2
    shift 2
    # These flags come last, so they outrank the profiles of Cargo.toml. Panic messages hold the paths of source files,
    # which would otherwise name the builder's folders.
    separator=$(printf '\037')
    flags="-Cembed-bitcode=yes$separator-Cpanic=abort$separator--remap-path-prefix=$PWD=."
    for flag in "$@"; do flags="$flags$separator$flag"; done
    for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags="$flags$separator--remap-path-prefix=$registry=crates"
    done
    # The stack is as deep as a native program's.
    # shellcheck disable=SC2086
    CARGO_ENCODED_RUSTFLAGS=$flags CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_STRIP=debuginfo \
        cargo rustc --locked --release --lib --crate-type cdylib --no-default-features --features "$feature" --target $TARGET \
        --target-dir "$WORK/$name" -- $optimise -Clink-arg=-zstack-size=8388608

    bound=$WORK/bound/$name
    wasm-bindgen "$WORK/$name/$TARGET/release/pzl.wasm" --target web --out-dir $WORK/bound --out-name "$name" \
        --omit-default-module-path --remove-name-section --remove-producers-section
    # The page's decoder knows no other check, and allocates the whole dictionary.
    xz --force --keep --check=crc32 --lzma2=preset=9e,dict=4MiB,pb=0 "${bound}_bg.wasm"
    node --input-type=module -e 'import fs from "node:fs"; import { encode } from "./web/page/base91.mjs";
        process.stdout.write(encode(fs.readFileSync(0)))' <"${bound}_bg.wasm.xz" >"web/built/$name.wasm.txt"
    cp "$bound.js" "web/built/$name.mjs"
    cp "$bound.d.ts" "web/built/$name.d.mts"
}

build_modules() {
    if [ ! -d "$(rustc --print target-libdir --target $TARGET)" ]; then
        echo "this Rust has no standard library for $TARGET: add it with \`rustup target add $TARGET\`" >&2
        exit 1
    fi
    version=$(crates | sed -n 's/^wasm-bindgen v\([^ ]*\).*/\1/p')
    if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
        CARGO_PROFILE_DEV_DEBUG=false \
            cargo install --debug wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root $WORK/tools
    fi
    # A page must be small, and the studio's solver fast. SIMD would save the page 3%, but WebKit has trapped with it.
    build_module page pzl -Copt-level=z
    build_module studio studio -Copt-level=3 -Ctarget-feature=+simd128

    # The compiler's own lists have just the files that it read.
    record_crates >$RECORD
    {
        sed "s|$PWD/||g; s/^[^:]*: //" $WORK/pzl/$TARGET/release/pzl.d $WORK/studio/$TARGET/release/pzl.d |
            tr ' ' '\n' | grep -v "^$WORK/"
        ls web/build.sh
    } | LC_ALL=C sort -u | record_files >>$RECORD
}

bundle() { esbuild --bundle --minify --target=es2022 --log-level=warning "$@"; }

build_scripts() {
    bundle web/page/main.mjs --format=esm --outfile=web/built/page.js
    # Browsers start no module as a worker from a page on a disk, so the worker is a plain script, held as text.
    bundle web/studio/worker/main.ts --conditions=studio --outfile=web/built/worker.txt --log-override:empty-import-meta=silent
    bundle web/studio/main.tsx --conditions=studio --format=esm --outfile=web/built/studio.js
    bundle web/studio/style/main.css --outfile=web/built/studio.css
    rm web/built/worker.txt
    grep -v ' (scripts)$' $RECORD >$WORK/record
    { cat $WORK/record && echo "$(scripts) (scripts)"; } >$RECORD
}

prepare() {
    PATH=$PWD/$WORK/tools/bin:$PWD/web/node_modules/.bin:$PATH
    [ -d web/node_modules ] || (cd web && npm ci --ignore-scripts)
    mkdir -p $WORK
}

case "$*" in
"")
    optimise="-Clto=fat -Ccodegen-units=1"
    prepare
    build_modules
    build_scripts
    wc -c web/built/*.wasm.txt
    ;;
--quick)
    optimise="-Clto=off -Ccodegen-units=256 -Cincremental=$WORK/incremental"
    prepare
    build_modules
    echo "(a quick build)" >>$RECORD
    build_scripts
    ;;
--scripts)
    prepare
    build_scripts
    ;;
--check)
    { record_crates && sed -n 's/^[0-9a-f]* \([^(]\)/\1/p' $RECORD | record_files && echo "$(scripts) (scripts)"; } |
        diff $RECORD - >&2 && exit
    echo "web/built is older than its sources: run web/build.sh and commit what it writes" >&2
    exit 1
    ;;
*)
    echo "usage: web/build.sh [--check | --quick | --scripts]" >&2
    exit 2
    ;;
esac
