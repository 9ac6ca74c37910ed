"""Finds the event that best shows why one turn beats another, by how often it happens after each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.judge.rollouts import Case, Knowledge
from boardsim.analysis.positions.judge.samples import estimate_of
from boardsim.engine.model.game import Game
from boardsim.engine.play.turn_rollouts import MOST_CASES
from boardsim.english import capital

LEAST_GAP = 0.2  # between an event's two frequencies. A smaller one hardly shows in tenths.
CLEARLY = 3.0  # standard errors, as dozens of events are tried
LATER_EVENT = 0.85  # what each place further down the game's list leaves of an event's weight
MOST_ADVANTAGES = 2  # in one reason
OF_A_MEASURE = 0.1  # the weight of a measure, which says less than any event


class Happening(NamedTuple):
    """Holds a clause such as "you visit Zion this season", and how often it came true after each of two turns."""

    clause: str
    is_good: bool
    after_better: float
    after_worse: float
    is_an_event: bool = True
    about: str = ""
    """The words of its case, such as a park's name."""

    def repeats(self, better_turn: str) -> bool:
        """Says whether it only tells again what the better turn does, as that visiting Zion visits Zion."""
        return self.is_good and self.after_better == 1 and self._is_named_in(better_turn)

    def following(self, said: str) -> "Happening":
        """Leaves out the brackets that describe its case, if what was `said` before has named that already."""
        return self._replace(clause=self.clause.replace(self.about, self.name)) if self._is_named_in(said) else self

    @property
    def name(self) -> str:
        """The words of its case, without the last brackets. A park may have others in its name."""
        return self.about.rpartition(" (")[0] or self.about

    def _is_named_in(self, words: str) -> bool:
        return self.name != "" and self.name in words

    def words(self, otherwise: str, opening: str) -> str:
        """Says it as a reason for the better turn. `opening` comes before a good event, as "that way" does."""
        if (self.after_better, self.after_worse) == (1, 0):
            return f"{opening} {self.clause}, which never happens {otherwise}"
        if self.is_good:
            often = f"{_how_often(self.after_better)}, but {_how_seldom(self.after_worse)} {otherwise}"
            return f"{opening} {self.clause}: {often}"
        if (self.after_better, self.after_worse) == (0, 1):
            return f"{otherwise}, {self.clause}"
        often = f"{_how_often(self.after_worse)} {otherwise}, but {_how_seldom(self.after_better)} the other way"
        return f"the risk is that {self.clause}: that happens {often}"


def sentence(advantages: Sequence[str], happening: Happening | None, otherwise: str) -> str:
    """Says what the better turn does at once, and what it leads to. `otherwise` is as "after your move"."""
    if not advantages:
        return f"{capital(happening.words(otherwise, 'that way'))}." if happening else ""
    at_once = f"That {' and '.join(advantages[:MOST_ADVANTAGES])}"
    if not happening:
        return f"{at_once}."
    return f"{at_once}; {happening.following(at_once).words(otherwise, 'with strong play from there,')}."


def _how_often(share: float) -> str:
    tenths = round(10 * share)
    if tenths == 10:
        return "every time" if share == 1 else "nearly every time"
    return "once in 10" if tenths == 1 else f"{tenths} times in 10"


def _how_seldom(share: float) -> str:
    tenths = round(10 * share)
    if tenths == 0:
        return "never" if share == 0 else "hardly ever"
    return f"only {tenths} in 10"


def cases_at(game: Game, known: Knowledge, names: object) -> dict[Case, str]:
    """Returns each case of the game's events that could happen from a position, with its words."""
    found: dict[Case, str] = {}
    for place, event in enumerate(game.events):
        cases = event.cases(known.view, names) if event.cases else {0: ""}
        for number, words in cases.items():
            found[place, number] = words
    return dict(list(found.items())[:MOST_CASES])


def most_telling(game: Game, cases: dict[Case, str], endings: np.ndarray, better_turn: str) -> Happening | None:
    """Returns what speaks most for the first of two turns, or None if nothing clearly does.

    `endings` has a row for each world, with the better turn's ending and the worse one's. `better_turn` is in words.
    """
    clear = [*_of_events(game, cases, endings), *_of_measures(game, endings)]
    found = [(weight, happening) for weight, happening in clear if not happening.repeats(better_turn)]
    if not found:
        return None
    _, happening = max(found, key=lambda weighed: weighed[0])
    return happening


def _of_events(game: Game, cases: dict[Case, str], endings: np.ndarray) -> Iterator[tuple[float, Happening]]:
    for place, event in enumerate(game.events):
        columns = [column for column, (of_event, _) in enumerate(cases) if of_event == place]
        flags = [endings["happened"][:, :, column] for column in columns]
        words = [about for (of_event, _), about in cases.items() if of_event == place]
        for gap, happening in _clear_cases(event.say, words, flags, is_good=event.is_good):
            yield gap * LATER_EVENT**place, happening


def _of_measures(game: Game, endings: np.ndarray) -> Iterator[tuple[float, Happening]]:
    for reason in game.reasons:
        amounts = endings["result"][reason.measure]
        limits = [limit for limit in np.unique(amounts).tolist()[1:] if limit > 1]
        words = [f"at least {limit:g} {reason.say}" for limit in limits]
        for gap, happening in _clear_cases(
            "you end the game with {}", words, [amounts >= limit for limit in limits], is_good=reason.is_good
        ):
            yield gap * OF_A_MEASURE, happening._replace(is_an_event=False)


def _clear_cases(
    say: str, words: Sequence[str], flags: Sequence[np.ndarray], *, is_good: bool
) -> Iterator[tuple[float, Happening]]:
    """Gives the cases of one event that clearly speak for the better turn, each with the gap in its favor.

    A gap counts for no more than the sum over all the cases: to visit one park in place of another is no reason.
    """
    sign = 1 if is_good else -1
    gaps = [estimate_of(sign * (case[:, 0].astype(float) - case[:, 1]), 1.0) for case in flags]
    in_all = sum(gap.value for gap in gaps)
    for about, case, gap in zip(words, flags, gaps, strict=True):
        if min(gap.value, in_all) >= LEAST_GAP and gap.value > CLEARLY * gap.error:
            after_better, after_worse = case.mean(axis=0).tolist()
            yield (
                min(gap.value, in_all),
                Happening(say.replace("{}", about), is_good, after_better, after_worse, about=about),
            )
