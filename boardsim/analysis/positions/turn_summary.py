"""Plays a move and the rest of its turn from the mover's view, and tells that turn in a player's words."""

from collections.abc import Sequence
from functools import cached_property

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position_like import PositionLike
from boardsim.compiler.records import Record, as_bytes, duplicate
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game_parts.notation import TurnStep
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.seating import kept_seat, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.engine.play.turn_rollouts import MOST_MOVES
from boardsim.habits.expressions import Node
from boardsim.habits.phrases import fact
from boardsim.players.recorder import DecisionRecorder


class Turn:
    """Holds a move and those that follow it: to the turn's end, or until it depends on a card still to be seen."""

    def __init__(self, stepper: Stepper, view: Record, moves: Sequence[Record], ending: bytes) -> None:
        self._stepper = stepper
        self._view = view
        self._moves = moves
        self.ending = ending
        """Turns that lead to the same position have the same."""

    @property
    def records(self) -> bytes:
        """The moves, as the engine has them."""
        return b"".join(as_bytes(move) for move in self._moves)

    @property
    def moves(self) -> list[str]:
        return [self._stepper.game.notation(move, self._stepper.rules.names) for move in self._moves]

    def __str__(self) -> str:
        return ", then ".join(self.moves)

    @property
    def words(self) -> str:
        """The whole turn in a player's words, as an order."""
        return ", then ".join(self._phrases)

    @property
    def as_a_plan(self) -> str:
        """The same, for someone who will be advised afresh after its first move."""
        first, *rest = self._phrases
        return f"{first}, planning to {', then '.join(rest)}" if rest else first

    @property
    def opening(self) -> str:
        """The words for its first move."""
        return self._phrases[0]

    @cached_property
    def _phrases(self) -> list[str]:
        return self._stepper.game.words_for_turn(self.steps, self._stepper.rules.names)

    @cached_property
    def steps(self) -> list[TurnStep]:
        steps, before = [], self._view
        for move in self._moves:
            after = duplicate(before)
            self._stepper.advance(after, move)
            steps.append(TurnStep(before, move, after))
            before = after
        return steps


def moves_by_liking(here: PositionLike, player: Player) -> list[Move]:
    """Returns the legal moves, the player's favorite first. The order depends on nothing but what the mover knows."""
    seated = kept_seat(player, here.stepper, here.state.players)
    _, scores = here.stepper.consult(here.state, seated, 0, here.memory_of(player))
    liking = dict(zip(here.moves(), scores, strict=True))
    return sorted(liking, key=lambda move: -liking[move])


def turns_from(here: PositionLike, player: Player, moves: Sequence[Move]) -> list[Turn]:
    """Returns the turn that follows from each of some moves. The player goes on from the view, so no secret shows."""
    stepper, start = here.stepper, here.state
    seated = kept_seat(player, stepper, start.players)
    remembers = seated.record.sees_all
    view, memory_so_far = stepper.conceal(start), here.memory_of(player)
    if remembers:
        stepper.consult(start, seated, 0, memory_so_far)

    def turn_from(first: Move) -> Turn:
        ahead, made = duplicate(view), [first.as_record]
        memory = duplicate(memory_so_far) if remembers else None
        stepper.advance(ahead, first.as_record)
        while _is_same_turn(start, ahead) and len(made) < MOST_MOVES:
            menu = stepper.menu(ahead)
            place = stepper.consult(ahead, seated, 0, memory)[0] if menu.count > 1 or remembers else 0
            made.append(duplicate(menu.moves[place]))
            stepper.advance(ahead, made[-1])
        # A look-ahead may halt before it shows all that its last move does.
        ending = as_bytes(ahead) + (as_bytes(made[-1]) if ahead.halted else b"")
        return Turn(stepper, view, made, ending)

    return [turn_from(move) for move in moves]


def _is_same_turn(start: Record, ahead: Record) -> bool:
    return (ahead.mover, ahead.turns) == (start.mover, start.turns) and not (ahead.halted or ahead.over)


def effects_of_moves(here: PositionLike, player: Player) -> dict[Move, str]:
    """Returns what each legal move costs and brings, as words that follow "it"."""
    of_moves = [term for term in here.stepper.game.quantities.values() if term.of_move and not term.term.card]
    worded = [term for term in of_moves if term.term.say and term.kind is not float] or of_moves
    told = [term for term in worded if term.term.effect] or [term for term in worded if not term.words]
    effects = {}
    for move, values in zip(here.moves(), terms_of_moves(here, player, told), strict=True):
        effects[move] = ", ".join(fact(term, value) for term, value in values.items() if value)
    return effects


def terms_of_moves(here: PositionLike, player: Player, terms: Sequence[Quantity]) -> list[dict[Quantity, float]]:
    return [dict(zip(terms, row, strict=True)) for row in values_for_moves(here, player, terms)]


def values_for_moves(here: PositionLike, player: Player, terms: Sequence[Node]) -> list[list[float]]:
    """Returns the values of some terms, for each legal move."""
    noting = remembered(("recorder", player, *terms), lambda: DecisionRecorder(player, terms, notes_forced=True))
    recorder = seater_of(noting, here.stepper, here.state.players)()
    here.stepper.consult(here.state, recorder, 0)
    notes = recorder.note_buffer.take() if recorder.note_buffer else None
    assert notes is not None
    return notes[:, notes.shape[1] - len(terms) :].tolist()
