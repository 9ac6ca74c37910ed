"""Proposes edits to a price list, from what judges would choose at recorded decisions.

Prices are fitted as a conditional logit. Least squares on the scores would spend them on telling bad moves apart.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.beam_search import BeamSearch
from boardsim.habit_search.conditions import Conditions, is_kind, nodes_of
from boardsim.habit_search.decisions import BASE, PLAYER, WORST, Decisions
from boardsim.habit_search.edits import Edit, can_be_read
from boardsim.habit_search.logit import Logit
from boardsim.habits.expressions import expression_of
from boardsim.habits.line import Line, terms_in
from boardsim.habits.listed_price import ListedPrice

SHORTLIST = 40  # items with a second factor, of each sort, that are then weighed exactly
NEW_PRICES, DROPS = (9, 5), 10  # that are tried in games: by the first judge and by the second, and old ones left out
AT_A_TIME = 6  # items that a first draft takes on before it is fitted again
# What a second factor leaves of an item's worth: a number such as the time left, or any other.
TIMES, ONLY_IF = 0.7, 0.35
SMALL_PRICE, HIGHEST_PRICE = 2.0, 30.0  # in a first draft, which a quarter of its prices are no higher than; and at all
CLOSE = 0.25  # the share of the inferior moves that a judge is taken to find nearly as good as its best


class Item(NamedTuple):
    """Says what a price is for: each of a `number`, where the conditions hold."""

    conditions: Conditions
    number: Quantity | None = None

    def priced(self, points: float) -> ListedPrice:
        nodes = [*nodes_of(self.conditions, True), *nodes_of(self.conditions, False)]
        return ListedPrice(expression_of(nodes, self.number), points)


def rounded(price: float, unit: float) -> float:
    return round(float(np.clip(price, -HIGHEST_PRICE, HIGHEST_PRICE)) / unit) * unit + 0.0


class PriceListEditor:
    """Works on the `decisions` of a draft, by the opinions of some `judges`. Prices are multiples of `unit`."""

    def __init__(self, decisions: Decisions, judges: Sequence[int], terms: Sequence[Quantity], unit: float) -> None:
        self._decisions, self._judges, self._terms, self._unit = decisions, judges, terms, unit
        numbers = [each for each in terms if each.is_number]
        has_words = any(each.term.each for each in numbers)
        self._numbers = [each for each in numbers if each.term.each or (each.of_move and not has_words)]

    def first_draft(self, most: int) -> list[Line]:
        """Prices what the game counts, then takes on a third too many other items, and drops the idlest of those."""
        items = list[Item]()

        def is_wanted(some: list[Item]) -> bool:
            return can_be_read([each.priced(1.0) for each in (*items, *some)])

        for item in (Item((), each) for each in self._numbers if each.of_move and each.term.each):
            items += [item] * (len(items) < most // 2 and is_wanted([item]))
        logit, counted = self._logit([*self._judges, PLAYER], [*map(self._amounts, items)]), len(items)
        beam_search, room = BeamSearch(self._decisions, self._terms, []), most + most // 3
        while found := self._picked(logit, beam_search, min(AT_A_TIME, room - len(items)), is_wanted):
            items += found
        while len(items) > most:
            del items[logit.drop_least(counted)]
        sizes = np.abs(logit.weights[logit.weights != 0])
        scale = SMALL_PRICE / np.quantile(sizes, 0.25) if len(sizes) else 0.0
        prices = [rounded(each * scale, self._unit) for each in logit.weights]
        return [item.priced(price) for item, price in zip(items, prices, strict=True) if price]

    def edits(self, lines: list[Line], is_wanted: Callable[[Edit], bool]) -> list[Edit]:
        """Returns some new prices, and the dropping of the lines that seem to matter least."""
        decisions, scores = self._decisions, self._decisions.opinions[:, BASE]
        scores = np.where(scores > WORST, scores, 0.0)
        listed = {
            place: decisions.by_move(each.of.node) for place, each in enumerate(lines) if isinstance(each, ListedPrice)
        }
        parts = {place: amounts * lines[place].points for place, amounts in listed.items()}  # type: ignore[union-attr]
        regrets = decisions.regrets(self._judges[0])
        missed = {place: regrets[decisions.best_by(scores - part)].sum() for place, part in parts.items()}
        edits = [Edit(place) for place in sorted(range(len(lines)), key=lambda each: missed.get(each, 0.0))[:DROPS]]
        beam_search = BeamSearch(decisions, self._terms, terms_in(lines))

        def are_new(items: list[Item]) -> bool:
            price, known = items[-1].priced(1.0), [*lines, *(each.line for each in edits if each.line)]
            return is_wanted(Edit(None, price)) and all(each.clauses != price.clauses for each in known)

        for judge, count in zip(self._judges, NEW_PRICES, strict=False):
            slope = self._logit([judge], [scores]).weights[0]  # what one of the draft's points is to the judge
            logit = self._logit([judge], [*listed.values(), scores - sum(parts.values())])
            items = self._picked(logit, beam_search, count, are_new)
            for item, weight in zip(items, logit.weights[len(listed) + 1 :], strict=True):
                price = rounded(weight / slope, self._unit) if slope > 1e-3 else 0.0
                edits.append(Edit(None, item.priced(price or float(np.sign(weight)) * self._unit), len(lines)))
        return edits

    def _logit(self, judges: Sequence[int], columns: list[np.ndarray]) -> Logit:
        likings = []
        for judge in judges:
            below = -self._decisions.opinions[:, judge].astype(float)
            real = below[(below > 0) & (below < -WORST)]
            likings.append(-below / (np.quantile(real, CLOSE) if len(real) else 1.0))
        return Logit(self._decisions.decision, likings, columns)

    def _picked(
        self, logit: Logit, beam_search: BeamSearch, count: int, is_wanted: Callable[[list[Item]], bool]
    ) -> list[Item]:
        """Adds to a model the items that better it most, one by one, and returns them."""
        items = self._shortlist(logit, beam_search) if count else []
        if not items:
            return []
        factors = np.array([_plainness(each, beam_search) for each in items])
        chosen = logit.add_best(
            self._table(items), factors, count, lambda places: is_wanted([items[each] for each in places])
        )
        return [items[each] for each in chosen]

    def _shortlist(self, logit: Logit, beam_search: BeamSearch) -> list[Item]:
        """Returns every plain item, and those with a second factor that the model seems to lack most."""
        flags = [each for each in beam_search.qualities if each.sign != "<=" and not each.quantity.is_number]
        plain = [*(Item((each,)) for each in flags), *(Item((), each) for each in self._numbers if each.of_move)]
        if not plain:
            return []
        times = [each for each in self._numbers if not each.of_move]
        seconds = [*(Item((each,)) for each in beam_search.situations), *(Item((), each) for each in times)]
        by_decision = np.column_stack([beam_search.in_situation[:, 1:], *map(self._decisions.values, times)])
        # Of the move's own terms, only a kind of move and a number make a pair that reads well.
        kinds = [place for place, each in enumerate(flags) if is_kind(each.quantity) or not each.quantity.term.say]
        amounts, numbers = self._table(plain), range(len(flags), len(plain))
        sides = [[plain[place] for place in each] for each in (kinds, numbers)]
        return [
            *plain,
            *islice(_best_pairs(logit.lacks_by_decision(amounts, by_decision), plain, seconds), SHORTLIST),
            *islice(_best_pairs(logit.lacks_of_products(amounts)[np.ix_(kinds, numbers)], *sides), SHORTLIST),
        ]

    def _table(self, items: Sequence[Item]) -> sparse.csc_array:
        return sparse.hstack([sparse.csc_array(self._amounts(each)[:, None]) for each in items], format="csc")

    def _amounts(self, item: Item) -> np.ndarray:
        by_move = self._decisions.by_move
        amounts = by_move(item.number).astype(float) if item.number else np.ones(len(self._decisions.decision))
        for each in item.conditions:
            amounts *= each.holds(by_move(each.quantity))
        return amounts


def _best_pairs(worths: np.ndarray, rows: Sequence[Item], columns: Sequence[Item]) -> Iterator[Item]:
    for cell in np.argsort(-worths.round(6).ravel(), kind="stable").tolist():
        one, other = rows[cell // len(columns)], columns[cell % len(columns)]
        if not (one.number and other.number):
            yield Item(one.conditions + other.conditions, one.number or other.number)


def _plainness(item: Item, beam_search: BeamSearch) -> float:
    if item.number and not item.number.of_move:
        return beam_search.plainness(item.conditions) * TIMES
    return beam_search.plainness(item.conditions) * (ONLY_IF if len(item.conditions) + bool(item.number) > 1 else 1.0)
