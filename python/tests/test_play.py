import copy
import os
import pickle
import signal
import subprocess
import sys
import threading

import numpy
import pytest
from conftest import ROOT, crates

import pzl

GAME = pzl.Game(crates())
DICE = pzl.Game(crates(rules="random [ no Player no Wall no Crate no Target ] -> [ Target ]"))


def test_a_level_is_played_read_and_drawn():
    assert (GAME.objects, GAME.levels, GAME.title) == (["background", "target", "player", "wall", "crate"], 2, "Crates")
    play = GAME.start(level=1, seed="1")
    play.step("r")
    assert play.changes == [
        (1, 1, "player", False),
        (2, 1, "crate", False),
        (2, 1, "player", True),
        (3, 1, "crate", True),
    ]
    assert play.text().startswith("######\n#.p*o#\n#....#\n######\n\n") and "* = crate" in play.text()
    board, picture = play.board(), play.render(2)
    assert (board.dtype, board.shape, board[4, 1, 3], board[4].sum()) == (numpy.uint8, (5, 4, 6), 1, 1)
    assert (picture.shape, tuple(picture[15, 25])) == ((40, 60, 3), (255, 255, 255))
    assert not play.won
    play.step("r")
    assert play.won and play.counter("moves") == 2


def test_whatever_the_command_takes_is_a_game(tmp_path, run):
    (tmp_path / "wide.pzl").write_bytes(crates().replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "one.sok").write_text("#####\n#@$.#\n#####\n")
    subprocess.run([run.command, "export", tmp_path / "wide.pzl", "-o", tmp_path / "page.html"], check=True)
    for path, moves in (tmp_path / "wide.pzl", "rr"), (str(tmp_path / "page.html"), "rr"), (tmp_path / "one.sok", "r"):
        play = pzl.Game.load(path).start()
        play.step(moves)
        assert play.won
    assert pzl.Game.load("tidekeeper").title == "Tidekeeper"
    with pytest.raises(OSError, match="none.pzl: there is no such file"):
        pzl.Game.load(tmp_path / "none.pzl")


def test_bad_input_is_named():
    with pytest.raises(pzl.ScriptError) as raised:
        pzl.Game(crates(rules="[ Ghost ] -> [ Phantom ]\n" * 9))
    first = pickle.loads(pickle.dumps(raised.value)).diagnostics[0]
    assert (first.is_error, first.code, first.line) == (True, "unknown-name", 23)
    play = GAME.start()
    for words, deed in [
        ("no level 3", lambda: GAME.start(3)),
        ("no level -1", lambda: GAME.start(-1)),
        ("row 2 is 2 wide", lambda: GAME.start(["P*O", ".."])),
        ("'!' in row 1", lambda: GAME.start("P!O")),
        ("`q` at character 2", lambda: play.step("rq")),
        ("declares no `key`", lambda: play.step("[jump]")),
        ("another game", lambda: play.load(GAME.start(2).state())),
        ("scale", lambda: play.render(10**6)),
        ("timeout", lambda: play.solve(float("nan"))),
    ]:
        with pytest.raises(ValueError, match=words):
            deed()
    assert pickle.loads(pickle.dumps(play)).state() == GAME.start().state()


def test_states_are_values():
    play = DICE.start(2, seed=7)
    play.step("ul")
    state = play.state()
    play.step("rd")
    later = play.state()
    play.load(pickle.loads(pickle.dumps(state)))
    assert len({state, later, play.state()}) == 2
    play.step("rd")
    assert play.state() == later


def test_a_position_goes_to_another_process_with_its_undo_stack():
    play = DICE.start(["P....", ".*...", "....O"], seed="x")
    play.step("r")
    play.load(play.state())
    play.step("rd")
    script = (
        "import pickle, sys; p = pickle.load(sys.stdin.buffer); p.step('zl'); pickle.dump(p.state(), sys.stdout.buffer)"
    )
    theirs = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(play), capture_output=True, check=True)
    twin = copy.deepcopy(play)
    twin.step("zl")
    assert pickle.loads(theirs.stdout) == twin.state() != play.state()


def test_a_world_is_pickled_in_the_room_that_it_has_come_to():
    play = pzl.Game.load("tidekeeper").start()
    play.step("dlllllur[tide]")
    assert play.level != 1
    play.load(pickle.loads(pickle.dumps(play.state())))
    assert pickle.loads(pickle.dumps(play)).state() == play.state()


def test_labels():
    play = GAME.start(["#######", "#..O..#", "#P.*..#", "#.....#", "#######"])
    assert (play.solve(optimal=True).optimal, play.par(), play.is_dead_end()) == (True, 4, False)
    play.step("rrr")
    assert (play.solve(), play.par(), play.is_dead_end()) == (pzl.Answer("unsolvable", None, False), None, True)


def test_new_levels_are_won_in_their_par():
    levels = GAME.generate(2, count=2, min_moves=4, timeout=5)
    assert levels
    for level in levels:
        play = GAME.start(level)
        assert play.par() == level.par >= 4
        play.step(level.moves)
        assert play.won


ENDLESS = "{n = -1} -> win\n[ > Player ] -> [ > Player ] {n = n * 3 + 1, m += 1}\n{n > 99999} -> {n = n % 99991}"


def test_a_search_ends_at_its_timeout_or_at_ctrl_c():
    play = pzl.Game(crates("counter n\ncounter m", ENDLESS + "\n{m = -5} -> win")).start(["P....", "....O"])
    assert play.solve(0.05).status == "unknown"
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        play.solve(None)


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.pzl").write_text(crates())
    names = {}
    for block in (ROOT / "docs/python.md").read_text(encoding="utf-8").split("```python")[1:]:
        exec(block.split("```")[0], names)
    assert names["observations"].shape == (1024, 5, 4, 6)
