"""Shows how a card is used, on turns from a game that it played."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import positions_in
from boardsim.analysis.positions.turn_summary import values_for_moves
from boardsim.engine.model.strategy import Player
from boardsim.english import capital, count, listing, lower
from boardsim.experiment.setting import Setting
from boardsim.habits.lines import ListedPrice, prices_in, steps_in
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import item_name, signed
from boardsim.present.results import Text

TURNS = 2  # the turns to show
GAMES = 6  # the most games to look through for them
SKIPPED = 3  # the card's turns that are skipped at the start of a game
BETWEEN = 6  # the card's turns that are skipped between two that are shown
MOST_DECISIONS = 3  # in a turn that is shown
MOST_NAMED = 3  # if a step leaves more moves than this, they are counted and not named
MOST_SUMS = 3  # the most moves whose prices are added up for one decision
TIE = "The card leaves more than one, so chance picks."

WorkedTurn = tuple[MarkedPosition, list[Text]]


def worked_turns(setting: Setting, card: Playbook, field: Player) -> list[WorkedTurn]:
    """Returns short example turns. It prefers those with several decisions, of which the card leaves none to chance."""
    if not card.is_whole or card.habits or not card.lines:
        return []
    clear: list[WorkedTurn] = []
    others: list[WorkedTurn] = []
    for game in range(GAMES):
        wait = SKIPPED
        for start in _turn_starts(setting, card, field, game):
            if wait > 0:
                wait -= 1
                continue
            decisions = list(_worked(start, card))
            if not 0 < len(decisions) <= MOST_DECISIONS:
                continue
            seen = MarkedPosition(start, {"The card plays": start.choose(card)})
            if len(decisions) > 1 and not any(TIE in decision.text for decision in decisions):
                clear.append((seen, decisions))
                wait = BETWEEN
            else:
                others.append((seen, decisions))
            if len(clear) == TURNS:
                return clear
    return [*clear, *others][:TURNS]


def _turn_starts(setting: Setting, card: Playbook, field: Player, game: int) -> Iterator[Position]:
    """Gives the position at the start of each of the card's turns, in a deal's first game."""
    match = setting.match(card, field)
    own_seat = 1 + match.seated_in(game * match.rotations).index(match.entrants[0])
    positions = (position for position in positions_in(match, game * match.rotations) if not position.state.over)
    for (_, seat), turn in groupby(positions, lambda position: position.turn):
        if seat == own_seat:
            yield next(turn)


def _worked(start: Position, card: Playbook) -> Iterator[Text]:
    """Gives an account of each decision of a turn at which the card had a choice."""
    here = start
    while here.turn == start.turn and not here.is_over:
        scores = here.scores(card)
        move = here.choose(card)
        if len(scores) > 1:
            left, sentences = _narrowed(here, card)
            sentences += _sums(here, card, sorted(left, key=lambda other: (-scores[other], other != move)))
            if list(scores.values()).count(scores[move]) > 1:
                sentences.append(TIE)
            yield Text(" ".join(sentences), f"{_said(here, move)}.")
        here = here.play(move)


def _narrowed(here: Position, card: Playbook) -> tuple[list[Move], list[str]]:
    """Returns the moves that the steps leave, and a sentence for each step that ruled some out."""
    left = here.moves()
    steps = steps_in(card.lines)
    sentences = [f"There are {count(len(left), 'move')}."] if steps else []
    for number in range(1, len(steps) + 1):
        kept = [move for move, score in here.scores(Playbook(card.base, steps[:number])).items() if score > -math.inf]
        if len(kept) < len(left):
            named = listing([f'"{move}"' for move in kept]) if len(kept) <= MOST_NAMED else f"{len(kept)} of them"
            sentences.append(f"Line {number} leaves {named}.")
        left = kept
    return left, sentences


def _sums(here: Position, card: Playbook, left: Sequence[Move]) -> list[str]:
    """Returns sentences that add up the prices of the first few moves."""
    prices = prices_in(card.lines)
    scores = here.scores(card)
    if len(left) < 2 or not prices:
        return []
    amounts = dict(
        zip(here.moves(), values_for_moves(here, card.base, [price.of.node for price in prices]), strict=True)
    )
    sentences: list[str] = []
    for move in left[:MOST_SUMS]:
        items = [_item(price, amount) for price, amount in zip(prices, amounts[move], strict=True) if amount]
        words = "It" if not sentences else f'"{_said(here, move)}"'
        sentences.append(f"{words} comes to {_number(scores[move])}{': ' if items else ''}{'; '.join(items)}.")
    return [*sentences, "No other move comes to more than that."] if len(left) > MOST_SUMS else sentences


def _item(price: ListedPrice, amount: float) -> str:
    figure = _number(price.points) if amount == 1 else f"{_number(amount)} × {_number(price.points)}"
    return f"{figure} ({lower(item_name(price))})"


def _number(value: float) -> str:
    return signed(value).removeprefix("+")


def _said(here: Position, move: Move) -> str:
    return capital(here.stepper.game.words_for(here.state, move.as_record, here.stepper.rules.names))
