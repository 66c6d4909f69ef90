"""The plain values that the package gives out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["solved", "unsolvable", "unknown"]


class Diagnostic(NamedTuple):
    """An error or a warning. `pzl explain CODE` describes its kind."""

    is_error: bool
    code: str
    line: int | None
    message: str


class ScriptError(ValueError):
    """A script cannot be played, or its rules have run away."""

    def __init__(self, message: str, diagnostics: Iterable[tuple[bool, str, int | None, str]] = ()) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic(*diagnostic) for diagnostic in diagnostics]


@dataclass(frozen=True)
class Answer:
    """How a search ended. `optimal` says that it is proved that no fewer moves win."""

    status: Status
    moves: str | None
    optimal: bool


class Change(NamedTuple):
    """An object that has come to a cell, or has left it."""

    x: int
    y: int
    object: str
    added: bool


@dataclass(frozen=True)
class NewLevel:
    """A level in the game's glyphs, with a shortest solution. It can be given wherever a level can."""

    rows: tuple[str, ...]
    moves: str
    par: int
