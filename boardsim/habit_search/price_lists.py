"""Proposes edits to a price list, from what judges would choose at recorded decisions.

An *item* is what a price is for. Each item is a column in a conditional logit (see `logit.py`), whose weight gives its
price. Least squares on the judges' scores would spend the prices on telling bad moves apart.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.beam_search import BeamSearch
from boardsim.habit_search.conditions import Conditions, is_kind, nodes_of
from boardsim.habit_search.decisions import FIRST_ADVISOR, PLAYER, RULED_OUT, Decisions, shortfall_quantile
from boardsim.habit_search.edits import Edit, can_be_read
from boardsim.habit_search.logit import DECIMALS, Logit
from boardsim.habits.expressions import expression_of
from boardsim.habits.lines import Line, ListedPrice, terms_in

# How many edits of each sort a stage tries in games. Both are chosen values: raising one leaves fewer games for each.
DROPS = 10  # that leave a line out
NEW_PRICES_BY_JUDGE = (9, 5)  # that add a price, by the first judge and by the second

# How many items with two factors, of each of two sorts, are weighed exactly. Chosen; raising it misses fewer, slowly.
SHORTLIST = 40
# How many items a first draft takes on between two fits. Chosen; raising it is faster, and picks by staler estimates.
ITEMS_PER_FIT = 6

# The factors by which a second factor lowers an item's gain, as it is harder to remember. Both are chosen values:
# raising one towards 1 puts more such items on a card.
TIMES_SITUATION_FACTOR = 0.7  # for a number of the situation, as in "for each season left"
ONLY_IF_FACTOR = 0.35  # for any other, as in "if you have no sun"

# A first draft is scaled so that a quarter of its prices are at most SMALL_PRICE. Both are chosen values: raising the
# price gives larger and finer numbers, and raising the share gives smaller ones, of which more are rounded to 0.
SMALL_PRICE = 2.0
SMALL_PRICE_SHARE = 0.25
# No price is larger than this. Chosen; raising it allows larger sums to add up at the table.
HIGHEST_PRICE = 30.0
# The share of its worse moves that a judge is taken to find nearly as good as its best, which sets the scale of its
# scores. Chosen; raising it makes the judge's choices more random.
CLOSE_SHARE = 0.25
# If a point of the draft has no more weight than this with a judge, it gives no scale for a new price. Chosen; raising
# it starts more new prices at one unit.
LEAST_POINT_WEIGHT = 1e-3


class Item(NamedTuple):
    """Says what a price is for: each of a `number`, or else the move itself, where the conditions hold."""

    conditions: Conditions
    number: Quantity | None = None

    def priced(self, points: float) -> ListedPrice:
        """Returns the line that gives this item a price."""
        nodes = [*nodes_of(self.conditions, of_move=True), *nodes_of(self.conditions, of_move=False)]
        return ListedPrice(expression_of(nodes, self.number), points)


def rounded(price: float, unit: float) -> float:
    """Returns a price as a card prints it: a multiple of `unit`, and no larger than HIGHEST_PRICE either way."""
    capped = float(np.clip(price, -HIGHEST_PRICE, HIGHEST_PRICE))
    return round(capped / unit) * unit


class PriceListEditor:
    """Proposes prices in multiples of `unit`. `judges` are columns of `decisions.opinions`, the most trusted first.

    The first advisor of the decisions must be the present draft, so that its opinions are the draft's scores.
    """

    def __init__(self, decisions: Decisions, judges: Sequence[int], terms: Sequence[Quantity], unit: float) -> None:
        self._decisions = decisions
        self._judges = judges
        self._terms = terms
        self._unit = unit
        # The numbers that may get a price: those that the game words for a price list, or else all of the move's.
        numbers = [quantity for quantity in terms if quantity.is_number]
        worded = [quantity for quantity in numbers if quantity.term.per]
        self._numbers = worded or [quantity for quantity in numbers if quantity.of_move]

    def first_draft(self, most: int) -> list[Line]:
        """Writes a price list of at most so many lines.

        It starts with the things that the game counts. It adds the best other items until it has a third too many, and
        then drops those of them that matter least.
        """
        items = self._counted_items(most // 2)
        counted = len(items)
        logit = self._fit_logit([*self._judges, PLAYER], [self._amounts(item) for item in items])
        beam_search = BeamSearch(self._decisions, self._terms, familiar=[])

        def stay_readable(new_items: list[Item]) -> bool:
            return _can_be_read([*items, *new_items])

        room = most + most // 3
        while added := self._add_best_items(logit, beam_search, min(ITEMS_PER_FIT, room - len(items)), stay_readable):
            items += added
        while len(items) > most:
            del items[logit.drop_least(first=counted)]
        prices = self._as_prices(logit.weights)
        return [item.priced(price) for item, price in zip(items, prices, strict=True) if price]

    def _counted_items(self, most: int) -> list[Item]:
        """Returns an item for each number of the move that the game words for a price list, while there is room."""
        items: list[Item] = []
        for number in self._numbers:
            item = Item((), number)
            if number.of_move and number.term.per and len(items) < most and _can_be_read([*items, item]):
                items.append(item)
        return items

    def _as_prices(self, weights: np.ndarray) -> list[float]:
        """Scales a model's weights so that the small ones come to about SMALL_PRICE, and rounds them."""
        sizes = np.abs(weights[weights != 0])
        scale = SMALL_PRICE / np.quantile(sizes, SMALL_PRICE_SHARE) if len(sizes) else 0.0
        return [rounded(weight * scale, self._unit) for weight in weights]

    def edits(self, lines: list[Line], is_wanted: Callable[[Edit], bool]) -> list[Edit]:
        """Returns edits that drop the lines which seem to matter least, and edits that add each judge's best prices."""
        scores = self._decisions.opinions[:, FIRST_ADVISOR]
        scores = np.where(scores > RULED_OUT, scores, 0.0)
        amounts = []  # for each price, how much of its item each move has
        points_by_line = {}  # for the index of each price, what it adds to each move's score
        for index, line in enumerate(lines):
            if isinstance(line, ListedPrice):
                amounts.append(self._decisions.by_move(line.of.node))
                points_by_line[index] = amounts[-1] * line.points
        other_scores = scores - sum(points_by_line.values())  # what the base and any habits add
        edits = self._drops(len(lines), scores, points_by_line)
        beam_search = BeamSearch(self._decisions, self._terms, familiar=terms_in(lines))

        def last_is_new(items: list[Item]) -> bool:
            """Says whether the last item is wanted, and is neither on the card nor proposed already."""
            price = items[-1].priced(1.0)
            known = [*lines, *(edit.line for edit in edits if edit.line)]
            return is_wanted(Edit(None, price)) and all(line.clauses != price.clauses for line in known)

        for judge, count in zip(self._judges, NEW_PRICES_BY_JUDGE, strict=False):
            point_weight = self._fit_logit([judge], [scores]).weights[0]
            old_columns = [*amounts, other_scores]
            logit = self._fit_logit([judge], old_columns)
            items = self._add_best_items(logit, beam_search, count, last_is_new)
            for item, weight in zip(items, logit.weights[len(old_columns) :], strict=True):
                edits.append(Edit(None, item.priced(self._new_price(weight, point_weight)), len(lines)))
        return edits

    def _drops(self, line_count: int, scores: np.ndarray, points_by_line: dict[int, np.ndarray]) -> list[Edit]:
        """Returns edits that drop the lines without which the draft has least regret. Lines that are no prices lead."""
        regrets = self._decisions.regrets(self._judges[0])
        regret_without = {
            index: regrets[self._decisions.best_by(scores - points)].sum() for index, points in points_by_line.items()
        }
        least_missed_first = sorted(range(line_count), key=lambda index: regret_without.get(index, 0.0))
        return [Edit(index) for index in least_missed_first[:DROPS]]

    def _new_price(self, weight: float, point_weight: float) -> float:
        """Turns a new item's weight into a price, given the weight of one of the draft's points.

        A price that would be 0 becomes one unit in the weight's direction, so that games can try it.
        """
        price = rounded(weight / point_weight, self._unit) if point_weight > LEAST_POINT_WEIGHT else 0.0
        return price or float(np.sign(weight)) * self._unit

    def _fit_logit(self, judges: Sequence[int], columns: list[np.ndarray]) -> Logit:
        """Fits a model with these columns to the choices of some judges, whose scores are first put on one scale."""
        judges_scores = []
        for judge in judges:
            shortfalls = -self._decisions.opinions[:, judge].astype(float)
            judges_scores.append(-shortfalls / shortfall_quantile(shortfalls, CLOSE_SHARE))
        return Logit(self._decisions.decision, judges_scores, columns)

    def _add_best_items(
        self, logit: Logit, beam_search: BeamSearch, count: int, is_wanted: Callable[[list[Item]], bool]
    ) -> list[Item]:
        """Adds to a model up to `count` items that improve it most, and returns them.

        `is_wanted` is asked about the items so far, with the next one last.
        """
        candidates = self._candidates(logit, beam_search) if count else []
        if not candidates:
            return []

        def items_at(indexes: list[int]) -> list[Item]:
            return [candidates[index] for index in indexes]

        factors = np.array([_plainness(item, beam_search) for item in candidates])
        chosen = logit.add_best(self._table(candidates), factors, count, lambda indexes: is_wanted(items_at(indexes)))
        return items_at(chosen)

    def _candidates(self, logit: Logit, beam_search: BeamSearch) -> list[Item]:
        """Returns every item with one factor, a flag or a number of the move, and the most promising with two."""
        flags = [
            Item((condition,))
            for condition in beam_search.move_sets
            if condition.sign != "<=" and not condition.quantity.is_number
        ]
        numbers = [Item((), number) for number in self._numbers if number.of_move]
        simple_items = [*flags, *numbers]
        if not simple_items:
            return []
        table = self._table(simple_items)
        return [
            *simple_items,
            *self._best_with_situations(simple_items, table, logit, beam_search),
            *_best_kinds_with_numbers(flags, numbers, table, logit),
        ]

    def _best_with_situations(
        self, items: list[Item], table: sparse.csc_array, logit: Logit, beam_search: BeamSearch
    ) -> list[Item]:
        """Returns the best products of an item, whose amounts are in `table`, and a condition or number of the view."""
        view_numbers = [number for number in self._numbers if not number.of_move]
        second_factors = [Item((situation,)) for situation in beam_search.situations]
        second_factors += [Item((), number) for number in view_numbers]
        number_values = [self._decisions.values(number) for number in view_numbers]
        values_by_decision = np.column_stack([beam_search.in_situation[:, 1:], *number_values])
        gains = logit.gains_in_situations(table, values_by_decision)
        return list(islice(_products_by_gain(gains, items, second_factors), SHORTLIST))

    def _table(self, items: Sequence[Item]) -> sparse.csc_array:
        """Returns a table with a row for each move, and a column with each item's amounts."""
        columns = [sparse.csc_array(self._amounts(item)[:, np.newaxis]) for item in items]
        return sparse.hstack(columns, format="csc")

    def _amounts(self, item: Item) -> np.ndarray:
        """Returns how much of an item each move has: its number, or else 1, and 0 where a condition fails."""
        decisions = self._decisions
        amounts = decisions.by_move(item.number).astype(float) if item.number else np.ones(len(decisions.decision))
        for condition in item.conditions:
            amounts *= condition.holds(decisions.by_move(condition.quantity))
        return amounts


def _can_be_read(items: Sequence[Item]) -> bool:
    """Says whether a price list of these items has few enough words to define, whatever their prices."""
    return can_be_read([item.priced(1.0) for item in items])


def _best_kinds_with_numbers(
    flags: list[Item], numbers: list[Item], table: sparse.csc_array, logit: Logit
) -> list[Item]:
    """Returns the best products of a kind of move and a number, the only pair of the move's terms that reads well.

    `table` has the amounts of the flags, and then of the numbers. A flag without a wording may be a kind, so it counts.
    """
    terms = [flag.conditions[0].quantity for flag in flags]
    kind_columns = [column for column, quantity in enumerate(terms) if is_kind(quantity) or not quantity.term.say]
    number_columns = range(len(flags), len(flags) + len(numbers))
    gains = logit.gains_of_products(table)[np.ix_(kind_columns, number_columns)]
    kinds = [flags[column] for column in kind_columns]
    return list(islice(_products_by_gain(gains, kinds, numbers), SHORTLIST))


def _products_by_gain(gains: np.ndarray, row_items: Sequence[Item], column_items: Sequence[Item]) -> Iterator[Item]:
    """Yields the product of the two items of each cell of `gains`, the best first, unless both have a number."""
    for cell in np.argsort(-gains.round(DECIMALS).ravel(), kind="stable").tolist():
        row, column = divmod(cell, len(column_items))
        one, other = row_items[row], column_items[column]
        if not (one.number and other.number):
            yield Item(one.conditions + other.conditions, one.number or other.number)


def _plainness(item: Item, beam_search: BeamSearch) -> float:
    """Returns the factor by which an item's gain is lowered for being hard to remember."""
    plainness = beam_search.plainness(item.conditions)
    if item.number and not item.number.of_move:
        return plainness * TIMES_SITUATION_FACTOR
    factor_count = len(item.conditions) + (1 if item.number else 0)
    return plainness * ONLY_IF_FACTOR if factor_count > 1 else plainness
