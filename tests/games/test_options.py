"""Options that are declared once, in the form, and the kit that our games stand on."""

import dataclasses
import re
from enum import IntEnum
from pathlib import Path
from typing import Literal

import pydantic
import pytest
from support import PIG, ROOT

from boardsim import kit
from boardsim.compiler.records import new
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import find_rules


class Bust(IntEnum):
    POT = 3
    WHOLE_SCORE = 1


class Options(kit.Form):
    bust: Bust = Bust.POT
    goal: int = pydantic.Field(default=100, description="The score that wins.")
    second_bust: Bust | None = None
    die: Literal["fair", "loaded"] = "fair"
    odds: float = 0.5
    open_hands: bool = False
    cards: Path | None = None


LAYOUT = kit.Layout(
    max_players=2, max_moves=1, view={}, move={}, options=Options, rules={"table": kit.Field(kit.INT, shape=2)}
)
GAME = dataclasses.replace(find_game(PIG), layout=LAYOUT, options=kit.Form)


def test_the_layout_takes_its_rule_fields_from_the_form():
    assert LAYOUT.rules.names == ("bust", "goal", "second_bust", "die", "odds", "open_hands", "table")
    assert LAYOUT.rule_fields["goal"] == kit.Field(kit.INT, "The score that wins.")
    assert LAYOUT.rule_fields["bust"].doc == "3 for `pot`, 1 for `whole_score`."


@pytest.mark.parametrize("bust", [" Whole-Score", Bust.WHOLE_SCORE])
def test_an_enum_is_a_word_outside_and_its_value_inside(bust):
    rules = find_rules(GAME, {"bust": bust, "die": "loaded", "odds": 0.25})
    record = new(LAYOUT.rules, rules.content)
    assert (record.bust, record.second_bust, record.die, record.odds) == (1, 0, 1, 0.25)
    assert str(rules) == "bust=whole_score, die=loaded, odds=0.25"
    assert find_rules(GAME, rules.options).content == rules.content


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (1, "bust must be 'pot' or 'whole_score', not 1."),
        (True, "bust must be 'pot' or 'whole_score', not 'true'."),
        ("pots", "bust cannot be 'pots'. Did you mean 'pot'?"),
    ],
)
def test_an_enum_takes_only_its_words(value, message):
    with pytest.raises(kit.BoardsimError, match=re.escape(message)):
        find_rules(GAME, {"bust": value})


def test_the_manual_lists_the_whole_kit():
    section = (ROOT / "docs" / "adding-a-game.md").read_text().partition("## The kit")[2].partition("\n## ")[0]
    cells = re.findall(r"^\|[^|]*\|([^|]*)\|", section, re.M)
    assert sorted(re.findall(r"\w+", "".join(cells[2:]))) == sorted(kit.__all__)
