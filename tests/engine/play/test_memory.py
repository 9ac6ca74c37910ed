"""Strategies with a memory."""

import pickle

import joblib
import numpy as np
import pytest
from support import PIG, refused

import boardsim as bs
from boardsim import kit
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.experiment.recording import Recording
from boardsim.experiment.setting import Setting
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import Playbook
from boardsim.players.override import Override
from boardsim.players.recorder import DecisionRecorder

GAME = find_game(PIG)
after, next_moves, uniform, state_of = strategy_tools(GAME.layout)
COUNT = {"seen": kit.Field(kit.INT)}


@bs.strategy("pig", memory=COUNT)
def counter(view, moves, scores, memory, every=4):
    """Holds at each fourth decision of its game. Its score for holding tells the count."""
    memory.seen += 1
    for index in range(len(moves)):
        scores[index] = 0.0 if moves[index].roll else memory.seen * (1.0 if memory.seen % every == 0 else -1.0)


def holds_by_its_count(player, **options):
    decisions = bs.trace(PIG, [player, "holder"], games=30, **options).query("strategy != 'holder'")
    count = decisions.groupby("game_id").cumcount() + 1
    return (decisions.roll == ((count % 4 != 0) | (decisions.pot == 0))).all()


def test_it_is_zeroed_for_each_game_and_shown_forced_decisions():
    assert holds_by_its_count(counter)


def test_each_seat_has_its_own():
    decisions = bs.trace(PIG, counter, players=3, games=10)
    count = decisions.groupby(["game_id", "seat"]).cumcount() + 1
    assert (decisions.roll == ((count % 4 != 0) | (decisions.pot == 0))).all()


def test_two_hundred_replays_equal_their_run_on_any_cores():
    frame = bs.simulate(PIG, [counter, "holder"], games=200, jobs=1).frame
    with joblib.parallel_config("loky"):
        assert bs.simulate(PIG, [counter, "holder"], games=200, jobs=2).frame.equals(frame)
    for game_id, rows in frame.groupby("game_id"):
        assert bs.replay(PIG, [counter, "holder"], game_id=game_id).frame.equals(rows.reset_index(drop=True))


def test_a_memory_alone_changes_no_game():
    @bs.strategy("pig", memory=COUNT)
    def idle(view, move, memory):
        memory.seen += 1
        return 0.0

    with pytest.warns(UserWarning, match="same score"):
        with_memory = bs.simulate(PIG, [idle, "holder"], games=100).frame
    assert with_memory.score.equals(bs.simulate(PIG, ["random", "holder"], games=100).frame.score)


def test_it_goes_on_under_a_caller_a_playbook_and_a_wrapper():
    @bs.strategy("pig")
    def caller(view, moves, scores):
        for move in moves:
            ahead = after(view, move)
            further = next_moves(ahead)
            if len(further):
                counter(ahead, further, np.zeros(len(further)))
        counter(view, moves, scores)

    always, never = (Habit(read_condition(each, GAME.quantities, "do")) for each in ("pot >= 0", "pot < 0"))
    holder = GAME.strategies[-1]
    for player in (caller, Playbook(counter, [never]), Override(holder, counter, [always])):
        assert holds_by_its_count(player), player
    assert holds_by_its_count(Override(counter, counter, [always]))


def test_a_look_ahead_has_a_copy():
    @bs.strategy("pig", memory=COUNT)
    def count(view, move, memory):
        memory.seen += 1
        return 1.0 * memory.seen

    @bs.strategy("pig")
    def peeker(view, move):
        return count(view, move) + 100 * count(after(view, move), move)

    here = bs.position({"game": "pig", "pot": 5, "player": [{}, {}]}, game=PIG)
    assert list(here.scores(peeker).values()) == [1 + 100 * 2, 2 + 100 * 3]


def test_a_forced_decision_is_not_recorded():
    match = Setting.of(PIG, 2, None, 0).match(DecisionRecorder(counter, []), "holder")
    noted = Recording(match, range(5))
    assert (np.bincount(noted.decision) == 2).all()


def test_a_position_shows_it_the_game_so_far():
    played = bs.replay(PIG, [counter, "holder"], seed=3)
    own = [(here, move) for here, move in zip(played.positions, played.moves, strict=False) if here.to_move == 1]
    for number in (*range(len(own)), 5, 5, 2):
        here, move = own[number]
        assert here.choose(counter) == move and abs(here.scores(counter).get("hold", number + 1)) == number + 1
    assert pickle.loads(pickle.dumps(own[-1][0])).scores(counter) == own[-1][0].scores(counter)


def test_rollouts_go_on_from_the_movers_memory():
    """With a goal of 1, the first to hold wins. Having seen three decisions, `late` holds at its next."""

    @bs.strategy("pig", memory=COUNT)
    def late(view, moves, scores, memory):
        memory.seen += 1
        for index in range(len(moves)):
            scores[index] = moves[index].roll == (memory.seen != 4)

    games = (bs.new_game(PIG, rules={"goal": 1}, seed=seed).play("roll").play("roll") for seed in range(20))
    here = next(each for each in games if each.state.turns == 0)
    assert bs.advise(here, base=late, rollouts=600).frame.set_index("move").win_rate["roll"] >= 0.79  # 5 in 6, or more
    searched = bs.simulate(PIG, [bs.search(counter, rollouts=2), "holder"], games=4)
    assert (
        searched.frame.score[:2].tolist()
        == bs.replay(PIG, [bs.search(counter, rollouts=2), "holder"]).frame.score.tolist()
    )


def test_the_scratch_pad_carries_nothing_into_the_next_game():
    pad_of = kit.scratch_pad(GAME.layout, np.dtype([("seen", "i8")]))

    @bs.strategy("pig")
    def scribbler(view, move):
        pad = pad_of(view)
        pad.seen += move.roll
        return 1.0 * (move.roll == (view.pot < (30 if pad.seen > 10 else 10)))

    frame = bs.simulate(PIG, [scribbler, "holder"], games=40, jobs=1).frame
    for game_id, rows in frame.groupby("game_id"):
        assert bs.replay(PIG, [scribbler, "holder"], game_id=game_id).frame.equals(rows.reset_index(drop=True))


def test_mistakes():
    with refused("takes a memory, so give its fields"):
        bs.strategy("pig")(lambda view, move, memory: 0.0)
    with refused(r"must take \(view, move, memory\)"):
        bs.strategy("pig", memory=COUNT)(lambda view, move: 0.0)
    with refused("dict of fields"):
        bs.strategy("pig", memory={"seen": int})
    with refused("at most 4,096 bytes, not 8,000"):
        bs.strategy("pig", memory={"seen": kit.Field(kit.INT, shape=2000)})
    with refused("ask it about all the moves at once"):
        bs.simulate(PIG, bs.strategy("pig")(lambda view, move: counter(view, move)), games=2)
