"""A generated sentence must be true of its expression, for every value of its terms."""

import itertools
import operator
import random

import pytest

import boardsim as bs
from boardsim.engine.model.registry import find_game
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.lines import Habit
from boardsim.habits.sentences import order

SIGNS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt}


def sentence(game, text):
    return order(Habit(read_condition(text, find_game(game).quantities, "do")))


def values_of(term):
    if term.kind is bool:
        return [0, 1]
    if term.words:
        return sorted(term.words.values())
    values = range(0 if term.term.is_a_count else -6, 7)
    return [value / 2 for value in range(-12, 13)] if term.kind is float else list(values)


def random_test(term, lots):
    """Returns an expression on one term, and the same as a Python function."""
    if term.kind is bool:
        text, holds = term.name, bool
    elif term.words:
        words = lots.sample(sorted(term.words), lots.randint(1, 2))
        text, holds = f"{term.name} in ({', '.join(words)},)", {term.words[word] for word in words}.__contains__
    else:
        one, other = sorted(lots.choice([-3, -2, -1, -0.5, 0, 0.5, 1, 2, 3]) for _ in range(2))
        sign = lots.choice([*SIGNS, "in", "between"])
        if term.kind is int and sign in ("in", "==", "!="):  # a fraction is refused there
            one, other = int(one), int(other)
        if sign == "in":
            text, holds = f"{term.name} in ({one}, {other})", {one, other}.__contains__
        elif sign == "between":
            text, holds = f"{one} <= {term.name} <= {other}", lambda value: one <= value <= other
        else:
            text, holds = f"{term.name} {sign} {other}", lambda value: SIGNS[sign](value, other)
    return (f"not ({text})", lambda value: not holds(value)) if lots.random() < 0.3 else (text, holds)


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_expressions_that_play_differently_never_get_the_same_sentence(game):
    lots, meanings = random.Random(7), {}
    terms = [term for term in find_game(game).quantities.values() if not term.term.card]
    worded = [term for term in terms if term.term.say]
    for _ in range(12_000):
        picked = [lots.choice(worded if lots.random() < 0.9 else terms) for _ in range(lots.choice([1, 1, 2]))]
        if lots.random() < 0.3:
            picked = [picked[0]] * len(picked)
        tests, joint = [random_test(term, lots) for term in picked], lots.choice(["and", "or"])
        text = f" {joint} ".join(f"({text})" for text, _ in tests)
        distinct = sorted(set(picked), key=lambda term: term.name)
        truth = []
        for values in itertools.product(*map(values_of, distinct)):
            results = [holds(values[distinct.index(term)]) for term, (_, holds) in zip(picked, tests, strict=True)]
            truth.append(all(results) if joint == "and" else any(results))
        meaning = [term.name for term in distinct], truth
        earlier, its_meaning = meanings.setdefault(sentence(game, text), (text, meaning))
        assert its_meaning == meaning, (earlier, text, sentence(game, text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("net_cost <= 0", "costs at most 0 cards"),
        ("net_cost == 0", "costs no cards"),
        ("net_cost <= -1", 'fits "net_cost <= -1"'),
        ("cost <= 0", "costs no cards"),
        ("lead >= -2", "you do not trail by more than 2 points"),
        ("lead <= -3", "you trail by at least 3 points"),
        ("-2 <= lead <= 2", "you do not trail by more than 2 points counting piles and you do not lead by more than 2"),
        ("lead != 2", '"lead != 2" holds'),
    ],
)
def test_a_term_that_can_be_negative(text, words):
    assert words in sentence("yellowstone", text)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_a_count_is_never_below_zero(game):
    counts = [name for name, term in find_game(game).quantities.items() if term.term.is_a_count]
    frame = bs.trace(game, "random", games=40, terms=counts)
    assert frame[counts].min().min() == 0
