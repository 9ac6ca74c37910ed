"""Turns a playbook into a card to take to the table: its lines in sentences, each with what it is worth."""

from typing import Any, NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.confirm import confirm
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.race import Round, race
from boardsim.experiment.statistics.intervals import Interval
from boardsim.experiment.strongest import strongest
from boardsim.habits.expressions import quantities_in
from boardsim.habits.habit import Habit
from boardsim.habits.line import each_left_out
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import instruction, needs_counting
from boardsim.present.results import Block, Grid, Steps, Text
from boardsim.present.words import (
    count,
    gain_columns,
    listing,
    percent,
    percent_range,
    points,
    rate_columns,
    summary_of,
)

SHORTER = (3, 5)
SHORTLIST, TRIAL = 7, 0.25  # the lines from which those versions are cut down, and each trial's share of the games


class Entry(NamedTuple):
    habit: Habit
    worth: Interval
    """What the playbook loses without it."""


class Card:
    """Measures a playbook and its lines when it is made.

    The lines are ranked on some fresh deals, and the rates are from others.

    Lines are weighed more finely here than in a search, so a draft loses those that now clearly do harm.
    """

    def __init__(
        self,
        experiment: Experiment,
        playbook: Playbook,
        field: Player,
        games: int | None,
        share: float,
        *,
        is_draft: bool = False,
    ) -> None:
        setting, base, habits = experiment.setting, playbook.base, playbook.habits
        self.setting, self.base, self.field = setting, base, field
        share /= int(setting.drag(playbook, field))

        def lineup(player: Player) -> Match:
            return setting.match(player, field)

        def deals(*players: Player, part: float = 1.0) -> int:
            return setting.deals(setting.budget(games, *players, field, share=share * part))

        while True:
            drafts = [playbook, *(Playbook(base, each) for each in each_left_out(habits))]
            (weighed,) = confirm(experiment, ([*map(lineup, drafts)], deals(playbook)), measures=["win"])
            entries = [Entry(habit, weighed.win_gain(0, number)) for number, habit in enumerate(habits, 1)]
            self.entries = sorted(entries, key=lambda entry: -entry.worth.value)
            if not (is_draft and (harmful := [each.habit for each in self.entries if each.worth.sign < 0])):
                break
            habits = [each for each in habits if each is not harmful[-1]]
            playbook = Playbook(base, habits)

        def cut_down(places: list[int]) -> Playbook:
            return Playbook(base, [self.habits[each] for each in places])

        # A line may be worth much only beside another, so the best few alone need not make the best short card.
        kept, shorter = list(range(min(len(habits), SHORTLIST))), dict[str, Player]()
        while len(kept) > min(SHORTER):
            trial = Round(deals(playbook, part=TRIAL), 1)
            (kept,) = race(experiment, each_left_out(kept)[::-1], lambda each: lineup(cut_down(each)), [trial])
            if len(kept) in SHORTER:
                shorter[f"{count(len(kept), 'line')}: {listing([str(each + 1) for each in kept])}"] = cut_down(kept)

        versions: dict[str, Player] = {"no lines": base, **dict(reversed(shorter.items()))}
        if habits:
            versions[count(len(habits), "line")] = playbook
        whole = len(versions) - 1
        if strong := strongest(setting):
            versions[f"{strong.label}, the strongest program"] = strong
        played = confirm(experiment, *(([lineup(each)], deals(each)) for each in versions.values()), measures=["win"])
        self.rates = {name: totals.win_rate() for name, totals in zip(versions, played, strict=True)}
        self.win_rate = played[whole].win_rate()
        self.games, self.capped = experiment.games, experiment.capped

    @property
    def habits(self) -> list[Habit]:
        """The most valuable first."""
        return [each.habit for each in self.entries]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"say": instruction(habit), "do": habit.do.text, "when": habit.when and habit.when.text}
            | {"points": habit.points, "counting": needs_counting(habit)}
            | gain_columns(worth)
            for habit, worth in self.entries
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "base": self.base.label,
            "field": self.field.label,
            **rate_columns(self.win_rate),
            "lines": self.rows(),
            "versions": [{"version": name} | rate_columns(rate) for name, rate in self.rates.items()],
        }

    def blocks(self) -> list[Block]:
        game, fair = self.setting.game, percent(1 / self.setting.players)
        if not self.entries:
            alone = f"No simple habit was found that wins more games than the strategy {self.base.label} does alone."
            return [Text(f"{alone} {summary_of(self.base)}".strip())]
        is_ordinary = self.base.label == game.baseline and game.price and game.price.scoring
        scoring = game.price.scoring if game.price and is_ordinary else _starting_from(self.base)
        rivals = "ordinary players" if self.field.label == game.baseline else self.field.label
        wins = f"This card wins {percent(self.win_rate.value)} of games ({percent_range(self.win_rate)})"
        rows = [
            [name, percent(rate.value), percent_range(rate) if rate.half_width else "exact"]
            for name, rate in self.rates.items()
        ]
        return [
            Text(f"A fair share is {fair}.", f"{wins} with {count(self.setting.players, 'player')}, against {rivals}."),
            Text(f"{scoring} Then apply every line that fits.", "Give each move a score, and play the highest."),
            Steps([_step(each) for each in self.entries]),
            *self._glossary(),
            Text("In brackets are the wins in 100 games that you lose by forgetting that line, with a 95% margin."),
            Grid(["the price of simplicity", "wins", "95% interval"], rows),
        ]

    def _glossary(self) -> list[Block]:
        used = {each.name: each for habit in self.habits for node in habit.clauses for each in quantities_in(node)}
        explained = list(dict.fromkeys(each.term.gloss for each in used.values() if each.term.gloss))
        return [Text(" ".join(explained), "Words.")] if explained else []


def _starting_from(base: Player) -> str:
    introduction = f" ({summary_of(base).rstrip('.')})" if base.summary else ""
    return f"Start from the score that the strategy {base.label} gives it{introduction}."


def _step(entry: Entry) -> Text:
    mark = " Needs card counting." if needs_counting(entry.habit) else ""
    return Text(f"{instruction(entry.habit)}{mark} ({points(entry.worth.value)} ± {100 * entry.worth.half_width:.1f})")
