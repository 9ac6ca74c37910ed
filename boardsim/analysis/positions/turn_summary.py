"""Describes a move and the rest of its turn: what it costs and brings, in a player's words."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.compiler.records import as_bytes, duplicate
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.seating import kept_seat, seater_of
from boardsim.habits.expressions import Node
from boardsim.habits.phrases import fact
from boardsim.players.recorder import DecisionRecorder

MOST_MOVES = 12


class Turn(NamedTuple):
    moves: list[str]
    """Up to the turn's end, or to where it depends on a card that is still to be seen."""
    records: bytes
    """The same moves, as the engine has them."""
    ending: bytes
    terms: dict[Quantity, float]
    """Those of the first move."""
    words: str
    """The moves in a player's words, without the routine ones."""

    def __str__(self) -> str:
        return ", then ".join(self.moves)

    @property
    def brief(self) -> str:
        """The words in quotes, to stand in a sentence."""
        return f'"{self.words}"'

    def effects(self) -> str:
        return ", ".join(self.facts())

    def facts(self) -> list[str]:
        """Returns what the first move costs and brings, each to follow "it"."""
        told = [each for each in self.terms if each.term.effect] or [each for each in self.terms if not each.words]
        return [fact(each, self.terms[each]) for each in told if self.terms[each]]


def turns_from(here: Position, player: Player) -> list[Turn]:
    """Returns the turn that follows from each legal move.

    The player goes on from the mover's view, so no secret can show.
    """
    terms = terms_of_moves(here, player, _told_terms(here))
    return [_turn(here, move, player, each) for move, each in zip(here.moves(), terms, strict=True)]


def single_move(here: Position, move: Move, player: Player) -> Turn:
    """Returns a move by itself, with its terms."""
    stepper, terms = here.stepper, terms_of_moves(here, player, _told_terms(here))[here.moves().index(move)]
    words = stepper.game.words_for(stepper.conceal(here.state), move.as_record, stepper.rules.names)
    return Turn([str(move)], as_bytes(move.as_record), str(move).encode(), terms, words)


def own_turn(here: Position, player: Player) -> Turn:
    """Returns the turn that a player would play, without its terms."""
    return _turn(here, here.choose(player), player, {})


def terms_of_moves(here: Position, player: Player, terms: Sequence[Quantity]) -> list[dict[Quantity, float]]:
    return [dict(zip(terms, row, strict=True)) for row in values_for_moves(here, player, terms)]


def values_for_moves(here: Position, player: Player, terms: Sequence[Node]) -> list[list[float]]:
    """Returns the values of some terms, for each legal move."""
    recorder = seater_of(DecisionRecorder(player, terms, notes_forced=True), here.stepper, here.state.players)()
    here.stepper.consult(here.state, recorder, 0)
    notes = recorder.note_buffer.take() if recorder.note_buffer else None
    assert notes is not None
    return notes[:, notes.shape[1] - len(terms) :].tolist()


def _turn(here: Position, first: Move, player: Player, terms: dict[Quantity, float]) -> Turn:
    stepper, start = here.stepper, here.state
    seated, memory = kept_seat(player, stepper, start.players), here.memory_of(player)
    if remembers := seated.record.sees_all:
        stepper.consult(start, seated, 0, memory)
    view, moves = duplicate(stepper.conceal(start)), [str(first)]
    game, names = stepper.game, stepper.rules.names
    said = [game.words_for(view, first.as_record, names)]
    records = as_bytes(first.as_record)
    stepper.advance(view, first.as_record)
    while (view.mover, view.turns) == (start.mover, start.turns) and not (view.halted or view.over):
        if len(moves) == MOST_MOVES:
            break
        menu = stepper.moves(view)
        move = menu[stepper.consult(view, seated, 0, memory)[0] if len(menu) > 1 or remembers else 0]
        moves.append(game.notation(move, names))
        records += as_bytes(move)
        if not (game.is_routine and game.is_routine(move)):
            said.append(game.words_for(view, move, names))
        stepper.advance(view, move)
    # A look-ahead may halt before it shows all that its last move does.
    ending = as_bytes(view) + (moves[-1].encode() if view.halted else b"")
    return Turn(moves, records, ending, terms, ", then ".join(said))


def _told_terms(here: Position) -> list[Quantity]:
    terms = [each for each in here.stepper.game.quantities.values() if each.of_move and not each.term.card]
    return [each for each in terms if each.term.say and each.kind is not float] or terms
