#!/usr/bin/env python3
"""Writes tidekeeper.ogg, a slow waltz for a music box, a harp and the sea. Needs `oggenc`, from vorbis-tools."""

import math
import random
import subprocess
from array import array
from collections.abc import Iterator
from pathlib import Path

RATE = 22_050
BEAT = 0.62
STEPS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}

# A bar to a line: the harp's three notes, and then the tune. A note is its name, its octave and its beats.
BARS = """
d3 a3 f4 : a5/2 f5/1
c3 g3 e4 : g5/1.5 e5/0.5 c5/1
f3 c4 a4 : a5/1 c6/1 a5/1
g3 d4 b4 : b5/2 g5/1
d3 a3 f4 : a5/2 d6/1
c3 g3 e4 : c6/1.5 b5/0.5 g5/1
a2 e3 c4 : a5/1 e5/1 g5/1
a2 e3 a3 : e5/3
f3 c4 a4 : f5/1 a5/1 c6/1
g3 d4 b4 : d6/1.5 c6/0.5 b5/1
e3 b3 g4 : g5/1 b5/1 e6/1
a2 e3 c4 : c6/2 a5/1
f3 c4 f4 : a5/1.5 g5/0.5 f5/1
g3 d4 g4 : g5/1 b4/1 e5/1
d3 a3 f4 : d5/3
d3 a3 d4 : a4/2 e5/1
"""

# Each overtone's multiple of the pitch, its loudness, and how fast it dies.
MUSIC_BOX = [(1.0, 0.20, 1.9), (2.0, 0.04, 3.5), (4.02, 0.025, 9.0)]
HARP = [(1.0, 0.16, 1.2), (2.0, 0.07, 2.2), (3.0, 0.03, 3.6)]


def note(name: str, overtones: list[tuple[float, float, float]]) -> Iterator[float]:
    pitch = 440 * 2 ** ((STEPS[name[0]] - 9) / 12 + int(name[1]) - 4)
    for at in range(4 * RATE):
        time = at / RATE
        wave = sum(loud * math.exp(-dies * time) * math.sin(math.tau * pitch * n * time) for n, loud, dies in overtones)
        yield wave * min(1.0, time / 0.006, 4 - time)


def surf(length: int, waves: int) -> list[float]:
    noise, hush, samples = random.Random(1), 0.0, []
    for at in range(length):
        swell = math.sin(math.pi * waves * at / length) ** 4
        hush += (noise.uniform(-1, 1) - hush) * (0.02 + 0.08 * swell)
        samples.append(hush * (0.02 + 0.09 * swell))
    return samples


def piece() -> list[float]:
    bars = [line.split(":") for line in BARS.strip().splitlines()]
    samples = surf(round(3 * len(bars) * BEAT * RATE), waves=4)

    def play(name: str, beat: float, overtones: list[tuple[float, float, float]]) -> None:
        # What rings on past the end, and its echo, come round to the start, so the loop has no seam.
        for at, sample in enumerate(note(name, overtones), round(beat * BEAT * RATE)):
            samples[at % len(samples)] += sample
            samples[(at + round(1.5 * BEAT * RATE)) % len(samples)] += 0.22 * sample

    for number, (chord, tune) in enumerate(bars):
        for offset, name in enumerate(chord.split()):
            play(name, 3 * number + offset, HARP)
        beat = 3.0 * number
        for name, beats in (word.split("/") for word in tune.split()):
            play(name, beat, MUSIC_BOX)
            beat += float(beats)
    return samples


if __name__ == "__main__":
    sound = array("h", (round(26_000 * math.tanh(sample)) for sample in piece()))
    output = str(Path(__file__).with_name("tidekeeper.ogg"))
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command = ["oggenc", "--quiet", "--quality=2", "--serial=1", *raw, "-o", output, "-"]
    subprocess.run(command, input=bytes(sound), check=True)
