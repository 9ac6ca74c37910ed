"""A user's strategy is compiled where that keeps its meaning, and interpreted where not."""

import pickle
import warnings
from functools import partial

from boardsim.compiler import cache
from boardsim.compiler.code_origin import place
from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.error_messages import compile_failure, run_failure
from boardsim.compiler.machine_code import INTERPRETING, needs_compiling
from boardsim.compiler.pickling import pack
from boardsim.compiler.stale_view_check import watching_stale_views
from boardsim.engine.model.layout import field_names
from boardsim.engine.model.strategy import Strategy
from boardsim.engine.play.checks.common_mistakes import false_comparisons, lost_scores, outside_write
from boardsim.engine.play.checks.sample_positions import SamplePositions
from boardsim.engine.play.scorer import Scorer
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.stepper import Stepper, StrategyFailure
from boardsim.errors import BoardsimError

_SLOW = "runs interpreted, which is thousands of times slower"
_noticed: set[object] = set()
_refused: dict[str, str] = {}  # why each function cannot run compiled, by its digest
_agreed: set[str] = set()
_tried: set[str] = set()  # for equal scores, which depend on the parameters too


class StrategyWarning(UserWarning):
    """A strategy will play, but probably not as its author meant, or not as fast."""


class StrategyCheck:
    """Settles how a user's strategy is to run, and gives notice of its slips."""

    def __init__(
        self, strategy: Strategy, dependencies: Dependencies, scorer: Scorer, stepper: Stepper, players: int
    ) -> None:
        self._strategy = strategy
        self._dependencies = dependencies
        self._scorer = scorer
        self._layout = stepper.game.layout
        self._samples, self._digest = SamplePositions(stepper, players), Dependencies(scorer.function).digest
        code = strategy.function.__code__
        self._place, self._has_slipped = place(code.co_filename, code.co_firstlineno), False

    def seater(self) -> Seater:
        """Runs all the checks, and returns a function that seats the strategy, compiled or interpreted."""
        self._read_code()
        written_at = outside_write(self._dependencies)
        address = None if written_at or INTERPRETING else self._compile()
        try:
            if address is None and not written_at and self._changes_what_it_reads():
                written_at = self._place
            elif not written_at:
                address = self._check_against_python(address)
        except StrategyFailure as failure:  # the real games will say where, and a typo needs no other remark
            if isinstance(failure.cause, AttributeError | NameError | BoardsimError):
                return partial(self._scorer.seat, address)
        if written_at:
            self._notice(
                f"changes something outside itself ({written_at}), so its results differ from run to run. It {_SLOW}, "
                "and on one job, in order. Keep what it must remember in a `memory`."
            )
        elif address is None and not INTERPRETING:
            self._notice(f"{_SLOW}: {_refused[self._digest]}")
        return partial(self._scorer.seat, address, keeps_state=bool(written_at))

    def _read_code(self) -> None:
        fields = field_names(self._layout)
        slips = [
            slip for function in self._dependencies.users_functions for slip in false_comparisons(function, fields)
        ]
        for reached in (self._strategy, *self._dependencies.values):
            if isinstance(reached, Strategy) and reached.scores_all:
                slips += lost_scores(reached.function)
        for slip in slips:
            self._slip(slip)

    def _compile(self) -> int | None:
        if self._digest not in _refused:
            try:
                return self._scorer.compile()
            except Exception as error:  # numba refuses code with errors of many types
                _refused[self._digest] = (
                    f"numba cannot compile {compile_failure(error, self._strategy.function)}. For full speed, write "
                    "that line with numbers, tuples, NumPy arrays, constants and plain functions."
                )
        return None

    def _changes_what_it_reads(self) -> bool:
        """Says whether the strategy keeps state.

        It is tried on a copy, so that the real games start from what the user left.
        """
        try:
            twin = pickle.loads(pack(self._strategy))
        except BoardsimError:
            return False
        before = twin.dependencies
        seated = Scorer(twin, self._layout, before).seat(None)
        for state, random_state in self._samples.in_python():
            self._samples.scores(seated, state, random_state)
        return twin.dependencies.digest != before.digest

    def _check_against_python(self, address: int | None) -> int | None:
        """Returns the address if its machine code plays as Python does.

        A clean result is kept, so this is paid for once.
        """
        if self._digest not in _agreed and not cache.load(f"agreed {self._digest}"):
            with watching_stale_views() as stale:
                if difference := self._difference(address):
                    _refused[self._digest] = f"{difference} Check its arithmetic, and any conversions between types."
                    address = None
            for where in stale[:1]:
                self._slip(
                    f"reads a view from `after` ({where}) that a later look-ahead has overwritten. "
                    "Take what you need from each such view before asking for the next."
                )
            if not difference and not stale:
                _agreed.add(self._digest)
                cache.save(f"agreed {self._digest}", b"yes")
        is_settled = self._has_slipped or self._strategy.name == "random" or self._dependencies.digest in _tried
        _tried.add(self._dependencies.digest)
        if not is_settled and self._samples.never_chooses(self._scorer.seat(address), interpreted=address is None):
            self._notice(
                f"gave all moves the same score at every sample decision ({self._place}), and so plays as `random` "
                "does. Make its score depend on the move."
            )
        return address

    def _difference(self, address: int | None) -> str | None:
        """Says how the machine code departs from Python, on as many decisions as there is time for."""
        interpreted, compiled = self._scorer.seat(None), address and self._scorer.seat(address)
        for state, random_state in self._samples.in_python():
            if not compiled:
                self._samples.scores(interpreted, state, random_state)
                continue
            try:
                agree = self._samples.agree(compiled, interpreted, state, random_state)
            except StrategyFailure as failure:
                if failure.seated is compiled:
                    raise
                if needs_compiling(failure.cause):
                    return None
                return f"its compiled code goes on where Python stops with {run_failure(failure.cause)}."
            if not agree:
                return f"its compiled code ({self._place}) gives other scores than Python does."
        return None

    def _slip(self, text: str) -> None:
        self._has_slipped = True
        self._notice(text)

    def _notice(self, text: str) -> None:
        if (key := (self._strategy.function.__code__, text)) not in _noticed:
            _noticed.add(key)
            warnings.warn(f"{self._strategy.name} {text}", StrategyWarning, stacklevel=2)
