"""The search for a card, in either form: stages of edits, which judges propose and real games decide."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.progress import progress
from boardsim.experiment.strongest import strongest
from boardsim.habit_search.checklists import ChecklistEditor
from boardsim.habit_search.conditions import card_terms
from boardsim.habit_search.critic import Critic
from boardsim.habit_search.decisions import BASE, Decisions
from boardsim.habit_search.edits import Edit, applied, can_be_read
from boardsim.habit_search.price_lists import PriceListEditor
from boardsim.habit_search.trials import Effect, Trials
from boardsim.habits.expressions import Node, factors
from boardsim.habits.line import Line
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.playbook import Playbook
from boardsim.habits.step import Step, decision_kinds

FormName = Literal["checklist", "prices"]
MOST_LINES: dict[FormName, int] = {"checklist": 12, "prices": 35}
AT_ONCE: dict[FormName, int] = {"checklist": 4, "prices": 7}  # edits in a draft. Steps get in one another's way.
STAGES, TRYOUT = 8, 1  # in all, and for each form before the better one is picked
FIRST_DRAFT: dict[FormName, float] = {"checklist": 0.75, "prices": 1.0}  # of the lines that there is room for
DECISIONS, CRITIC, PICKING = 16_000, 0.04, 0.3  # the last two are shares of a stage's games
LOOKS = 3  # at a line whose worth is in doubt
REMEMBERED = 4  # stages for which a line that failed is not tried again
SIZES = (1, 2, 3, 5, 8, 12, 18)  # how many of a stage's best edits are tried together
MAYBE, FLATTERED, PROBABLY, CLEARLY = 0.5, 0.7, 1.0, 2.0  # in standard errors


@dataclass
class Draft:
    form: FormName
    most: int
    lines: list[Line]
    failed: list[set[object]] = field(default_factory=list)
    """For each stage, the ideas that it tried and did not keep."""
    earlier: list[list[Line]] = field(default_factory=list)


class PlaybookSearch:
    """Searches for lines on top of `base`. `games_for` gives the games of a stage that starts from a draft."""

    def __init__(
        self,
        experiment: Experiment,
        base: Player,
        opponents: Mapping[Player, float],
        games_for: Callable[[Player], int],
    ) -> None:
        self._experiment, self._base, self._games_for = experiment, base, games_for
        self._field, self._trials = max(opponents, key=opponents.__getitem__), Trials(experiment, base, opponents)
        self._critic = Critic(experiment, base, self._field)
        self._terms, self._kinds = card_terms(experiment.setting.game), decision_kinds(experiment.setting.game)
        self._is_whole = Playbook(base, []).is_whole
        self._unit = 1.0 if self._is_whole else 0.5  # of a price

    def best_lines(self, most: Mapping[FormName, int], start: Sequence[Line] = (), stages: int = STAGES) -> list[Line]:
        """`most` has the forms to try, with the lines that each may have."""
        drafts = [Draft(form, room, list(start)) for form, room in most.items()]
        with progress("Searching", stages + 1) as advance:
            if self._is_whole and not start:
                self._begin(drafts)
            for stage in range(stages):
                if stage == TRYOUT and len(drafts) > 1:
                    best = self._trials.best(
                        [each.lines for each in drafts], int(PICKING * self._games(drafts[0].lines))
                    )
                    drafts = [next(each for each in drafts if each.lines is best)]
                for draft in drafts:
                    draft.earlier.append(draft.lines)
                    self._improve(draft, self._games(draft.lines) // len(drafts))
                advance(1)
            return self.confirmed(self._best_of_all(drafts[0]), drafts[0].most)

    def _best_of_all(self, draft: Draft) -> list[Line]:
        """Luck can make a stage a step back. So the last draft must beat some earlier ones, the first among them."""
        alive = [draft.lines, *draft.earlier[::2][::-1]]
        alive = [list(each) for each in dict.fromkeys(map(tuple, alive)) if len(each) <= max(draft.most, len(alive[0]))]
        return self._trials.best(alive, self._games(draft.lines)) if len(alive) > 1 else draft.lines

    def confirmed(self, lines: list[Line], most: int) -> list[Line]:
        """Leaves out the lines that show no gain on fresh deals, and any over the `most`.

        Two lines may each make up for the other, so only half of them go at a time, and the rest are weighed anew.
        """
        lines = list(dict.fromkeys(lines))
        games, doubtful = self._games(lines) // 2, list(lines)
        while doubtful:
            worths = self._worths(lines, doubtful, games, len(lines) > most)
            doubtful.sort(key=lambda each: worths[each].gain)
            idle = [each for each in doubtful if worths[each].in_errors < PROBABLY] or doubtful[
                : max(len(lines) - most, 0)
            ]
            gone = idle[: -(-len(idle) // 2)]
            lines, games = [each for each in lines if each not in gone], self._games(lines) // 5
            doubtful = [each for each in (doubtful if len(lines) > most else idle) if each not in gone]
        return lines

    def _worths(self, lines: list[Line], wanted: list[Line], games: int, all_count: bool) -> dict[Line, Effect]:
        """The first look settles most lines, which leaves more games for each of the rest."""
        worths: dict[Line, Effect] = {}
        for _ in range(LOOKS):
            if wanted:
                found = self._trials.worths(lines, [*map(lines.index, wanted)], games)
                worths |= {
                    line: worths[line].pooled(new) if line in worths else new
                    for line, new in zip(wanted, found, strict=True)
                }
                wanted = [each for each in wanted if worths[each].in_errors < CLEARLY or all_count]
        return worths

    def _games(self, lines: Sequence[Line]) -> int:
        return self._games_for(Playbook(self._base, lines))

    def _begin(self, drafts: list[Draft]) -> None:
        """Writes each form's first draft from ordinary games, as random ones reach no position worth learning from."""
        ordinary = self._experiment.setting.player(self._experiment.setting.game.baseline)
        editors = self._editors(ordinary, [], 3 * self._games_for(ordinary))
        for draft in drafts:
            draft.lines = editors[draft.form].first_draft(max(int(FIRST_DRAFT[draft.form] * draft.most), 1))

    def _editors(
        self, player: Player, lines: list[Line], games: int
    ) -> dict[FormName, ChecklistEditor | PriceListEditor]:
        """Records a player's decisions, with the regrets of its own critic and of the strongest player."""
        critic, strong = self._critic.judge_for(player, int(CRITIC * games)), strongest(self._experiment.setting)
        scores = Playbook(self._base, [each for each in lines if not isinstance(each, Step)])
        terms = [*self._terms, *(each for kind in self._kinds for each in kind.when.clauses), *_nodes_in(lines)]
        advisors = [scores, strong, critic] if strong else [scores, critic]
        decisions = Decisions(self._experiment, player, self._field, advisors, min(DECISIONS, games // 6 + 200), terms)
        judges = range(len(advisors), BASE, -1)
        return {
            "checklist": ChecklistEditor(decisions, judges, self._terms, self._kinds),
            "prices": PriceListEditor(decisions, judges, self._terms, self._unit),
        }

    def _improve(self, draft: Draft, games: int) -> None:
        if draft.form == "prices" and draft.lines:
            games //= 2
            draft.lines = self._trials.repriced(draft.lines, self._unit, games)
        lines, failed = draft.lines, set().union(*draft.failed[-REMEMBERED:])

        def is_wanted(edit: Edit) -> bool:
            return _idea(lines, edit) not in failed and can_be_read(applied(lines, [edit]), lines)

        edits = self._editors(Playbook(self._base, lines), lines, games)[draft.form].edits(lines, is_wanted)
        if not edits:
            return
        effects = self._trials.effects(lines, edits, games, AT_ONCE[draft.form])
        versions = _versions(lines, effects, draft.most)
        if len(versions) > 1:
            drafts = [applied(lines, each) for each in versions]
            expected = [_expected(each, effects) for each in versions]
            draft.lines = self._trials.best_version(drafts, expected, int(PICKING * games))
        draft.failed.append({_idea(lines, each) for each in edits if each.line and effects[each].in_errors < MAYBE})


def _versions(lines: list[Line], effects: dict[Edit, Effect], most: int) -> list[list[Edit]]:
    """Returns no edits, the best one, the best two, and so on.

    Where that makes too many, the lines that are missed least give way.
    """
    best: dict[object, Edit] = {}
    for edit in sorted(effects, key=lambda each: effects[each].error - effects[each].gain):
        if effects[edit].in_errors > MAYBE:
            best.setdefault(edit if edit.removes is None else edit.removes, edit)
    drops = sorted((each for each in effects if each.line is None), key=lambda each: -effects[each].gain)
    versions: list[list[Edit]] = [[]]
    for size in sorted({min(each, len(best)) for each in (*SIZES, len(best))} - {0}):
        edits = [*best.values()][:size]
        spare = [each for each in drops if all(each.removes != other.removes for other in edits)]
        edits += spare[: max(len(applied(lines, edits)) - most, 0)]
        edited = applied(lines, edits)
        if len(edited) <= max(most, len(lines)) and can_be_read(edited, lines):
            versions.append(edits)
    return versions


def _expected(edits: Sequence[Edit], effects: dict[Edit, Effect]) -> Effect:
    """Each was picked as one of the best, which flatters it. And several may gain by the same decisions."""
    gains = [effects[each].gain - FLATTERED * effects[each].error for each in edits]
    overlap = sum(sorted(max(each, 0.0) for each in gains)[:-1]) / 2
    return Effect(sum(gains) - overlap / 2, math.hypot(overlap, *(effects[each].error for each in edits)))


def _idea(lines: list[Line], edit: Edit) -> object:
    """Returns what an edit tries, in a form that outlasts changes to other lines and to its price."""
    old = None if edit.removes is None else lines[edit.removes]
    if isinstance(edit.line, ListedPrice):
        return old, tuple(edit.line.clauses)
    return old, edit.line


def _nodes_in(lines: Sequence[Line]) -> list[Node]:
    """Returns what must be recorded to work these lines out."""
    nodes: list[Node] = []
    for line in lines:
        if isinstance(line, ListedPrice):
            nodes.append(line.of.node)
        elif isinstance(line, Step):
            conditions, number = factors(line.test.node)
            nodes += [*conditions, *(line.when.clauses if line.when else ()), *([] if number is None else [number])]
    return nodes
