"""Gymnasium's environments, over one batch in Rust."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from . import _pzl
from ._game import Board, Game, Level, Play, board_of

GameLike = Game | str | os.PathLike[str]
#: One level, some to draw from at each reset, or `None` for all of the game's.
Levels = Level | Iterable[Level] | None
Reward = Literal["win", "distance"]
Bytes = NDArray[numpy.uint8]
Flags = NDArray[numpy.bool_]

RENDER_MODES = ["rgb_array", "ansi"]
RENDER_SCALE = 4
_INT32 = numpy.dtype(numpy.int32)


def _boards(game: Game, levels: Any) -> list[Board]:
    if levels is None:
        return list(range(1, game.levels + 1))
    if isinstance(levels, str) or not isinstance(levels, Iterable):
        return [board_of(levels)]
    levels = list(levels)
    are_rows = levels and all(isinstance(row, str) and len(row.split()) == 1 for row in levels)
    return [levels] if are_rows else [board_of(level) for level in levels]


class _Batch:
    """The batch in Rust, with what it takes to make it again."""

    def __init__(
        self, games: Sequence[GameLike], count: int, level: Levels, max_steps: int | None, reward: Reward, threads: int
    ) -> None:
        if reward not in ("win", "distance"):
            raise ValueError(f"reward must be 'win' or 'distance', not {reward!r}")
        for name, value in ("num_envs", count), ("max_steps", max_steps), ("threads", threads):
            if value is not None and not 1 <= value < 1 << 32:
                raise ValueError(f"{name} must be from 1 to {(1 << 32) - 1}, not {value}")
        if isinstance(level, Iterable) and not isinstance(level, str):
            level = list(level)
        self.games = [game if isinstance(game, Game) else Game.load(game) for game in games]
        self.levels = [_boards(game, level) for game in self.games]
        self.options = count, max_steps or 0, reward == "distance", threads
        self.is_seeded = False
        self._make()

    def _make(self) -> None:
        self.rust = _pzl.Batch([(game._game, levels) for game, levels in zip(self.games, self.levels)], *self.options)
        self.observations = self.rust.observations().reshape(self.rust.shape())

    def __getstate__(self) -> tuple[Any, ...]:
        return self.games, self.levels, self.options, self.is_seeded, self.rust.save()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.games, self.levels, self.options, self.is_seeded, saved = state
        self._make()
        self.rust.restore(saved)

    def reset(self, seed: int | None) -> None:
        if seed is None and not self.is_seeded:
            seed = secrets.randbits(64)
        self.is_seeded = True
        self.rust.reset(None if seed is None else seed % (1 << 64))

    def play(self, index: int) -> Play:
        if index < 0 or (found := self.rust.play(index)) is None:
            raise IndexError(f"there is no environment {index}")
        play = Play(self.games[index % len(self.games)], found[1], found[0])
        play.load(play.state())
        return play

    def render(self, index: int, mode: str | None) -> Any:
        if mode is None:
            return None
        return self.play(index).text() if mode == "ansi" else self.play(index).render(RENDER_SCALE)

    def spaces(self) -> tuple[gymnasium.Space[Any], gymnasium.spaces.Discrete[numpy.int64]]:
        return _planes(self.observations.shape[1:]), gymnasium.spaces.Discrete(self.rust.action_count())


def _planes(shape: tuple[int, ...]) -> gymnasium.Space[Any]:
    """A space of 0 and 1. A `Box` of its own would keep four arrays as large as the observations."""
    space = gymnasium.spaces.Box(0, 1, (1,) * len(shape), numpy.uint8)
    space._shape = shape
    for name in "low", "high", "bounded_below", "bounded_above":
        setattr(space, name, numpy.broadcast_to(getattr(space, name), shape))
    return space


def _checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be one of {RENDER_MODES}, or None, not {render_mode!r}")
    return render_mode


class Env(gymnasium.Env[Bytes, Any]):
    """One environment, which `gymnasium.make("pzl/Game-v0", game=...)` makes."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}

    def __init__(
        self,
        game: GameLike,
        level: Levels = None,
        max_steps: int | None = None,
        reward: Reward = "win",
        render_mode: str | None = None,
    ) -> None:
        self._batch = _Batch([game], 1, level, max_steps, reward, 1)
        self.game = self._batch.games[0]
        self.render_mode = _checked(render_mode)
        self.observation_space, self.action_space = self._batch.spaces()

    @property
    def inputs(self) -> list[str]:
        """By action, in the letters of `pzl run --moves`."""
        return self._batch.rust.inputs(0)

    def play(self) -> Play:
        """A copy of the present position, to read, solve or play on from."""
        return self._batch.play(0)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Bytes, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch.reset(seed)
        return self._batch.observations[0].copy(), {}

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        rewards, terminated, truncated, won, faults = self._batch.rust.step(_actions([action]))
        info: dict[str, Any] = {"won": bool(won[0]), **{"error": words for _, words in faults}}
        return self._batch.observations[0].copy(), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        return self._batch.render(0, self.render_mode)


class VectorEnv(gymnasium.vector.VectorEnv[Bytes, Any, Any]):
    """Many environments, which take the games in turn. The step after the last of an episode starts the next.

    Unless `copy` is set, the observations are one read-only array that each step rewrites.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        games: GameLike | Sequence[GameLike],
        num_envs: int = 1,
        level: Levels = None,
        max_steps: int | None = None,
        reward: Reward = "win",
        threads: int = 1,
        copy: bool = False,
        render_mode: str | None = None,
    ) -> None:
        games = [games] if isinstance(games, Game | str | os.PathLike) else games
        self._batch = _Batch(games, num_envs, level, max_steps, reward, threads)
        self.games = self._batch.games
        self.num_envs = num_envs
        self.copy = copy
        self.render_mode = _checked(render_mode)
        self.single_observation_space, self.single_action_space = self._batch.spaces()
        self.observation_space = _planes(self._batch.observations.shape)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, num_envs)

    def inputs(self, index: int = 0) -> list[str]:
        """An environment's inputs by action, in the letters of `pzl run --moves`."""
        return self._batch.rust.inputs(index)

    def play(self, index: int) -> Play:
        """A copy of an environment's present position, to read, solve or play on from."""
        return self._batch.play(index)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Bytes, dict[str, Any]]:
        if options:
            raise ValueError(f"reset takes no options, but was given {', '.join(options)}")
        super().reset(seed=seed)
        self._batch.reset(seed)
        return self._observations(), {}

    def step(self, actions: ArrayLike) -> tuple[Bytes, NDArray[numpy.float32], Flags, Flags, dict[str, Any]]:
        rewards, terminated, truncated, won, faults = self._batch.rust.step(_actions(actions))
        info: dict[str, Any] = {"won": won, "_won": terminated}
        for index, words in faults:
            info = self._add_info(info, {"error": words}, index)
        return self._observations(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self._batch.render(index, self.render_mode) for index in range(self.num_envs))

    def _observations(self) -> Bytes:
        return self._batch.observations.copy() if self.copy else self._batch.observations


def _actions(actions: Any) -> NDArray[numpy.int32] | NDArray[numpy.int64]:
    array = numpy.ascontiguousarray(actions)
    if array.ndim != 1 or array.dtype.kind not in "iu":
        raise ValueError(f"actions must be one whole number to an environment, not {array.dtype} of {array.shape}")
    return array if array.dtype is _INT32 else array.astype(numpy.int64, copy=False)


def make_vector_env(game: GameLike, max_episode_steps: int | None = None, **options: Any) -> VectorEnv:
    """For `gymnasium.make_vec`, whose users expect observations that they can keep."""
    return VectorEnv(game, **{"copy": True, "max_steps": max_episode_steps, **options})
