#!/usr/bin/env python3
"""Measures live reload: from the start of a save until `pzl play --watch` has the new game and its moves played again.

Usage: benches/reload.py target/release/pzl GAME [MOVES]
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAVES = 30


def in_place(path: Path, script: bytes) -> None:
    path.write_bytes(script)


def by_rename(path: Path, script: bytes) -> None:
    path.with_suffix(".tmp").write_bytes(script)
    path.with_suffix(".tmp").replace(path)


def delete_and_create(path: Path, script: bytes) -> None:
    path.unlink()
    path.write_bytes(script)


def main(pzl: str, game: str, moves: str = "rl" * 50) -> None:
    script = Path(game).read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.pzl")
        path.write_bytes(script)
        player = subprocess.Popen(
            [pzl, "play", path, "--text", "--watch", "--level", "1"],
            env={**os.environ, "PZL_DATA_DIR": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert player.stdin and player.stdout
        print(moves, file=player.stdin, flush=True)
        time.sleep(2)
        for save in (in_place, by_rename, delete_and_create):
            times = []
            for number in range(SAVES):
                start = time.perf_counter()
                save(path, f"({save.__name__} {number})\n".encode() + script)
                next(line for line in player.stdout if "Reloaded" in line)
                times.append(1000 * (time.perf_counter() - start))
                time.sleep(0.05)
            print(f"{save.__name__:18} median {statistics.median(times):5.1f} ms, worst {max(times):5.1f} ms")
        player.communicate()


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
