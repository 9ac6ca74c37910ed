"""A game's rules, as plain functions that are compiled, and the options that change them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardsim.engine.model.layout import AnyMenu, AnyMove, AnyResult, AnyRules, AnyState, Layout
from boardsim.errors import unknown
from boardsim.files.forms import Form

RULE_FUNCTIONS = ("setup", "offer", "apply", "conceal", "sample", "result")


class Secret(NamedTuple):
    """Names a secret array, with the indexes in it that a seat knows: `known(state, seat)`, for a seat from 0.

    An index is as NumPy takes it: `2` is an entry or a whole row, and `(2, 0)` an entry of a row. A name alone is
    known to nobody, except that a seat knows its own entry of an array that has one for each.
    """

    field: str
    known: Callable[[AnyState, int], Iterable[Any]]


def _no_secrets(state: AnyState) -> None:
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class GameRules:
    """Holds how a game is played. Only a game with hidden cards needs `conceal` and `sample`."""

    setup: Callable[[AnyState], None]
    """`setup(state)` deals a new game into a zeroed state that holds `players`, `rules` and `random_state`."""
    offer: Callable[[AnyState, AnyMenu], None]
    """`offer(state, menu)` lists the mover's legal moves with `add_move(menu)`."""
    apply: Callable[[AnyState, AnyMove], None]
    """`apply(state, move)` plays on to the next decision, and keeps `mover`, `turns` and `over` up to date.

    Where it would need chance or a secret and `state.blind` is set, it sets `halted` instead.
    """
    result: Callable[[AnyState, int, AnyResult], None]
    """`result(state, seat, row)` fills in `score`, `standing` and the game's measures. `seat` counts from 0."""

    conceal: Callable[[AnyState], None] = _no_secrets
    """`conceal(state)` wipes what `state.seat`, from 1, cannot know, and fills in that seat's own view fields."""
    sample: Callable[[AnyState], None] = _no_secrets
    """`sample(state)` puts back at random what `conceal` wiped."""
    secrets: Sequence[str | Secret] = ()
    """The hidden fields that `conceal` must wipe, for `boardsim.testing`: a name or a `Secret` for each."""
    invariants: Sequence[Callable[[AnyState, AnyMove, AnyState], None]] = ()
    """Functions of `(before, move, after)` that assert what every move must keep true, for `boardsim.testing`."""

    version: int = 1
    """Raise it whenever a change to the rules alters any outcome."""
    max_turns: int = 2000
    """After this many turns a game is scored as it stands, and flagged as capped."""
    low_score_wins: bool = False
    """Which way the score points, for plots and for search. The winner always has the highest `standing`."""

    options: type[Form] = Form
    """By default the layout's. Each option of this `Form` fills the rule field of its name."""
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Named sets of options, for `--rules NAME`."""
    load_tables: Callable[[Any, AnyRules], Any] | None = None
    """`load_tables(options, rules)` fills the rule fields that are no option, such as the cards.

    What it returns is handed as `names` to every function that writes words.
    """

    @property
    def has_secrets(self) -> bool:
        return self.conceal is not _no_secrets

    @property
    def deals_secrets(self) -> bool:
        """Whether `sample` has anything to put back. A game may `conceal` only to fill in a seat's own fields."""
        return self.sample is not _no_secrets

    @property
    def rule_functions(self) -> list[Callable[..., None]]:
        return [getattr(self, name) for name in RULE_FUNCTIONS]

    def _check_secrets(self, game_name: str, layout: Layout) -> None:
        for secret in self.secrets:
            name = secret if isinstance(secret, str) else secret.field
            if name not in layout.own_fields:
                raise unknown(f"field of {game_name}:", name, layout.own_fields)
