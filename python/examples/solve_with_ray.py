"""Solves each level of some games on a Ray cluster, or on this machine's cores. Needs `pip install ray`."""

import sys

import ray

import pzl


def solve(play: pzl.Play) -> pzl.Answer:
    return play.solve(timeout=5.0)


def main(names: list[str]) -> None:
    ray.init(include_dashboard=False)
    games = {name: pzl.Game.load(name) for name in names}
    plays = [(name, game.start(level)) for name, game in games.items() for level in range(1, game.levels + 1)]
    answers: list[pzl.Answer] = ray.get([ray.remote(solve).remote(play) for _, play in plays])
    for (name, play), answer in zip(plays, answers):
        print(f"{name} {play.level}: {answer.status} {answer.moves or ''}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["lantern-lake"])
