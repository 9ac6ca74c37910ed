"""The PettingZoo and Gymnasium environments, by those libraries' own checks and against `simulate`."""

import pickle

import exact_ladder
import exact_pig
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import LADDER, PIG, refused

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


def test_a_capped_game_is_a_truncation():
    env = bs.env(kit.variant(find_game(PIG), name="short", max_turns=3), field="holder")
    assert episode(env, at_random(0), 0)[1:] == (False, True)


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
