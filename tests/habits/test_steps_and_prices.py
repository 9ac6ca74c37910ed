"""Checklists and price lists, against what their rules say."""

import math
import pickle

import pandas as pd
import pytest
from support import refused

import boardsim as bs
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.games import parks, yellowstone
from boardsim.games.parks import terms as parks_terms
from boardsim.games.yellowstone import Kind, terms
from boardsim.habits.playbook_file import playbook_text
from boardsim.habits.sentences import sentence_for
from boardsim.players.strategy_strings import find_player

CHECKLIST = """
base = "random"

[[step]]
decision = "card"
when = "hand_size >= 4"
prefer = "number in (1, 7) and cost <= 1"

[[step]]
decision = "card"
least = "cost - bonus"

[[step]]
when = "kind == place and cost >= 1"
most = "from_middle"

[[step]]
decision = "Second card"
avoid = "kind == place and cost >= 1"
say = "Never pay for a second card."

[[step]]
prefer = "refills"
"""
PRICES = """
base = "random"

[prices]
points = 4
"sun_change + water_change" = 2
sites_skipped = -3
"site == lookout" = 5
"(kind == buy) * seasons_left" = { price = 1.5, say = "Gear, for each season after this one" }
"""


@pytest.fixture
def written(tmp_path):
    def write(text, name="mine.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def by_the_checklist(view, moves):
    def narrowed(left, about, key):
        best = max((key(each) for each in left if about(each)), default=0)
        return [each for each in left if not about(each) or key(each) == best]

    def places(move):
        return move.kind == Kind.PLACE

    if view.hand_size >= 4:
        moves = narrowed(moves, places, lambda move: move.number in (1, 7) and move.cost <= 1)
    moves = narrowed(moves, places, lambda move: move.bonus - move.cost)
    moves = narrowed(moves, lambda move: places(move) and move.cost >= 1, lambda move: abs(move.number - 4))
    if view.played == 1 and view.hand_size >= 1:
        moves = narrowed(moves, bool, lambda move: not (places(move) and move.cost >= 1))
    return narrowed(moves, bool, lambda move: terms.refills(view, move))


def test_each_step_narrows_the_moves_that_it_is_about_unless_it_would_leave_none(written):
    card = find_player(yellowstone.GAME, written(CHECKLIST))
    for here in bs.replay("yellowstone", [card, "recycler"], players=3).positions[:-1]:
        left = [move for move, score in here.scores(card).items() if score > -math.inf]
        assert left == by_the_checklist(here.view, here.moves())


def test_prices_add_up_as_the_same_terms_do_in_python(written):
    @bs.strategy("parks")
    def twin(view, move):
        tokens = move.gain[parks.Token.SUN] + move.gain[parks.Token.WATER]
        tokens -= move.pay[parks.Token.SUN] + move.pay[parks.Token.WATER]
        total = 4 * move.points + 2 * tokens - 3 * parks_terms.sites_skipped(view, move)
        return total + 5 * (move.site == parks.Site.LOOKOUT) + 1.5 * (move.kind == parks.Kind.BUY) * (4 - view.season)

    one, other = (bs.simulate("parks", [each, "balanced"], games=60).frame for each in (written(PRICES), twin))
    pd.testing.assert_frame_equal(one.drop(columns="strategy"), other.drop(columns="strategy"))


def test_never_comes_before_the_steps_and_the_base_chooses_among_what_they_leave(written):
    text = '[[step]]\nmost = "cost"\n[[habit]]\ndo = "cost >= 3"\npoints = "never"\n[prices]\ncolumn = 10'
    card = find_player(yellowstone.GAME, written(text))
    for here in bs.replay("yellowstone", "cautious").positions[:-1:5]:
        allowed = [each for each in here.moves() if each.cost < 3] or here.moves()
        left = [each for each in allowed if each.cost == max(other.cost for other in allowed)]
        base = here.scores("cautious")
        expected = {each: base[each] + 10 * each.column if each in left else -math.inf for each in base}
        assert here.scores(card) == pytest.approx(expected)


@pytest.mark.parametrize(("game", "text"), [(yellowstone.GAME, CHECKLIST), (parks.GAME, PRICES)])
def test_a_card_is_the_same_after_writing_and_after_pickling(written, game, text):
    card = find_player(game, written(text))
    again = find_player(game, written(playbook_text(game, card, "A heading"), "again.toml"))
    assert [*map(sentence_for, again.lines)] == [*map(sentence_for, card.lines)]
    assert again.dependencies.digest == card.dependencies.digest == pickle.loads(pickle.dumps(card)).dependencies.digest


def test_a_price_is_a_parameter(written):
    card = find_player(parks.GAME, f"{written(PRICES)}(price_3=-1)")
    assert [each.points for each in card.lines] == [4, 2, -1, 5, 1.5]


def test_a_card_at_another_table_says_so(written):
    path = written(f"players = 4\n{CHECKLIST}")
    bs.simulate("yellowstone", [path, "cautious"], players=4, games=4)
    with pytest.warns(StrategyWarning, match="mine .*4 players.*with 3"):
        bs.simulate("yellowstone", [path, "cautious"], players=3, games=3)
    with pytest.warns(StrategyWarning, match="may win less with 4 players and .*hand_size"):
        bs.simulate("yellowstone", [path, "cautious"], players=4, games=4, rules={"hand_size": 5})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[step]]\nwhen = "round == 2"', "step 1 does nothing"),
        ('[[step]]\nprefer = "stacks"\nleast = "cost"', "step 1 has both prefer and least"),
        ('[[step]]\nprefer = "cost"', "step 1 prefer: cost is a number"),
        ('[[step]]\nleast = "cots"', "step 1 least: .*cost"),
        ('[[step]]\nleast = "kind"', "step 1 least: kind goes by words"),
        ('[[step]]\ndecision = "refil"\nleast = "cost"', "step 1 decision: .*refill"),
        ('[[step]]\nprefers = "stacks"', "prefer"),
        ("[prices]\ncots = 1", 'prices "cots": .*cost'),
        ('[prices]\ncost = "never"', 'prices "cost" must be a number'),
        ('[prices]\ncost = "a lot"', 'prices "cost"'),
        ("players = 9\n[prices]\ncost = 1", "players: "),
    ],
)
def test_a_mistake_names_the_file_and_the_key(written, text, message):
    with pytest.raises(bs.BoardsimError, match=f"mine.toml: .*{message}"):
        find_player(yellowstone.GAME, written(text))


def test_a_step_that_divides_by_zero_is_named(written):
    with refused("step 1 least: 'cost / pile_size' divides by zero"):
        bs.simulate("yellowstone", written('[[step]]\nleast = "cost / pile_size"'), games=4)


@pytest.mark.parametrize(
    ("game", "line", "sentence"),
    [
        ("yellowstone", '[[step]]\ndecision = "card"\nmost = "from_middle"', "Place a card that is furthest from 4."),
        (
            "yellowstone",
            '[[step]]\nwhen = "round >= 3"\navoid = "kind == draw"',
            "If it is round 3 or later, do not draw back up.",
        ),
        ("parks", "[prices]\nsites_skipped = -3", "Each site that the hiker skips: −3."),
        ("parks", '[prices]\n"(kind == buy) * seasons_left" = 2', "Buy gear, for each season after this one: +2."),
    ],
)
def test_a_line_in_words(written, game, line, sentence):
    (only,) = find_player({"parks": parks.GAME, "yellowstone": yellowstone.GAME}[game], written(line)).lines
    assert sentence_for(only) == sentence
