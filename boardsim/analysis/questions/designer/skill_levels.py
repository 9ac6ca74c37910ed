"""A designer's question is put to a table of ordinary players, and to one of strong players."""

import math
from typing import NamedTuple

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import Interval
from boardsim.present.results import Text


class SkillLevel(NamedTuple):
    """Describes a table at which everyone plays alike."""

    name: str
    player: Player
    deals: range


def skill_levels(inquiry: Inquiry, ordinary_share: float, strong_share: float) -> list[SkillLevel]:
    """Returns a table of the field, and one of the strongest player. The shares are in budgets."""
    setting, strong = inquiry.setting, inquiry.strong
    tables = [("ordinary players", inquiry.field, ordinary_share)]
    if strong and strong.label != inquiry.field.label:
        tables.append(("strong players", strong, strong_share))
    return [SkillLevel(name, player, _deals(inquiry, setting, player, share)) for name, player, share in tables]


class OtherTable(NamedTuple):
    group: str
    label: str
    match: Match
    deals: range


def other_tables(inquiry: Inquiry, share: float) -> list[OtherTable]:
    """Seats ordinary players at the question's other player counts and rules, and among its other fields."""
    setting, field = inquiry.setting, inquiry.field
    fields = [each for each in inquiry.other_fields() if not inquiry.strong or each.label != inquiry.strong.label]
    cases = [
        *(("players", each.with_players, each, field) for each in inquiry.other_counts()),
        *(("opponents", f"among {each.label}", setting, each) for each in fields),
        *(("rules", label, each, field) for label, each in inquiry.other_rules()),
    ]
    return [
        OtherTable(group, label, each.match(player), _deals(inquiry, each, player, share))
        for group, label, each, player in cases
    ]


def _deals(inquiry: Inquiry, setting: Setting, player: Player, share: float) -> range:
    """Returns new deals for one table. Where everyone plays alike, a deal is one game."""
    return inquiry.experiment.deals("tables", setting.teams * inquiry.deals(setting, player, share=share))


def disagree(one: Interval, other: Interval, margin: float) -> bool:
    """Says whether two independent estimates differ clearly, and by more than `margin`."""
    return abs(one.value - other.value) > max(math.hypot(one.half_width, other.half_width), margin)


def on_strong_play(tables: list[SkillLevel], differences: list[str]) -> list[Text]:
    if len(tables) == 1:
        return []
    who = f"That is {tables[1].player.label} in every seat."
    if differences:
        return [Text(f"{' '.join(differences)} {who}", "Strong players differ.")]
    return [Text(who, "Strong players show no clear difference.")]
