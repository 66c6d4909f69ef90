"""Games, positions and states."""

from __future__ import annotations

import contextlib
import operator
import os
import weakref
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy
from numpy.typing import NDArray

from . import _pzl
from ._types import Answer, Change, Diagnostic, NewLevel, ScriptError

#: A number from 1, or rows of glyphs: a sequence of them, or one text with a line to each.
Level = SupportsIndex | str | Sequence[str] | NewLevel
Board = int | list[str]

SOLVER_MEMORY = 1 << 30


def board_of(level: Level) -> Board:
    if isinstance(level, NewLevel):
        return list(level.rows)
    if isinstance(level, str):
        return level.split()
    if isinstance(level, Sequence):
        return list(level)
    if (number := operator.index(level)) < 1:
        raise ValueError(f"the game has no level {number}: levels count from 1")
    return number


class Game:
    """A compiled script."""

    # One game to a script, so that a state that comes from another process fits the positions of this one.
    _by_script: weakref.WeakValueDictionary[str, Game] = weakref.WeakValueDictionary()
    _game: _pzl.Game

    def __new__(cls, text: str) -> Game:
        return cls._by_script.get(text) or cls._of(_pzl.Game(text))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Reads a script, an exported page or a file of levels, or takes a built-in game by its name."""
        return cls._of(_pzl.Game.load(path))

    @classmethod
    def _of(cls, compiled: _pzl.Game) -> Game:
        game = super().__new__(cls)
        game._game = compiled
        return cls._by_script.setdefault(compiled.script(), game)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.script,)

    def __repr__(self) -> str:
        return f"<pzl.Game {self.title!r}, {self.levels} levels>"

    @property
    def script(self) -> str:
        return self._game.script()

    @property
    def title(self) -> str | None:
        return self._game.title()

    @property
    def objects(self) -> list[str]:
        """Their names, in the order of an observation's planes."""
        return self._game.objects()

    @property
    def legend(self) -> dict[str, list[str]]:
        """The objects that each glyph places."""
        return dict(self._game.legend())

    @property
    def levels(self) -> int:
        return self._game.levels()

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Its warnings, and the few errors that PuzzleScript lets a game be played with."""
        return [Diagnostic(*diagnostic) for diagnostic in self._game.diagnostics()]

    def start(self, level: Level = 1, seed: str | int = "1") -> Play:
        """Starts a level. The seed decides every random choice, as in `pzl run --seed`."""
        board = board_of(level)
        return Play(self, board, self._game.start(board, str(seed)))

    def generate(
        self,
        level: int = 1,
        count: int = 10,
        *,
        seed: str | int = "1",
        min_moves: int | None = None,
        timeout: float | None = 60.0,
    ) -> list[NewLevel]:
        """New levels like this one, each proved solvable, from the easiest. There are fewer if the time runs out."""
        made = self._game.generate(level, count, str(seed), min_moves, timeout)
        return [NewLevel(tuple(rows), moves, par) for rows, moves, par in made]


class State:
    """All that decides later turns, but for the undo stack. It can be compared, hashed and pickled."""

    __slots__ = ("_game", "_state")

    def __init__(self, game: Game, state: _pzl.State | str) -> None:
        self._game = game
        self._state = game._game.state_from_text(state) if isinstance(state, str) else state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._game, self._game._game.state_to_text(self._state))


class Play:
    """One level in play. `Game.start` makes one."""

    def __init__(self, game: Game, board: Board, play: _pzl.Play) -> None:
        self.game = game
        self._board = board
        self._play = play
        # What rebuilds it from the start of the level, with its undo stack.
        self._history: list[str | State] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self._board, self.seed, self._history)

    def __copy__(self) -> Play:
        copy = Play(self.game, self._board, self._play.copy())
        copy._history = list(self._history)
        return copy

    def __deepcopy__(self, memo: object) -> Play:
        return self.__copy__()

    def __str__(self) -> str:
        return self._play.text()

    def step(self, moves: str) -> None:
        """Plays the letters of `pzl run --moves`. A turn that runs away is taken back, and raises `ScriptError`."""
        try:
            self._play.step(moves)
        except BaseException:
            moves = self._play.played(moves) if isinstance(moves, str) else ""
            raise
        finally:
            self._history.append(moves)

    @property
    def won(self) -> bool:
        return self._play.won()

    @property
    def lost(self) -> bool:
        """Whether a rule or a limit has lost the level. `is_dead_end` asks the solver."""
        return self._play.lost()

    @property
    def ended(self) -> bool:
        """Whether play has left for a menu."""
        return self._play.ended()

    @property
    def level(self) -> int:
        """From 1, or 0 on a board that was given as rows. `goto` and `link` can change it."""
        return self._play.level()

    @property
    def seed(self) -> str:
        return self._play.seed()

    @property
    def viewport(self) -> tuple[int, int, int, int]:
        """The x, y, width and height of the cells that are on show."""
        return self._play.viewport()

    @property
    def messages(self) -> list[str]:
        """Those that the last call of `step` showed."""
        return self._play.messages()

    @property
    def changes(self) -> list[Change]:
        """What the last input changed, in reading order. There is nothing if it led to another level."""
        names = self.game.objects
        changes = sorted(self._play.changes(), key=lambda change: (change[1], change[0], change[3]))
        return [Change(x, y, names[index], added) for x, y, index, added in changes]

    def counter(self, name: str) -> int:
        if (value := self._play.counter(name)) is None:
            raise KeyError(f"the game has no counter {name!r}")
        return value

    def board(self) -> NDArray[numpy.uint8]:
        """The whole level as (objects, height, width), of 0 and 1."""
        return self._play.board()

    def render(self, scale: int = 1) -> NDArray[numpy.uint8]:
        """The viewport as (height, width, 3), at `scale` pixels to each dot of a sprite."""
        return self._play.render(scale)

    def text(self) -> str:
        """The board in the game's glyphs, and what each glyph on it stands for."""
        rows, _, spare = str(self).partition("\n\n")
        key = [f"{glyph} = {' and '.join(names)}" for glyph, names in self.game.legend.items() if glyph in rows]
        return "\n".join([rows.rstrip("\n"), "", *key, *filter(None, spare.splitlines())])

    def state(self) -> State:
        return State(self.game, self._play.state())

    def load(self, state: State) -> None:
        """Goes to a position of the same game, level and seed, and empties the undo stack."""
        self._play.load(state._state)
        if not self._play.has_left():
            self._history.clear()
        self._history.append(state)

    def solve(self, timeout: float | None = 10.0, *, optimal: bool = False, memory: int = SOLVER_MEMORY) -> Answer:
        """Looks for a win from here, or with `optimal` for a shortest one. Ctrl-C stops it."""
        status, moves, is_optimal, _ = self._play.solve(timeout, optimal, memory)
        return Answer(status, moves, is_optimal)

    def par(self, timeout: float | None = 10.0) -> int | None:
        """The fewest moves that win from here, if that can be proved in time."""
        _, _, is_optimal, count = self._play.solve(timeout, True, SOLVER_MEMORY)
        return count if is_optimal else None

    def is_dead_end(self, timeout: float | None = 10.0) -> bool | None:
        """Whether it is proved that no moves win from here, or `None` if the time runs out."""
        return {"unsolvable": True, "solved": False}.get(self.solve(timeout).status)


def _replayed(game: Game, board: Board, seed: str, history: list[str | State]) -> Play:
    play = game.start(board, seed)
    for deed in history:
        if isinstance(deed, State):
            play.load(deed)
        else:
            # A fault can only be the last of its moves, and has been raised once already.
            with contextlib.suppress(ScriptError):
                play.step(deed)
    return play
