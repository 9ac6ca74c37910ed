"""The PettingZoo and Gymnasium environments, by those libraries' own checks and against `simulate`."""

import copy
import multiprocessing
import pickle

import exact_ladder
import exact_pig
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import LADDER, PIG, posix, refused

import boardsim as bs
from boardsim import kit
from boardsim.engine.model.registry import find_game

GAMES = pytest.mark.parametrize(
    ("game", "field"), [("yellowstone", "cautious"), ("parks", "balanced"), (PIG, "holder")]
)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:(gymnasium|pettingzoo)")


def episode(env, choose, seed):
    """Plays one game of a Gymnasium environment, and returns its last step."""
    observation, _ = env.reset(seed=seed)
    while True:
        observation, reward, terminated, truncated, _ = env.step(choose(observation))
        if terminated or truncated:
            return reward, terminated, truncated
        assert reward == 0


def at_random(seed):
    generator = np.random.default_rng(seed)
    return lambda observation: generator.choice(np.flatnonzero(observation["action_mask"]))


@GAMES
def test_the_libraries_checks_pass(game, field):
    api_test(bs.env(game), num_cycles=300)
    seed_test(lambda: bs.env(game), num_cycles=100)
    check_env(bs.env(game, field=field))


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_an_action_keeps_its_meaning_and_the_games_are_the_engines(game):
    env, meanings = bs.env(game), {}
    for seed in range(3):
        env.reset(seed=seed)
        here, choose = bs.new_game(game, seed=seed), at_random(seed)
        while not here.is_over:
            legal = env.legal_moves()
            assert sorted(legal.values()) == sorted(map(str, here.moves()))
            assert env.agent_selection == f"player_{here.to_move - 1}"
            for action, move in legal.items():
                words = move.split()[: 2 if move.startswith(("walk", "copy")) else None]  # not the site that lies there
                assert (
                    meanings.setdefault(action, words[: 1 if words[0] == "copy" else 9])
                    == words[: 1 if words[0] == "copy" else 9]
                )
            action = choose(env.last()[0])
            env.step(action)
            here = here.play(legal[action])
        assert [seat for seat, reward in enumerate(env.rewards.values(), 1) if reward] == here.winners


def test_an_observation_has_no_secret():
    """Two deals that differ only in what the first seat cannot see."""
    game = find_game("yellowstone")
    usual = game.setup

    def swapped(state):
        usual(state)
        state.cards[1], state.cards[2] = state.cards[2], state.cards[1]
        state.deck[0], state.deck[5] = state.deck[5], state.deck[0]

    one, other = bs.env(game), bs.env(kit.variant(game, name="swapped", setup=swapped))
    one.reset(seed=1), other.reset(seed=1)
    same = [np.array_equal(*(env.observe(each)["observation"] for env in (one, other))) for each in one.agents]
    assert same == [True, False, False, True]


def test_an_agent_that_holds_at_twenty_does_as_holder_does():
    def holder(env):
        pot, score = (env.observation_names.index(each) for each in ("pot", "score"))
        return lambda seen: int(seen["observation"][pot] >= min(20, 100 - seen["observation"][score]))

    env = pickle.loads(pickle.dumps(bs.env(PIG, field="holder", seat=1)))
    wins = np.mean([episode(env, holder(env), seed)[0] for seed in range(1500)])
    assert wins == pytest.approx(exact_pig.first_player_chance(), abs=0.035)
    env = bs.env(PIG, players=1, field="holder", aim="fewest turns")
    turns = -np.mean([episode(env, holder(env), seed)[0] for seed in range(500)])
    assert turns == pytest.approx(exact_pig.turns_alone(), abs=0.6)


def test_the_agent_plays_every_seat_of_its_team():
    env = bs.env(LADDER, players=3, field="spacer")
    wins = np.mean([episode(env, lambda seen: 0, seed)[0] for seed in range(2000)])
    assert wins == pytest.approx(1 / 120, abs=0.007)  # always the lowest rung: the five cards must come in order
    assert wins < exact_ladder.chance(0.4)


def test_a_capped_game_is_paid_and_so_is_no_truncation():
    short = kit.variant(find_game(PIG), name="short", max_turns=4)
    env = bs.env(short, field="holder")
    assert episode(env, at_random(0), 0)[1:] == (True, False)
    env, choose = bs.env(short), at_random(0)
    env.reset(seed=0)
    while not env.terminations["player_0"]:
        env.step(choose(env.last()[0]))
    assert sum(env.rewards.values()) == 1 and not any(env.truncations.values())
    assert env.infos["player_1"] == {"capped": True}


def test_an_illegal_action_ends_the_game_at_a_loss():
    env = bs.env(PIG, field="holder")
    env.reset(seed=0)
    assert env.action_masks().tolist() == [True, False]
    assert env.step(1)[1:] == (-1, True, False, {"illegal_action": True})
    with refused("Call reset"):
        env.step(0)
    env = bs.env(PIG)
    env.reset(seed=0)
    env.step(7)
    assert env.rewards == {"player_0": -1, "player_1": 0} and all(env.terminations.values())


@pytest.mark.parametrize(("teams", "players", "losers"), [(1, 2, [0, 1]), (2, 4, [0, 2])])
def test_partners_share_the_loss_for_an_illegal_action(teams, players, losers):
    game = kit.variant(find_game(LADDER), name="teams", teams=teams, usual_players=players)
    env = bs.env(game, aim="fewest turns")
    env.reset(seed=0)
    env.step(99)
    rewards = list(env.rewards.values())
    assert rewards == [rewards[0] if seat in losers else 0 for seat in range(players)]
    assert rewards[0] <= -game.max_turns


def first_observation(env):
    env.reset()
    return env.last()[0] if hasattr(env, "agents") else env.step(next(iter(env.legal_moves())))[0]


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("field", [None, "cautious"])
@pytest.mark.parametrize("has_been_reset", [False, True])
def test_forked_copies_without_a_seed_deal_different_games(field, has_been_reset):
    env, fork = bs.env("yellowstone", field=field), multiprocessing.get_context("fork")
    first_observation(env if has_been_reset else bs.env("yellowstone", field=field))
    seen = fork.SimpleQueue()
    for _ in range(3):
        fork.Process(target=lambda: seen.put(first_observation(env)["observation"].tobytes())).start()
    assert len({seen.get() for _ in range(3)}) == 3


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_game_is_the_same_game(duplicate):
    def rest_of(env, steps=10_000):
        seen, choose = [], at_random(1)
        while env.legal_moves() and len(seen) < steps:
            seen.append(env.legal_moves())
            env.step(choose({"action_mask": np.isin(np.arange(1000), list(seen[-1]))}))
        return seen

    for env in (bs.env("yellowstone"), bs.env("yellowstone", field="random")):
        env.reset(seed=3)
        rest_of(env, 7)
        twin = duplicate(env)
        assert rest_of(twin) == rest_of(env) != []
        env.reset(), twin.reset()
        assert rest_of(twin, 5) == rest_of(env, 5)


@GAMES
def test_a_registered_environment_gives_frames_of_one_size(game, field):
    spec = gymnasium.envs.registration.EnvSpec("Game-v0", bs.env, kwargs={"game": game, "field": field})
    env = gymnasium.make(spec, render_mode="rgb_array")
    seen, _ = env.reset(seed=0)
    first = env.render()
    env.step(at_random(0)(seen))
    assert first.shape == env.render().shape == (720, 960, 3) and first.dtype == np.uint8
    assert first.min() < 100 and (first != env.render()).any()


def test_rescaling_by_the_bounds_keeps_positions_apart():
    env = bs.env(PIG, field="holder")
    box, names = env.observation_space["observation"], env.observation_names
    bounds = dict(zip(names, zip(box.low, box.high, strict=True), strict=True))
    assert (bounds["pot"], bounds["over"], bounds["turns"]) == ((-np.inf, np.inf), (0, 1), (0, np.inf))
    env = gymnasium.wrappers.TransformObservation(env, lambda seen: seen["observation"], box)
    low, high = (np.where(np.isinf(ends), ends, end) for ends, end in ((box.low, 0), (box.high, 1)))
    rescaled = gymnasium.wrappers.RescaleObservation(env, low, high)
    plain = {env.reset(seed=seed)[0].tobytes(): rescaled.reset(seed=seed)[0].tobytes() for seed in range(200)}
    assert len(set(plain.values())) == len(plain) > 3


@pytest.mark.parametrize("field", [None, "holder"])
def test_a_wrong_call_is_refused_in_words_and_changes_nothing(field):
    env = bs.env(PIG, field=field, render_mode="ansi")
    calls = [lambda: env.step(0), env.legal_moves, env.render]
    calls += [env.action_masks] if field else [env.last, env.agent_iter, lambda: env.observe("player_0")]
    for call in calls:
        with refused("Call reset first"):
            call()
    env.reset(seed=0)
    before = env.render()
    for action in (0.7, 0.0, "0", None, [0], np.array([0, 1])):
        with refused("An action is a whole number from 0 to 1"):
            env.step(action)
    assert env.render() == before
    env.step(np.array(0))
    with refused("seed must be at least 0"):
        env.reset(seed=-1)
