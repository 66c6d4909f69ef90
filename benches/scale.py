#!/usr/bin/env python3
"""Measures how compiling grows with a script's size, and what it costs to refuse a script or a turn that passes a limit.

Usage: benches/scale.py target/release/pzl
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

RUNS = 3


def script(objects: int = 2, legend: str = "", rules: str = "", levels: str = "P.", prelude: str = "") -> str:
    """Objects are `o0`, `o1` and so on, four to a layer."""
    sprites = "".join(f"o{n}\nred blue\n01010\n10101\n0...0\n10101\n01010\n\n" for n in range(objects))
    layers = "\n".join(" ".join(f"o{n}" for n in range(first, min(first + 4, objects))) for first in range(0, objects, 4))
    return (
        f"{prelude}\nOBJECTS\nBackground .\nblack\nPlayer P\nblue\n{sprites}LEGEND\n{legend}\nSOUNDS\n"
        f"COLLISIONLAYERS\nBackground\nPlayer\n{layers}\nRULES\n{rules}\nWINCONDITIONS\nLEVELS\n{levels}\n"
    )


def grid(width: int, height: int) -> str:
    return ("P".ljust(width, ".") + "\n") * height


def choice(name: str, first: int, count: int) -> str:
    return f"{name} = " + " or ".join(f"o{n}" for n in range(first, first + count)) + "\n"


def rule_lines(count: int) -> str:
    return "".join(f"[ > o{n % 20} | o{n // 20 % 20} | no o{n // 400 % 20} ] -> [ o{n % 20} | > o{n // 20 % 20} | ]\n" for n in range(count))


def expansion(times: int) -> str:
    """38,416 concrete rules from each line."""
    legend = choice("A", 0, 98) + choice("B", 98, 98)
    return script(200, legend, "[ > A | B ] -> [ B | > A ]\n" * times)


# At 1, each is as large as the largest published game is in that respect.
GROWTH: dict[str, Callable[[int], str]] = {
    "640 KB of levels": lambda times: script(levels=(grid(80, 50) + "\n") * 158 * times),
    "a level of 51,150 cells": lambda times: script(levels=grid(5 * times, 10_230)),
    "430 objects on 108 layers": lambda times: script(430 * times),
    "2,000 rule lines": lambda times: script(20, rules=rule_lines(2_000 * times)),
    "38,416 concrete rules": expansion,
}

WIDE = choice("A", 0, 990) + choice("B", 990, 990)
REFUSALS: dict[str, Callable[[], str]] = {
    "a file of 100 MB": lambda: script() + "\n" * 100_000_000,
    "a script of 40 MB": lambda: script() + "\n" * 40_000_000,
    "16 MB of nonsense": lambda: "what is this?\n" * 1_140_000,
    "30,000 objects": lambda: script(30_000),
    "names that double 60 times": lambda: script(legend="n0 = o0\n" + "".join(f"n{n + 1} = n{n} or n{n}\n" for n in range(60))),
    "a level of 3.6 billion cells": lambda: script(levels="." * 60_000 + "\n" + ".\n" * 60_000),
    "levels of 400 million cells": lambda: script(levels=("." * 2_000 + "\n" + ".\n" * 1_999 + "\n") * 100),
    "a rule with 40 `moving`": lambda: script(rules="[ " + "moving o0 | " * 40 + "] -> win"),
    "30 lines of 38,416 rules": lambda: expansion(30),
    "980,100 different cells": lambda: script(1_980, WIDE, "[ A B ] -> [ A B ] win"),
}


ENDLESS = "[ > Player ] -> [ Player ] gosub a\nsubroutine a\n-> repeat 2000 b\nsubroutine b\n-> repeat 2000 c\nsubroutine c\n-> {score += 1}"
TURNS: dict[str, Callable[[], str]] = {
    "a turn with 10^12 matches": lambda: script(rules="[ Background ] [ Background ] [ Background ] -> [ o0 ] [ o1 ] [ o0 ]", levels=grid(100, 100)),
    "an `again` that never ends": lambda: script(rules="[ o0 ] -> [ o1 ]\n[ Player no o1 ] -> [ Player o0 ] again\n[ o1 ] -> again\n[ o1 ] -> [ ]", levels=grid(100, 100)),
    "a turn with four million calls": lambda: script(rules=ENDLESS, prelude="extensions"),
}


def measure(pzl: str, text: str, command: str = "check") -> tuple[float, float, bool]:
    """The least CPU time in milliseconds, the peak memory in megabytes, and whether the command succeeded."""
    with tempfile.TemporaryDirectory() as folder:
        game, usage = Path(folder, "game.pzl"), Path(folder, "usage")
        game.write_text(text)
        # A child of this process would start with this process's memory counted as its own.
        timed = f"TIMEFORMAT='%3U %3S'; time /usr/bin/time -qf %M -o '{usage}' \"$0\" {command} '{game}' >/dev/null 2>&1"
        runs = [subprocess.run(["bash", "-c", timed, pzl], capture_output=True, text=True) for _ in range(RUNS)]
        seconds = min(sum(map(float, run.stderr.split())) for run in runs)
        return 1000 * seconds, int(usage.read_text()) / 1024, runs[0].returncode == 0


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    pzl = sys.argv[1]
    print("| Script | At that size | Ten times as large |\n|---|---|---|")
    for name, make in GROWTH.items():
        results = [measure(pzl, make(times)) for times in (1, 10)]
        assert all(succeeded for _, _, succeeded in results), name
        print(f"| {name} |", *(f"{time:.0f} ms, {memory:.0f} MB |" for time, memory, _ in results), flush=True)
    print("\n| Script | Refused in |\n|---|---|")
    for command, cases in (("check", REFUSALS), ("run --moves r", TURNS)):
        for name, build in cases.items():
            time, memory, succeeded = measure(pzl, build(), command)
            assert not succeeded, name
            print(f"| {name} | {time:.0f} ms, {memory:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
