"""Prints all that a playbook does, so that whoever follows the page plays the strategy that was measured."""

from itertools import groupby

from boardsim.engine.model.game import Game
from boardsim.habit_search.edits import words_to_define
from boardsim.habits.lines import (
    ChecklistStep,
    DecisionKind,
    Habit,
    Line,
    ListedPrice,
    needs_counting,
    prices_in,
    steps_in,
    terms_in,
)
from boardsim.habits.phrases import verb_of
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import item_name, sentence_for, signed
from boardsim.present.results import Block, Grid, Steps, Text
from boardsim.present.words import summary_of

_NARROWING = (
    "Each line narrows your choice to the moves that it asks for. Skip a line that does not apply, or that would "
    "leave you no move."
)
_ADDING = (
    "Add up each move's prices, and play the highest sum.",
    "Count every line that fits the move itself. Each choice within a turn is a move of its own, and one that no line "
    "fits is worth 0.",
)


def printed_card(game: Game, playbook: Playbook) -> list[Block]:
    blocks: list[Block] = []
    if not playbook.is_whole:
        blocks.append(_on_the_base(game, playbook))
    if steps_in(playbook.lines):
        blocks += _checklist(playbook)
    if _has_points(playbook):
        blocks += _price_list(playbook)
    if words := words_to_define(playbook.lines):
        blocks.append(Text(" ".join(words), "Words."))
    return blocks


def _has_points(playbook: Playbook) -> bool:
    """Says whether any line adds points to a move, as prices and habits do."""
    return bool(prices_in(playbook.lines) or playbook.habits)


def _checklist(playbook: Playbook) -> list[Block]:
    """Returns the instructions for the steps, and then the steps under the headings of their decisions."""
    steps = steps_in(playbook.lines)
    is_headed = any(step.decision for step in steps)
    until = "Under a heading, read until its question is settled." if is_headed else "Stop when one move is left."
    ties = "" if _has_points(playbook) else _ties(playbook)
    blocks: list[Block] = [Text(f"{_NARROWING} {until} {ties}".strip(), "Go down the list.")]
    for decision, group in groupby(enumerate(steps, 1), lambda numbered: numbered[1].decision):
        numbers, lines = zip(*group, strict=True)
        if decision or numbers[0] > 1:
            blocks.append(_heading(decision, is_last=numbers[-1] == len(steps)))
        blocks.append(Steps([Text(_marked(sentence_for(line), line)) for line in lines], numbers[0]))
    return blocks


def _price_list(playbook: Playbook) -> list[Block]:
    """Returns the instructions for adding up points, and then the prices and the habits."""
    steps = steps_in(playbook.lines)
    prices = prices_in(playbook.lines)
    lead, text = _ADDING
    among = "Do so among the moves that the list leaves. " if steps else ""
    instructions = f"{among}{text} {_ties(playbook)}" if playbook.is_whole else among.strip()
    blocks: list[Block] = [Text(instructions, lead)]
    if prices:
        rows = [[_marked(item_name(price), price), signed(price.points)] for price in prices]
        blocks.append(Grid(["for", "price"], rows))
    if playbook.habits:
        habits = [Text(_marked(sentence_for(habit), habit)) for habit in playbook.habits]
        blocks.append(Steps(habits, len(steps) + 1))
    return blocks


def in_reading_order(game: Game, playbook: Playbook) -> list[Line]:
    """Returns the lines with the prices sorted: those paid per item first, then in the order of the game's terms."""
    places = {name: place for place, name in enumerate(game.quantities)}

    def place_of(price: ListedPrice) -> tuple[object, ...]:
        first = next((term for term in terms_in([price]) if term.of_move), None)
        return (
            not (first and first.term.per),
            places.get(first.name, 0) if first else 0,
            len(price.clauses),
            price.of.text,
        )

    return [*steps_in(playbook.lines), *sorted(prices_in(playbook.lines), key=place_of), *playbook.habits]


def named_lines(playbook: Playbook) -> list[tuple[str, Line]]:
    """Returns each line with what the printed card calls it."""
    numbered: list[ChecklistStep | Habit] = [*steps_in(playbook.lines), *playbook.habits]
    named: list[tuple[str, Line]] = [(f"Line {number}", line) for number, line in enumerate(numbered, 1)]
    return named + [(item_name(price), price) for price in prices_in(playbook.lines)]


def _heading(decision: DecisionKind | None, *, is_last: bool) -> Text:
    if decision is None:
        return Text("", "If it is still open" if is_last else "At any decision")
    verbs = [verb_of(clause) for clause in decision.when.clauses if verb_of(clause)]
    if not verbs:
        return Text("", decision.question)
    return Text(f"These lines only compare the ways to {verbs[0]}. Whether to do so comes after.", decision.question)


def _ties(playbook: Playbook) -> str:
    if playbook.is_whole:
        return "Where that leaves several moves, pick one at random."
    return f"Where that leaves several moves, play as {playbook.base.label} would."


def _marked(text: str, line: Line) -> str:
    """Adds a note to a line's text if following it needs card counting."""
    return f"{text} (Needs card counting.)" if needs_counting(line) else text


def _on_the_base(game: Game, playbook: Playbook) -> Text:
    """Returns the warning that the card's figures hold only on top of its base strategy."""
    base = playbook.base
    price = game.price
    sentences = [
        f"The figures hold only if you otherwise play just as the program {base.label} does.",
        summary_of(base),
    ]
    if _has_points(playbook):
        scoring = price.scoring if price and base.label == game.baseline else ""
        sentences.append(scoring or "The prices below are added to its own score for each move, which is not printed.")
    return Text(" ".join(filter(None, sentences)), "This is not a whole strategy.")
