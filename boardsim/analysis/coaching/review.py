"""`review` goes through a game that a person has played, and finds their costliest decisions."""

import math
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from boardsim.analysis.coaching.coach import judge_of, stand_in_note
from boardsim.analysis.coaching.judged import Judged, judged_decisions
from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.analysis.coaching.weaknesses import Weaknesses, played_like
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.drawing import Drawing
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.registry import game_for_file
from boardsim.english import count, listing
from boardsim.errors import BoardsimError
from boardsim.experiment.progress import progress
from boardsim.experiment.setting import GameLike
from boardsim.files.text import located
from boardsim.present.chance_graph import chance_graph
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import Wording

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


_COLUMNS = *(name for name in Judged._fields if name not in ("habits", "shortfall")), "is_mistake"


class Review(Result):
    """Holds the verdicts on a person's decisions. `mistakes` has those that are called so, the costliest first."""

    def __init__(self, played: PlayedGame, decisions: Sequence[Judged]) -> None:
        self._played = played
        self._decisions = decisions
        self._seat = played.record.seat
        self.own_turns = _own_turns(played)
        """For each position, how many turns the person has begun by then. Captions and the graph count so."""
        company = judge_of(played).company
        self._stand_ins = stand_in_note(played)
        is_strong = company.player.label != played.setting.game.baseline
        self._follower = "a strong player" if is_strong else f"the program {company.player.label}"
        costliest_first = sorted(decisions, key=lambda decision: -decision.lost)
        self.mistakes = [decision for decision in costliest_first if decision.is_mistake]
        self._slips = [decision for decision in decisions if decision.band == "slip"]
        self._aim = played.setting.aim
        self._words = Wording(self._aim)
        self._result = self._final_figure() if played.now.is_over and played.record.own_until is None else None
        self._luck = [self._luck_after(place) for place in range(len(decisions))]

    def _final_figure(self) -> float:
        """Returns the person's share of the win, or what they ended with of the aim's measure."""
        end = self._played.now
        outcome = end.stepper.outcome(end.state)
        if self._aim.is_win:
            return float(outcome.wins[self._seat - 1])
        if self._aim.measure == "turns":
            return float(outcome.turns)
        return float(getattr(outcome.results[self._seat - 1], self._aim.measure))

    def expected_after(self, decision: Judged) -> float:
        """Returns what the person could expect after their own move."""
        expected = decision.chance - self._aim.sign * decision.lost
        return max(expected, 0.0) if self._aim.is_win else expected

    def _luck_after(self, place: int) -> tuple[float, float]:
        """Returns how the chance changed between a move and the next decision or the end, and that figure's margin."""
        decision = self._decisions[place]
        if place + 1 < len(self._decisions):
            then, margin_then = self._decisions[place + 1].chance, self._decisions[place + 1].chance_margin
        elif self._result is not None:
            then, margin_then = self._result, 0.0
        else:
            return 0.0, 0.0
        margin = math.hypot(decision.chance_margin, (decision.high - decision.low) / 2, margin_then)
        return self._aim.sign * (then - decision.chance) + decision.lost, margin

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {name: getattr(decision, name) for name in _COLUMNS} | {"luck": luck, "luck_margin": margin}
            for decision, (luck, margin) in zip(self._decisions, self._luck, strict=True)
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each decision. `luck` is how the chance then changed up to the next, give or take `luck_margin`."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=[*_COLUMNS, "luck", "luck_margin"])

    def to_dict(self) -> dict[str, Any]:
        facts = self._played.record.model_dump(include={"game", "rules", "players", "seat", "opponents", "winners"})
        facts["capped"] = bool(self._played.now.state.capped)
        return facts | {"mistakes": [mistake.number for mistake in self.mistakes], "decisions": self._rows()}

    def summary(self) -> list[Text]:
        setting, result = self._played.setting, self._played.result()
        opponents = opponents_of(setting.game)
        titles = listing([opponents[name].title for name in self._played.record.opponent_names])
        table = f"{setting}: seat {self._seat}{f', against {titles}' if setting.teams > 1 else ''}. {self._stand_ins}"
        if not self._decisions:
            return [Text(table.strip(), result), Text("You have made no decision yet.")]
        play = f"{self._play()} {played_like(setting, [self._decisions])}".strip()
        return [Text(table.strip(), result), Text(play, "Your play."), Text(self._luck_in_words(), "Luck.")]

    def _play(self) -> str:
        decisions = self._decisions
        slips = count(len(self._slips), "slip") if self._slips else "no slip"
        mistakes = count(len(self.mistakes), "mistake") if self.mistakes else "no mistake"
        mean_loss = sum(decision.lost for decision in decisions) / len(decisions)
        unit = "wins in 100" if self._aim.is_win else self._words.noun
        return (
            f"In {count(len(decisions), 'decision')}, the judge found {mistakes} and {slips}. On average a decision "
            f"cost you {self._words.amount(mean_loss)} {unit}, against the best move."
        )

    def _luck_in_words(self) -> str:
        """Counts only the changes that are beyond their margins, so that the judge's own error is not called luck."""
        at_first = self._words.roughly(self._decisions[0].chance)
        opening = f"At first, the {self._words.prospect} of {self._follower} in your seat was {at_first}."
        by_luck = sum(abs(luck) for luck, margin in self._luck if abs(luck) > margin)
        by_choice = sum(decision.lost for decision in self._decisions if decision.low > 0)
        if not by_luck + by_choice:
            return opening
        share = round(10 * by_luck / (by_luck + by_choice))
        cause = "chance and the others' moves" if self._played.setting.players > 1 else "chance"
        part = {0: "next to none", 10: "nearly all"}.get(share, f"about {10 * share}%")
        span = "up to your last decision" if self._result is None else "since then"
        return f"{opening} Of the clear ups and downs {span}, {part} came from {cause}, and the rest from your moves."

    def _own_turn(self, decision: Judged) -> int:
        return self.own_turns[decision.number]

    def shown_mistakes(self) -> list[tuple[Text, MarkedPosition]]:
        shown = []
        for place, mistake in enumerate(self.mistakes, 1):
            here = self._played.positions[mistake.number]
            words = f"You chose: {mistake.yours}. Better: {mistake.better}. {mistake.reason}".strip()
            caption = Text(words, f"{place}. In your turn {self._own_turn(mistake)}, a move cost {mistake.cost}.")
            marks = {"Better": here.legal(mistake.best), "Yours": here.legal(mistake.move)}
            shown.append((caption, MarkedPosition(here, marks)))
        return shown

    def shown_slips(self) -> list[Block]:
        if not self._slips:
            return []
        rows = [[str(self._own_turn(slip)), slip.yours, slip.better, slip.cost] for slip in self._slips]
        return [Text("", "Slips"), Grid(["your turn", "you chose", "better", "it cost"], rows, words=4)]

    def blocks(self) -> list[Block]:
        mistakes = [block for caption, seen in self.shown_mistakes() for block in (caption, *seen.blocks())]
        method = Text(f"Each move is judged by what you could know when you made it, with {self._follower} going on.")
        return [*self.summary(), *mistakes, *self.shown_slips(), method]

    def graph(self) -> Drawing:
        turns, line = self.own_turns[-1] + 1, []
        for decision in self._decisions:
            line += [
                (self._own_turn(decision), decision.chance),
                (self._own_turn(decision), self.expected_after(decision)),
            ]
        if self._result is not None:
            line.append((turns, self._result))
        marks = [(self._own_turn(mistake), self.expected_after(mistake)) for mistake in self.mistakes]
        title = f"Your {self._words.prospect} by your turns, and mistakes"
        return chance_graph(title, {self._seat: line} if line else {}, turns, marks, self._words)

    def plot(self) -> "Figure":
        from boardsim.present.plots.drawings import figure_of_drawing

        return figure_of_drawing(self.graph())


def _own_turns(played: PlayedGame) -> list[int]:
    counts, begun = [], set()
    for position in played.positions:
        if position.to_move == played.record.seat and not position.is_over:
            begun.add(position.turn)
        counts.append(len(begun))
    return counts


PathLike = str | os.PathLike[str]


@overload
def review(path: PathLike, *, game: GameLike | None = None, aim: str | None = None) -> Review: ...
@overload
def review(
    path: list[Any] | tuple[Any, ...], *, game: GameLike | None = None, aim: str | None = None
) -> Weaknesses: ...
def review(
    path: PathLike | Iterable[PathLike], *, game: GameLike | None = None, aim: str | None = None
) -> Review | Weaknesses:
    """Review a game that `boardsim play` has recorded; or, from a list of them, find what you keep getting wrong.

    `game` is needed only for one that is not installed. An `aim` says what is better, in place of the one that the
    game was played for.
    """
    is_one = isinstance(path, str | os.PathLike)
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    with cache_scope():
        games = [_played_game(Path(file), game, aim) for file in paths]
        if not games or len({(played.setting.game, str(played.setting.aim)) for played in games}) > 1:
            raise BoardsimError("Give one or more records, all of one game and played for one aim.")
        different = {played.record.play_digest: played for played in games}  # a copy of a game adds nothing
        games = sorted(different.values(), key=lambda played: played.record.started)
        with progress("Reviewing", len(games)) as advance:
            judged = [judged_decisions(played, advance) for played in games]
        return Review(games[0], judged[0]) if is_one else Weaknesses(games[0].setting, judged)


def _played_game(path: Path, game: GameLike | None, aim: str | None) -> PlayedGame:
    record = read_record(path)
    if aim is not None:
        record = record.model_copy(update={"played_for": aim})
    with located(path):
        found = game_for_file(record.game, game)
    played = PlayedGame(found, record, path)
    played.setting.check_has_an_aim()
    return played
