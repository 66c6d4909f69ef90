import multiprocessing
import pickle

import gymnasium
import numpy
import pytest
from conftest import crates
from gymnasium.utils.env_checker import check_env

import pzl

SCATTER = "[ action Player ] [ stationary Crate ] -> [ Player ] [ randomdir Crate ]"
SPIN = "[ action Player ] [ Target ] -> [ Player ] [ Target Wall ]\n[ Wall Target ] -> {n += 1} again"
DIALECTS = {
    "classic": crates(rules=SCATTER),
    "classic with a camera": crates("zoomscreen 3x3"),
    "extended": crates("counter n\nkey pull e", "{pull} [ Player | Crate ] -> [ Crate | Player ] {n += random 3}"),
    "fork": crates(
        "// A fork's comment\nmouse_left Target", "[ action Player ] -> undo\nonce [ Wall | Crate ] -> [ | Crate ]"
    ),
    **{name: pzl.Game.load(name).script for name in ["lantern-lake", "physics", "match3"]},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", DIALECTS)
def test_gymnasium_accepts_it(name):
    check_env(gymnasium.make("pzl/Game-v0", game=pzl.Game(DIALECTS[name]), level=[1, 2]).unwrapped)


@pytest.mark.parametrize("name", DIALECTS)
def test_a_batch_gives_the_boards_of_the_command(name, run):
    game, count = pzl.Game(DIALECTS[name]), 6
    envs = pzl.VectorEnv([game], num_envs=count, level=2, threads=2)
    envs.reset(seed=3)
    inputs, random = envs.inputs(), numpy.random.default_rng(0)
    moves, open_ones = [""] * count, set(range(count))
    for step in range(40):
        actions = random.integers(random.choice([5, 5, len(inputs)]), size=count)
        observations, _, terminated, _, _ = envs.step(actions)
        for index in sorted(open_ones):
            moves[index] += inputs[actions[index]]
            if terminated[index] or step == 39:
                open_ones.remove(index)
                play = envs.play(index)
                cells = run(game.script, 2, play.seed, moves[index])
                board = numpy.array([[name in cell for cell in cells] for name in game.objects]).reshape(
                    play.board().shape
                )
                x, y, width, height = play.viewport
                assert (play.board() == board).all()
                assert (observations[index] == board[:, y : y + height, x : x + width]).all()


def test_episodes_end_and_start_again():
    envs = pzl.VectorEnv(pzl.Game(crates()), num_envs=2, level=1, max_steps=3, reward="distance")
    first = envs.reset(seed=0)[0].copy()
    steps = [envs.step([3, 0]) for _ in range(4)]
    assert numpy.allclose([step[1] for step in steps], [[0.99, -0.01], [1.99, -0.01], [0, -0.01], [0.99, 0]])
    assert [(step[2].tolist(), step[3].tolist(), step[4]["won"].tolist()) for step in steps[1:3]] == [
        ([True, False], [False, False], [True, False]),
        ([False, False], [False, True], [False, False]),
    ]
    assert (steps[3][0][1] == first[1]).all() and steps[3][0] in envs.observation_space
    with pytest.raises(ValueError, match="read-only"):
        steps[3][0][0] = 1


def test_games_and_levels_are_mixed_and_padded():
    envs = pzl.VectorEnv(
        [
            pzl.Game(crates()),
            pzl.Game(crates().replace("Wall,", "Wall, Rock,").replace("LEGEND", "Rock\ngrey\nLEGEND")),
        ],
        num_envs=40,
        level=[1, 2, ["P*"]],
    )
    observations, _ = envs.reset(seed=1)
    assert {envs.play(index).level for index in range(0, 40, 2)} == {0, 1, 2}
    for index, observation in enumerate(observations):
        board = envs.play(index).board()
        assert observation.sum() == board.sum() == observation[tuple(slice(side) for side in board.shape)].sum()


def test_a_turn_that_fails_ends_its_own_episode():
    game = pzl.Game(crates("counter n", SPIN))
    envs = pzl.VectorEnv(game, num_envs=2, level=1)
    envs.reset()
    _, _, terminated, _, info = envs.step([4, 3])
    assert terminated.tolist() == info["_error"].tolist() == [True, False] and "again" in info["error"][0]
    assert envs.step([3, 3])[4]["won"].tolist() == [False, True]
    with pytest.raises(pzl.ScriptError, match="again"):
        game.start().step("x")


def test_bad_arguments_are_named():
    envs = pzl.VectorEnv("sokoban", num_envs=2, level=1)
    for words, deed in [
        ("environment 1 has the action 5", lambda: envs.step([0, 5])),
        ("has the action -1", lambda: envs.step([-1, 0])),
        ("3 actions for 2", lambda: envs.step([0, 0, 0])),
        ("whole number", lambda: envs.step([0.5, 1.0])),
        ("reward must be", lambda: pzl.VectorEnv("sokoban", reward="score")),
        ("num_envs must be", lambda: pzl.VectorEnv("sokoban", num_envs=0)),
        ("number of environments", lambda: pzl.VectorEnv("sokoban", num_envs=10**9)),
        ("a level of each game", lambda: pzl.VectorEnv("sokoban", level=[])),
    ]:
        with pytest.raises(ValueError, match=words):
            deed()


def played(envs):
    actions = numpy.random.default_rng(1).integers(5, size=(30, envs.num_envs))
    return [[part.tolist() for part in envs.step(row)[:4]] for row in actions]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("name", ["classic", "fork"])
def test_a_batch_plays_on_alike_when_pickled_or_forked_and_on_any_threads(name):
    one, two = (pzl.VectorEnv(pzl.Game(DIALECTS[name]), num_envs=9, max_steps=11, threads=n) for n in (1, 2))
    one.reset(seed=5), two.reset(seed=5)
    assert played(one) == played(two)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(played(two)), daemon=True)
    child.start()
    assert played(pickle.loads(pickle.dumps(two))) == played(one) == results.get(timeout=60)


def test_gymnasium_makes_and_wraps_a_batch():
    envs = gymnasium.make_vec("pzl/Game-v0", num_envs=2, game=pzl.Game(crates()), level=1, render_mode="ansi")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    first, _ = envs.reset(seed=0)
    envs.step([3, 0])
    last, _, _, _, info = envs.step([3, 0])
    assert info["episode"]["l"].tolist() == [2, 0] and (first != last).any() and "@" in envs.render()[0]
