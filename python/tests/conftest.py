import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

CRATES = """title Crates
{prelude}
OBJECTS
Background .
black
Wall #
grey
Player P
white
Crate *
red
Target O
blue
LEGEND
@ = Crate and Target
SOUNDS
COLLISIONLAYERS
Background
Target
Player, Wall, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
{rules}
WINCONDITIONS
all Target on Crate
LEVELS
######
#P*.O#
#....#
######

#######
#.....#
#.P*O.#
#.....#
#######
"""


def crates(prelude="", rules=""):
    return CRATES.format(prelude=prelude, rules=rules)


@pytest.fixture
def run():
    """The last board of `pzl run`, as the names in each cell."""
    command = os.environ.get("PZL") or shutil.which("pzl")
    assert command, "install the pzl command, or name it in $PZL"

    def board(script, level, seed, moves):
        arguments = [command, "run", "-", "--level", str(level), "--seed", seed, "--moves", moves, "--json"]
        ran = subprocess.run(arguments, input=script.encode(), capture_output=True, check=True)
        return [set(names.split()) for names in json.loads(ran.stdout)["cells"]]

    board.command = command
    return board
