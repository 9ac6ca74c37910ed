"""`playbook` against planted truths, and the cards that it prints."""

import math

import pytest
from support import refused
from toys import HARBOR

import boardsim as bs
from boardsim.analysis.playbook_card.measured import weighed
from boardsim.analysis.playbook_card.worked_turns import worked_turns
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting
from boardsim.games import parks, yellowstone
from boardsim.habit_search.edits import words_to_define
from boardsim.habit_search.playbook_search import PlaybookSearch
from boardsim.habits.lines import terms_in
from boardsim.habits.playbook import Playbook
from boardsim.players.strategy_strings import find_player
from boardsim.present.cards.printed import printed_card
from boardsim.present.results import Grid, Steps, Text

SETTING = Setting.of(HARBOR, None, None, 0)
GOOD = '[[step]]\nwhen = "weather >= 6"\nprefer = "sail"\n'
BAD = '[[step]]\nwhen = "weather <= 2"\nprefer = "sail"\n'
IDLE = '[[step]]\nwhen = "birds >= 5"\navoid = "wave"\n'


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text)
        return tmp_path / "mine.toml"

    return write


@pytest.mark.slow
@pytest.mark.parametrize(("form", "base"), [("checklist", None), ("prices", None), (None, "homebody")])
def test_a_playbook_finds_when_to_sail(tmp_path, form, base):
    """Sailing pays from a weather of 6 on, which is all that there is to know."""
    found = bs.playbook(HARBOR, form=form, base=base, lines=3, games=1000, out=tmp_path / "p.toml")
    trace = bs.trace(HARBOR, [tmp_path / "p.toml", "homebody"], games=300).query("strategy == 'p'")
    assert (trace.sail == (trace.weather >= 6)).mean() > 0.89
    perfect = bs.simulate(HARBOR, ["skipper", "homebody"], games=20_000).summary().iloc[0]
    assert perfect.low - 0.02 < found.high and found.low < perfect.high
    assert 1 <= len(found.frame) <= 3 and found.frame.low.max() > 0
    assert set(found.frame.line) <= {"checklist": {"step"}, "prices": {"price"}, None: {"step", "price"}}[form]
    assert found.best.base.label == (base or "random")
    assert ("not a whole strategy" in str(found)) == bool(base)


@pytest.mark.slow
def test_a_search_goes_on_from_a_written_card_and_keeps_its_words(written):
    start = written(f'base = "homebody"\n{BAD}{IDLE}{GOOD}say = "Sail in good weather."')
    found = bs.playbook(HARBOR, start=start, games=1000)
    assert list(found.frame.say) == ["Sail in good weather."]


def test_a_line_that_gains_nothing_is_left_out(written):
    card = SETTING.player(written(f'base = "homebody"\n{BAD}{IDLE}{GOOD}'))
    experiment, good = Experiment(SETTING, "test"), card.lines[-1]
    assert PlaybookSearch(experiment, card.base, {card.base: 1.0}, lambda draft: 8000).confirmed(card.lines, 3) == [
        good
    ]
    worths = weighed(experiment, card, card.base, 4000)
    assert list(worths) == [good] and worths[good].sign == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [({"form": "pricelist"}, "prices"), ({"start": "skipper"}, "start must be a playbook"), ({"lines": 61}, "lines")],
)
def test_a_mistake_is_refused(options, message):
    with refused(message):
        bs.playbook(HARBOR, **options)


def test_a_playbook_is_not_written_over_its_base(written):
    path = written(GOOD)
    with refused("is an input of this command"):
        bs.playbook(HARBOR, base=path, out=path)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(("game", "most"), [(yellowstone.GAME, 12), (parks.GAME, 35)])
def test_a_shipped_card_is_whole_short_and_printed_in_full(game, most, players):
    card = find_player(game, game.playbooks / f"{players}-players.toml")
    assert card.is_whole and card.made_for.players == players
    assert len(card.lines) <= most and len(words_to_define(card.lines)) <= 2
    assert not any(each.term.counting for each in terms_in(card.lines))
    blocks = printed_card(game, card)
    rows = [each.rows if isinstance(each, Grid) else each.items for each in blocks if isinstance(each, Grid | Steps)]
    assert sum(map(len, rows)) == len(card.lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "games", "target"),
    [(yellowstone.GAME, 2, 4000, 0.88), (yellowstone.GAME, 3, 20_000, 0.45), (yellowstone.GAME, 4, 200_000, 0.3)]
    + [(yellowstone.GAME, 5, 20_000, 0.2), (parks.GAME, 3, 3000, 0.42)]
    + [(parks.GAME, each, 1500, 1 / each) for each in (2, 4, 5)],
)
def test_a_shipped_card_wins(game, players, games, target):
    lineup = [game.playbooks / f"{players}-players.toml", game.baseline]
    assert bs.simulate(game, lineup, players=players, games=games, seed=3).summary().win_rate[0] > target


def test_a_worked_turn_adds_up_to_the_score_that_the_card_plays_by(written):
    card = SETTING.player(written('base = "random"\n[prices]\n"sail * weather" = 2\nsail = -11\nwave = -1'))
    turns = worked_turns(SETTING, card, SETTING.player("homebody"))
    assert len(turns) == 2
    for seen, (told,) in turns:
        weather = seen.position.view.weather
        assert isinstance(told, Text) and f"It comes to {max(2 * weather - 11, 0)}" in told.text
        assert (f"{weather} × 2" in told.text) == (weather > 1)


def test_a_worked_turn_names_only_the_steps_that_ruled_a_move_out(written):
    card = SETTING.player(written(f'base = "random"\n{GOOD}[[step]]\navoid = "sail"\n[[step]]\navoid = "wave"'))
    for seen, (told,) in worked_turns(SETTING, card, SETTING.player("homebody")):
        first = 1 if seen.position.view.weather >= 6 else 2
        assert [each for each in (1, 2, 3) if f"Line {each}" in told.text] == [first, 3]
        assert sum(each > -math.inf for each in seen.position.scores(card).values()) == 1
    assert not worked_turns(SETTING, Playbook(SETTING.player("skipper"), card.lines), SETTING.player("homebody"))
