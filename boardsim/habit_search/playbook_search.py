"""The search for a playbook: stages of edits, which are all tried at once.

Each draft of a race has a random few of the edits, and a regression then credits each. So every game tells something
about every edit, and edits are judged in one another's company.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.progress import progress
from boardsim.experiment.race import Heat
from boardsim.experiment.strongest import strongest
from boardsim.habit_search.beam_search import BeamSearch
from boardsim.habit_search.critic import Critic
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.lines import POINTS, Line, conditions_on
from boardsim.habit_search.regrets import new_lines, rewrites
from boardsim.habits.line import each_left_out
from boardsim.habits.playbook import Playbook

STAGES, POLISHES, HEATS = 7, 1, 3  # the last stages add no lines; each stage has so many races
NEW_LINES, REWRITES, SPARE_LINES = 7, 2, 3
DECISIONS, CRITIC_SHARE = 30_000, 0.1
EDITED, ADDED = 0.3, 0.25  # the chances that a draft changes an old line, and has a new one
PROBABLY, CLEARLY = 1.0, 2.0  # in standard errors, for a change and for a new line


class Edit(NamedTuple):
    """Puts `line` in a place, which may be a new one. None empties it."""

    place: int
    line: Line | None
    is_new: bool = False


class Effects(NamedTuple):
    gains: dict[Edit, float]
    errors: dict[Edit, float]

    def in_errors(self, edit: Edit) -> float:
        return self.gains[edit] / self.errors[edit]

    def cautious_gain(self, edit: Edit) -> float:
        return self.gains[edit] - self.errors[edit]


class PlaybookSearch:
    """Searches for lines on top of `base`. `games_for` gives the games of a stage that starts from a draft."""

    def __init__(self, experiment: Experiment, base: Player, field: Player, games_for: Callable[[Player], int]) -> None:
        self._experiment, self._base, self._field, self._games_for = experiment, base, field, games_for
        self._random = np.random.default_rng(experiment.setting.seed)
        self._games, self._critic = 0, Critic(experiment, base, field)

    def best_lines(self, most: int) -> list[Line]:
        lines: list[Line] = []
        failed: list[list[Line]] = []  # for each stage, the new lines that it did not keep
        with progress("Searching", STAGES) as advance:
            for stage in range(STAGES):
                is_growing = stage < STAGES - POLISHES
                self._games = self._games_for(self._draft(lines))
                beam_search, regrets = self._survey(lines, stage, is_growing)
                edits = _rewritings(beam_search, regrets[-1], lines)
                if is_growing:
                    edits += _additions(beam_search, regrets, lines, [line for each in failed[-2:] for line in each])
                if edits:
                    room = most + SPARE_LINES if is_growing else most
                    lines = _edited(lines, self._effects(lines, edits), room)
                failed.append([each.line for each in edits if each.is_new and each.line and each.line not in lines])
                advance(1)
        return [beam_search.plainer(each) for each in lines]

    def mended(self, lines: list[Line], most: int) -> list[Line]:
        """Edits that each help can clash, and a line that made up for another can outlive it.

        So lines that do harm are dropped, one by one, and new ones are tried in their place.
        """
        self._games = self._games_for(self._draft(lines))
        kept = self._weeded(lines)
        if len(kept) == len(lines):
            return lines
        beam_search, regrets = self._survey(kept, 0, is_growing=True)
        if not (edits := _additions(beam_search, regrets, kept, [])):
            return kept
        effects = self._effects(kept, edits)
        sure = sorted((each for each in edits if effects.in_errors(each) > CLEARLY), key=effects.cautious_gain)
        more = [beam_search.plainer(each.line) for each in reversed(sure) if each.line][: most - len(kept)]
        return self._weeded(kept + more) if more else kept

    def _weeded(self, lines: list[Line]) -> list[Line]:
        while lines:
            drafts = [*each_left_out(lines), lines]
            heat = self._heat(drafts, self._games // 2)
            if heat.errors_ahead(best := heat.best(len(lines)), len(lines)) < CLEARLY:
                break
            lines = drafts[best]
        return lines

    def _survey(self, lines: list[Line], stage: int, is_growing: bool) -> tuple[BeamSearch, list[np.ndarray]]:
        """Records the draft's decisions, with the regrets of the strongest player and of the draft's own critic."""
        draft, strong = self._draft(lines), strongest(self._experiment.setting)
        critic = self._critic.judge_for(draft, int(self._games * (CRITIC_SHARE if stage else 2 * CRITIC_SHARE)))
        judges = [strong, critic] if strong and is_growing else [critic]
        decisions = Decisions(self._experiment, draft, self._field, judges, min(DECISIONS, self._games))
        return BeamSearch(decisions), [decisions.regrets(1 + number) for number in range(len(judges))]

    def _draft(self, lines: Sequence[Line]) -> Playbook:
        return Playbook(self._base, [*map(Line.habit, lines)])

    def _effects(self, lines: list[Line], edits: list[Edit]) -> Effects:
        """Estimates each edit's gain.

        Each race leaves out those with little hope, and its games are added to those before.
        """
        information, evidence = np.zeros((len(edits), len(edits))), np.zeros(len(edits))
        alive = list(range(len(edits)))
        for _ in range(HEATS):
            design = self._design(len(lines), edits, alive)
            drafts = [_applied(lines, [edits[index] for index in np.flatnonzero(row)]) for row in design]
            heat = self._heat(drafts, self._games // HEATS)
            centered, variance = design - design.mean(axis=0), heat.variance() + 1e-18
            information += centered.T @ centered / variance
            evidence += centered.T @ heat.merits / variance
            covariance = np.linalg.inv(information + 1e-3 * information.diagonal().mean() * np.eye(len(edits)))
            gains, errors = covariance @ evidence, np.sqrt(covariance.diagonal())
            hopes = sorted(alive, key=lambda index: -gains[index] / errors[index])
            alive = [index for index in hopes[: max(len(hopes) // 2, 6)] if gains[index] > -errors[index]] or hopes[:1]
        return Effects(dict(zip(edits, gains.round(12), strict=True)), dict(zip(edits, errors, strict=True)))

    def _design(self, old_places: int, edits: Sequence[Edit], alive: Sequence[int]) -> np.ndarray:
        """Returns a row for each draft, with at most one edit for each place."""
        design = np.zeros((2 * len(alive) + 12, len(edits)))
        for place in sorted({edits[index].place for index in alive}):
            choices = [index for index in alive if edits[index].place == place]
            share = min(EDITED * len(choices) ** 0.5, 0.6) if place < old_places else ADDED
            drafts = self._random.permutation(len(design))[: max(int(share * len(design)), len(choices))]
            design[drafts, np.resize(choices, len(drafts))] = 1
        return design

    def _heat(self, drafts: Sequence[Sequence[Line]], games: int) -> Heat:
        lineups = [self._experiment.setting.match(self._draft(each), self._field) for each in drafts]
        return Heat(self._experiment, lineups, max(games // sum(each.rotations for each in lineups), 2))


def _additions(beam_search: BeamSearch, regrets: list[np.ndarray], lines: list[Line], failed: list[Line]) -> list[Edit]:
    fresh = [line for each in regrets for line in new_lines(beam_search, each, NEW_LINES, failed)]
    return [Edit(place, line, True) for place, line in enumerate(dict.fromkeys(fresh), len(lines))]


def _rewritings(beam_search: BeamSearch, regrets: np.ndarray, lines: list[Line]) -> list[Edit]:
    return [
        Edit(place, each)
        for place, line in enumerate(lines)
        for each in dict.fromkeys([*_variations(line, beam_search), *rewrites(beam_search, regrets, line, REWRITES)])
    ]


def _variations(line: Line, beam_search: BeamSearch) -> Iterator[Line | None]:
    yield None
    step = POINTS.index(abs(line.points))
    for points in (*POINTS[max(step - 1, 0) : step], *POINTS[step + 1 : step + 2]):
        yield line._replace(points=points if line.points > 0 else -points)
    for index, condition in enumerate(line.conditions):
        before, after = line.conditions[:index], line.conditions[index + 1 :]
        others = [
            each
            for each in conditions_on(condition.quantity, beam_search.decisions.values(condition.quantity))
            if each.sign == condition.sign != "=="
        ]
        lower, higher = ([each for each in others if side * (each.value - condition.value) > 0] for side in (-1, 1))
        nearby = [(*before, each, *after) for each in (*lower[-1:], *higher[:1])]
        for conditions in nearby if condition.quantity.of_move else [*nearby, before + after]:
            if beam_search.is_clear(conditions):
                yield line._replace(conditions=conditions)


def _applied(lines: Sequence[Line], edits: Sequence[Edit]) -> list[Line]:
    places: dict[int, Line | None] = dict(enumerate(lines)) | {each.place: each.line for each in edits}
    return [line for line in places.values() if line]


def _edited(lines: list[Line], effects: Effects, room: int) -> list[Line]:
    """Applies each place's best edit, if that is sure enough, and keeps the `room` best lines."""
    worths = {}
    for place in sorted({edit.place for edit in effects.gains}):
        bar, is_old = PROBABLY if place < len(lines) else CLEARLY, place < len(lines)
        worth = -effects.gains[Edit(place, None)] if is_old else 0.0
        sure = [edit for edit in effects.gains if edit.place == place and edit.line and effects.in_errors(edit) > bar]
        if best := max(sure, key=effects.cautious_gain, default=None):
            worths[best.line] = worth + effects.gains[best] - effects.errors[best]
        elif is_old:
            worths[lines[place]] = worth
    kept = sorted((line for line in worths if worths[line] > 0), key=lambda line: -worths[line])
    return [line for line in kept[:room] if line]
