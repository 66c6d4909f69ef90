"""Trains an agent with Stable-Baselines3 until it wins a small level. Needs `pip install stable-baselines3`."""

import sys
from typing import Any

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import pzl

LEVEL = ["######", "#@---#", "#-$--#", "#---.#", "######"]
ROUNDS, STEPS_PER_ROUND = 50, 2048


def make_env() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("pzl/Game-v0", game="sokoban", level=LEVEL, max_steps=30, reward="distance")
    return gymnasium.wrappers.FlattenObservation(env)


def winning_moves(agent: PPO) -> str | None:
    """The agent's own choice at every step, if that wins."""
    env, moves = make_env(), ""
    observation, _ = env.reset(seed=0)
    while True:
        action = int(agent.predict(observation, deterministic=True)[0])
        moves += env.get_wrapper_attr("inputs")[action]
        observation, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            return moves if info["won"] else None


def main() -> None:
    agent = PPO(
        "MlpPolicy", make_vec_env(make_env, n_envs=16, seed=0), n_steps=128, batch_size=256, seed=0, device="cpu"
    )
    for _ in range(ROUNDS):
        agent.learn(STEPS_PER_ROUND, reset_num_timesteps=False)
        if moves := winning_moves(agent):
            par = pzl.Game.load("sokoban").start(LEVEL).par()
            print(f"won with {moves} after {agent.num_timesteps:,} steps of training; par is {par}")
            return
    sys.exit(f"no win after {agent.num_timesteps:,} steps")


if __name__ == "__main__":
    main()
