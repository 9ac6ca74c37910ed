"""The search for a card, as a checklist or as a price list. It improves a draft in stages, each of which:

1. records some of the draft's own decisions, with the scores of two judges: its critic and the strongest player;
2. has an editor propose edits that would bring the draft's moves nearer to the judges';
3. estimates each edit's effect in real games;
4. plays the draft with its best edit, its best two, and so on, and keeps the best of those versions.

At the end, each line must show a gain on fresh deals, or it is left out.
"""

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
from boardsim.habit_search.decisions import FIRST_ADVISOR, Decisions
from boardsim.habit_search.edits import Edit, applied, can_be_read
from boardsim.habit_search.price_lists import PriceListEditor
from boardsim.habit_search.trials import Effect, Trials
from boardsim.habits.expressions import Node, factors
from boardsim.habits.lines import ChecklistStep, Line, ListedPrice, decision_kinds
from boardsim.habits.playbook import Playbook

FormName = Literal["checklist", "prices"]

# The default of `--lines`. Chosen; raising it allows cards that may win more, and take longer to learn.
MOST_LINES: dict[FormName, int] = {"checklist": 12, "prices": 35}
# The share of those lines that a first draft may fill. Chosen; raising it leaves later stages less room to add any.
FIRST_DRAFT_SHARE: dict[FormName, float] = {"checklist": 0.75, "prices": 1.0}
# About how many edits a trial draft has; fewer for steps, which get in one another's way. Chosen; raising it gives each
# edit more games, but in stranger company.
EDITS_PER_DRAFT: dict[FormName, int] = {"checklist": 4, "prices": 7}
# What prices are multiples of. Both are chosen values: raising one gives rounder and coarser prices.
WHOLE_CARD_UNIT = 1.0
ON_A_BASE_UNIT = 0.5  # there the base's scores set the scale

# The stages of a search. Chosen; raising it takes longer in proportion, and tries more edits.
STAGES = 8
# The stages that both forms get before the better one is picked. Chosen; raising it picks more surely, but leaves the
# winner fewer stages with all the games.
TRYOUT_STAGES = 1
# For how many stages an edit that failed is not tried again. Chosen; raising it gives unlucky ones fewer chances.
STAGES_REMEMBERED = 4
# How many of a stage's best edits are tried together. Chosen; more sizes would leave fewer games for each version.
VERSION_SIZES = (1, 2, 3, 5, 8, 12, 18)
# The most trials of a line whose worth is in doubt, at the end. Chosen; raising it drops fewer good lines by bad luck.
MOST_WEIGHINGS = 3

# How the games are spent, by those of one stage. All are chosen: raising a share or a multiple, or lowering a divisor,
# makes that part surer and slower.
FIRST_DRAFT_MULTIPLE = 3  # the first drafts get the critic and the sample of a stage this many times as large
CRITIC_SHARE = 0.04  # for training the critic
PICKING_SHARE = 0.3  # for picking among versions, or between the forms
FIRST_WEIGHING_DIVISOR = 2  # for each trial of the lines at the end
LATER_WEIGHING_DIVISOR = 5  # in place of that, once some have been left out

# How many decisions a stage records. All are chosen: a larger sample gives surer proposals, more slowly.
FEWEST_DECISIONS = 200
GAMES_PER_DECISION = 6  # it records one more for this many of its games
MOST_DECISIONS = 16_000

# Gains in standard errors. All are chosen: raising one asks for more evidence.
PROMISING = 0.5  # an edit above this goes into the versions, and one below it counts as failed
WORTH_KEEPING = 1.0  # a line below this is left out at the end
BEYOND_DOUBT = 2.0  # a line from this on needs no further trial
SELECTION_BIAS = 0.7  # is taken off an edit's gain, since it was picked as one of the best


@dataclass
class Draft:
    """Holds the card of one form as it stands, and what the search remembers about it."""

    form: FormName
    most_lines: int
    lines: list[Line]
    failed_ideas: list[set[object]] = field(default_factory=list)
    """For each stage, the ideas of the edits that it tried and found wanting."""
    earlier: list[list[Line]] = field(default_factory=list)
    """The lines as they were before each stage."""


class PlaybookSearch:
    """Searches for lines on top of `base`, against `opponents`, which has the weight of each.

    `games_for` gives the number of games for a stage that starts from a given player.
    """

    def __init__(
        self,
        experiment: Experiment,
        base: Player,
        opponents: Mapping[Player, float],
        games_for: Callable[[Player], int],
    ) -> None:
        self._experiment = experiment
        self._base = base
        self._games_for = games_for
        self._main_opponent = max(opponents, key=lambda opponent: opponents[opponent])
        self._trials = Trials(experiment, base, opponents)
        self._critic = Critic(experiment, base, self._main_opponent)
        self._terms = card_terms(experiment.setting.game)
        self._kinds = decision_kinds(experiment.setting.game)
        self._is_whole_card = Playbook(base, []).is_whole
        self._price_unit = WHOLE_CARD_UNIT if self._is_whole_card else ON_A_BASE_UNIT

    def best_lines(self, most: Mapping[FormName, int], start: Sequence[Line] = (), stages: int = STAGES) -> list[Line]:
        """Runs the whole search from the lines `start`. `most` has the forms to try, with the most lines for each."""
        drafts = [Draft(form, most_lines, list(start)) for form, most_lines in most.items()]
        with progress("Searching", stages + 1) as advance:
            if self._is_whole_card and not start:
                self._write_first_drafts(drafts)
            for stage in range(stages):
                if stage == TRYOUT_STAGES and len(drafts) > 1:
                    drafts = [self._better_form(drafts)]
                for draft in drafts:
                    draft.earlier.append(draft.lines)
                    self._improve(draft, self._stage_games(draft.lines) // len(drafts))
                advance(1)
            return self.confirmed(self._best_of_all_stages(drafts[0]), drafts[0].most_lines)

    def _stage_games(self, lines: Sequence[Line]) -> int:
        """Returns the number of games for a stage that starts from these lines."""
        return self._games_for(Playbook(self._base, lines))

    def _write_first_drafts(self, drafts: list[Draft]) -> None:
        """Writes each form's first draft from the baseline's games, as random ones reach no position worth learning."""
        setting = self._experiment.setting
        baseline = setting.player(setting.game.baseline)
        editors = self._editors(baseline, [], FIRST_DRAFT_MULTIPLE * self._games_for(baseline))
        for draft in drafts:
            line_count = max(int(FIRST_DRAFT_SHARE[draft.form] * draft.most_lines), 1)
            draft.lines = editors[draft.form].first_draft(line_count)

    def _better_form(self, drafts: list[Draft]) -> Draft:
        """Plays the draft of each form, and returns the one that does best."""
        games = int(PICKING_SHARE * self._stage_games(drafts[0].lines))
        best_lines = self._trials.best([draft.lines for draft in drafts], games)
        return next(draft for draft in drafts if draft.lines is best_lines)

    # ---- one stage

    def _improve(self, draft: Draft, games: int) -> None:
        """Runs one stage, and puts the best version that it finds into the draft."""
        if draft.form == "prices" and draft.lines:
            games //= 2  # one half tunes the prices, and the other tries edits
            draft.lines = self._trials.repriced(draft.lines, self._price_unit, games)
        lines = draft.lines
        recently_failed = set().union(*draft.failed_ideas[-STAGES_REMEMBERED:])

        def is_wanted(edit: Edit) -> bool:
            return _idea_of(edit, lines) not in recently_failed and can_be_read(applied(lines, [edit]), before=lines)

        editor = self._editors(Playbook(self._base, lines), lines, games)[draft.form]
        edits = editor.edits(lines, is_wanted)
        if not edits:
            return
        effects = self._trials.effects(lines, edits, games, EDITS_PER_DRAFT[draft.form])
        edit_sets = _edit_sets(lines, effects, draft.most_lines)
        if len(edit_sets) > 1:
            versions = [applied(lines, edit_set) for edit_set in edit_sets]
            expected = [_expected_effect(edit_set, effects) for edit_set in edit_sets]
            draft.lines = self._trials.best_version(versions, expected, int(PICKING_SHARE * games))
        failed = [edit for edit in edits if edit.line and effects[edit].in_errors < PROMISING]
        draft.failed_ideas.append({_idea_of(edit, lines) for edit in failed})

    def _editors(
        self, player: Player, lines: list[Line], games: int
    ) -> dict[FormName, ChecklistEditor | PriceListEditor]:
        """Trains the critic on a player's games, records its decisions, and returns an editor of each form for them."""
        critic = self._critic.judge_for(player, int(CRITIC_SHARE * games))
        strong_player = strongest(self._experiment.setting)
        without_steps = Playbook(self._base, [line for line in lines if not isinstance(line, ChecklistStep)])
        advisors = [without_steps, strong_player, critic] if strong_player else [without_steps, critic]
        # Every advisor after the first is a judge. These are their columns of the opinions, with the critic's first.
        judges = list(reversed(range(FIRST_ADVISOR + 1, FIRST_ADVISOR + len(advisors))))

        heading_clauses = [clause for kind in self._kinds for clause in kind.when.clauses]
        recorded = [*self._terms, *heading_clauses, *_nodes_to_record(lines)]
        wanted = min(MOST_DECISIONS, games // GAMES_PER_DECISION + FEWEST_DECISIONS)
        decisions = Decisions(self._experiment, player, self._main_opponent, advisors, wanted, recorded)
        return {
            "checklist": ChecklistEditor(decisions, judges, self._terms, self._kinds),
            "prices": PriceListEditor(decisions, judges, self._terms, self._price_unit),
        }

    # ---- the end of the search

    def _best_of_all_stages(self, draft: Draft) -> list[Line]:
        """Returns the best in play of the last draft and every second earlier one, as a stage can be a step back."""
        latest_first = [draft.lines, *reversed(draft.earlier[::2])]
        distinct = dict.fromkeys(tuple(lines) for lines in latest_first)
        longest_allowed = max(draft.most_lines, len(draft.lines))
        rivals = [list(lines) for lines in distinct if len(lines) <= longest_allowed]
        if len(rivals) == 1:
            return draft.lines
        return self._trials.best(rivals, self._stage_games(draft.lines))

    def confirmed(self, lines: list[Line], most: int) -> list[Line]:
        """Returns the lines without those that show no gain on fresh deals, and without the weakest beyond the `most`.

        Two lines may each make up for the other's absence, so that both seem idle. So only the weaker half of the idle
        lines go at a time, and the rest are weighed again.
        """
        lines = list(dict.fromkeys(lines))
        games = self._stage_games(lines) // FIRST_WEIGHING_DIVISOR
        doubtful = list(lines)
        while doubtful:
            surplus = max(len(lines) - most, 0)
            worths = self._weigh(lines, doubtful, games, must_rank_all=surplus > 0)
            doubtful.sort(key=lambda line: worths[line].gain)
            idle = [line for line in doubtful if worths[line].in_errors < WORTH_KEEPING]
            if not idle:
                idle = doubtful[:surplus]
            dropped = idle[: math.ceil(len(idle) / 2)]
            games = self._stage_games(lines) // LATER_WEIGHING_DIVISOR
            lines = [line for line in lines if line not in dropped]
            if len(lines) <= most:  # on a card that is still too long, every line stays in doubt
                doubtful = idle
            doubtful = [line for line in doubtful if line not in dropped]
        return lines

    def _weigh(self, lines: list[Line], doubtful: list[Line], games: int, *, must_rank_all: bool) -> dict[Line, Effect]:
        """Returns what each doubtful line adds to the card, pooled over a few trials of so many games.

        A line that clearly gains is not tried again, which leaves more games for the rest, unless all must be ranked.
        """
        worths: dict[Line, Effect] = {}
        for _ in range(MOST_WEIGHINGS):
            if not doubtful:
                break
            found = self._trials.worths(lines, [lines.index(line) for line in doubtful], games)
            for line, worth in zip(doubtful, found, strict=True):
                worths[line] = worths[line].pooled(worth) if line in worths else worth
            if not must_rank_all:
                doubtful = [line for line in doubtful if worths[line].in_errors < BEYOND_DOUBT]
        return worths


def _edit_sets(lines: list[Line], effects: dict[Edit, Effect], most_lines: int) -> list[list[Edit]]:
    """Returns the sets of edits to try as whole versions of the card: none, the best one, the best two, and so on.

    Where a set makes the card too long, it also drops the lines that are missed least. A set is left out if the card is
    then still too long, or has too many words to define.
    """
    promising = _promising_edits(effects)
    drops = sorted((edit for edit in effects if edit.line is None), key=lambda edit: -effects[edit].gain)
    sizes = [size for size in VERSION_SIZES if size < len(promising)]
    if promising:
        sizes.append(len(promising))
    edit_sets: list[list[Edit]] = [[]]
    for size in sizes:
        edits = promising[:size]
        removed = {edit.removes for edit in edits}
        spare_drops = [drop for drop in drops if drop.removes not in removed]
        surplus = max(len(applied(lines, edits)) - most_lines, 0)
        edits += spare_drops[:surplus]
        edited = applied(lines, edits)
        if len(edited) <= max(most_lines, len(lines)) and can_be_read(edited, before=lines):
            edit_sets.append(edits)
    return edit_sets


def _promising_edits(effects: dict[Edit, Effect]) -> list[Edit]:
    """Returns the edits that seem to gain, best first by gain less error, with only the best for each line."""
    best_by_target: dict[object, Edit] = {}
    for edit in sorted(effects, key=lambda edit: effects[edit].error - effects[edit].gain):
        if effects[edit].in_errors > PROMISING:
            best_by_target.setdefault(edit.target, edit)
    return list(best_by_target.values())


def _expected_effect(edits: Sequence[Edit], effects: dict[Edit, Effect]) -> Effect:
    """Returns what some edits are expected to gain together, which is less than the sum of their estimates.

    Each was picked as one of the best, which flatters it. And several may gain at the same decisions, so up to half of
    all gains but the largest may be counted twice. Half of that overlap is taken off, and it adds to the error.
    """
    gains = [effects[edit].gain - SELECTION_BIAS * effects[edit].error for edit in edits]
    all_but_the_largest = sorted(max(gain, 0.0) for gain in gains)[:-1]
    overlap = sum(all_but_the_largest) / 2
    errors = [effects[edit].error for edit in edits]
    return Effect(sum(gains) - overlap / 2, math.hypot(overlap, *errors))


def _idea_of(edit: Edit, lines: list[Line]) -> object:
    """Returns a key by which to know an edit again in a later stage: the line that it takes out, and what it puts in.

    The key has no index and no new price in it, as those change from stage to stage.
    """
    old_line = None if edit.removes is None else lines[edit.removes]
    if isinstance(edit.line, ListedPrice):
        return old_line, tuple(edit.line.clauses)
    return old_line, edit.line


def _nodes_to_record(lines: Sequence[Line]) -> list[Node]:
    """Returns the nodes whose values must be recorded, so that an editor can work these prices and steps out."""
    nodes: list[Node] = []
    for line in lines:
        if isinstance(line, ListedPrice):
            nodes.append(line.of.node)
        elif isinstance(line, ChecklistStep):
            conditions, number = factors(line.test.node)
            nodes += [*conditions, *line.when_clauses]
            if number is not None:
                nodes.append(number)
    return nodes
