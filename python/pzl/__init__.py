"""PuzzleScript games as fast environments, with a solver."""

import gymnasium

from ._envs import Env, VectorEnv
from ._game import Game, Play, State
from ._types import Answer, Change, Diagnostic, NewLevel, ScriptError

__all__ = ["Answer", "Change", "Diagnostic", "Env", "Game", "NewLevel", "Play", "ScriptError", "State", "VectorEnv"]

gymnasium.register("pzl/Game-v0", entry_point="pzl:Env", vector_entry_point="pzl._envs:make_vector_env")
