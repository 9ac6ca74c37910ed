"""What a game must provide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from boardsim.compiler.code_origin import follow_package_of
from boardsim.compiler.pickling import Portable
from boardsim.compiler.records import Record
from boardsim.drawing import Drawing
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.real_table import RealTable
from boardsim.engine.model.strategy import Player, Strategy, strategy
from boardsim.engine.model.terms import CardFace, Decision, Price, Quantity, Reason, Term, quantities
from boardsim.engine.model.view_fields import refuse_view_fields
from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import Form, plain_word, whole_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RULE_FUNCTIONS = ("setup", "offer", "apply", "conceal", "sample", "result")
_quantities: WeakKeyDictionary["Game", dict[str, Quantity]] = WeakKeyDictionary()


class RuleReading(NamedTuple):
    """Another way to read the rules. `say` follows a figure, as in "if you must always draw"."""

    rules: Mapping[str, Any]
    players: Sequence[int]
    say: str


class Secret(NamedTuple):
    """Names a secret array, with the indexes in it that a seat knows: `known(state, seat)`, for a seat from 0.

    An index is as NumPy takes it: `2` is an entry or a whole row, and `(2, 0)` an entry of a row. A name alone is
    known to nobody, except that a seat knows its own entry of an array that has one for each.
    """

    field: str
    known: Callable[[Record, int], Iterable[Any]]


class Actions(NamedTuple):
    """Numbers a game's moves: `of(move)` is compiled, is below `size`, and differs among a decision's moves."""

    size: int
    of: Callable[[Record], int]


class Clicks(NamedTuple):
    """Holds the keys of the parts that make a move, in the order that they are clicked.

    `badge` is a word or two on the last part, and `note` follows the move's words on a button. With a `cost`, an
    earlier part has the badge of its cheapest move.
    """

    parts: tuple[str, ...] = ()
    badge: str = ""
    note: str = ""
    cost: float | None = None


def _no_secrets(state: Record) -> None:
    pass


def _no_cards(rules: Record, names: object) -> list[CardFace]:
    return []


def random(view: Record, move: Record) -> float:
    """Any legal move, each as likely as the next."""
    return 0.0


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Portable):
    """A game: its records, its rules as plain functions that are compiled, and how people read and write it.

    name, title
        What commands call it, and what results do.
    layout
        Its `Layout`, which also has the most players.
    usual_players, min_players
        The table when the user names none, and the smallest.
    teams
        Seat `s`, from 0, is in team `s % teams`, and a team's standing is the sum of its seats'. With 1, all win
        together if that is above 0. By default each plays for themselves.
    version
        Raise it whenever a change to the rules alters any outcome.
    max_turns
        After this many turns a game is scored as it stands, and flagged as capped.
    low_score_wins
        For plots and for search. The winner always has the highest `standing`.
    setup(state)
        Deals a new game into a zeroed state that holds `players`, `rules` and `random_state`.
    offer(state, menu)
        Lists the mover's legal moves with `add_move(menu)`.
    apply(state, move)
        Plays on to the next decision, and keeps `mover`, `turns` and `over`. Where it would need chance or a secret
        and `state.blind` is set, it sets `halted` instead.
    result(state, seat, row)
        Fills in `score`, `standing` and the game's measures. `seat` counts from 0.
    conceal(state)
        Wipes what `state.seat`, which counts from 1, cannot know, and fills in that seat's own view fields.
    sample(state)
        Puts back at random what `conceal` wiped.
    secrets
        The hidden fields that `conceal` must wipe, for `boardsim.testing`: a name or a `Secret` for each.
    invariants
        Functions of `(before, move, after)` that assert what every move must keep true, for `boardsim.testing`.
    strategies
        Its built-in strategies. One named `random` is added if there is none.
    baseline, expert
        The names of the sensible one that others are measured against, and of the strongest.
    budget
        Games for one estimate where the user names no number: a second or two of the baseline's play.
    options
        By default the layout's. Each option of this `Form` fills the rule field of its name.
    presets
        Named sets of options, for `--rules NAME`.
    readings
        A `RuleReading` for each doubtful rule that an answer is always to try, at the player counts that it concerns.
    load_tables(options, rules)
        Fills the rule fields that are no option. What it returns is the `names` of the functions below.
    gifts(rules, names)
        For a `card_values` question: `{group: {card: code}}`. `setup` hands that card to a seat that has its code in
        `state.gifts`; 0 is none.
    terms
        A `Term` for each quantity, beyond the fields, that habits may speak of, and for each field that has words.
    decisions
        A `Decision` for each kind, in the order in which a player meets them.
    price
        A `Price`, by which an answer says how far to go for a habit. Without one, it says only when to follow it.
    reasons
        A `Reason` for each measure by which `advise` may explain a move. Without any, it goes by the final lead.
    cards(rules, names)
        A `CardFace` for each card that an expression or an answer may name.
    learning
        A `Learning`, if `learn` is to see more than the fields and terms.
    actions
        An `Actions`, if each of `env`'s actions is to mean one move. By default, an action is a place in the menu.
    notation(move, names)
        Spells a move. The moves of one decision must differ.
    say_move(state, move, names)
        A move in a player's words, as an order: "visit Acadia". By default, answers use its notation.
    is_routine(move)
        It is a small step, such as paying a token, that an answer leaves out when it tells how a turn goes on.
    spelling(text)
        Mends a move as people type it, beyond letter case and spaces.
    read_position(table, state, names)
        Fills a zeroed state from a position's keys, among them `player`, a list with a table for each seat.
        `players`, `mover`, `turns` and `over` are already set. It returns None; or, where the keys leave out
        what a seat should know, a dict from each such seat, counted from 0, to words for what is missing.
    write_position(state, names)
        The table that `read_position` reads back.
    describe(state, names), picture(state, names)
        A position as text, and as a `Drawing`. `picture` is also given views, in which `state.seat` is not 0.
    draw(state, names, axes)
        In place of a `picture`, a position on matplotlib axes. Nothing in it can be clicked or marked.
    texts
        Functions of `(view, names)` by name, such as the hand in words, that `trace` can give a column to.
    legend
        A line that explains the signs in `describe`'s text.
    draws_views
        `describe` and `draw` also take a state that `conceal` has wiped. If not, a view is shown as its fields.
    clicks(view, move, names)
        A move's `Clicks` in the `picture`. Without any, it is a button.
    prompt(view, names)
        What the mover is to decide, for the page.
    announce(view, move, names)
        What the seat that has `view` learns of another's move, or "" to leave it out. By default that is the move
        itself if the game has no secrets, and else only that one was made.
    news(before, after, names)
        What else the log is to say between two views, such as that a round was scored, or "".
    real_table
        A `RealTable`, for setting a position up by clicking.
    questions
        A folder of question files.
    playbooks
        A folder with a playbook for each player count under the default rules, as `4-players.toml`, for reports.
    opponents
        The strategies that `playbook` plays against, each with its share of the games. By default, the baseline.
    """

    name: str
    title: str
    layout: Layout
    usual_players: int
    min_players: int = 2
    teams: int | None = None
    version: int = 1
    max_turns: int = 2000
    low_score_wins: bool = False

    setup: Callable[[Record], None]
    offer: Callable[[Record, Record], None]
    apply: Callable[[Record, Record], None]
    result: Callable[[Record, int, Record], None]
    conceal: Callable[[Record], None] = _no_secrets
    sample: Callable[[Record], None] = _no_secrets
    secrets: Sequence[str | Secret] = ()
    invariants: Sequence[Callable[[Record, Record, Record], None]] = ()

    strategies: Sequence[Strategy]
    baseline: str
    expert: str | None = None
    budget: int = 20_000

    options: type[Form] = Form
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    readings: Sequence[RuleReading] = ()
    load_tables: Callable[[Any, Record], Any] | None = None

    gifts: Callable[[Record, Any], Mapping[str, Mapping[str, int]]] | None = None

    terms: Sequence[Term] = ()
    decisions: Sequence[Decision] = ()
    price: Price | None = None
    reasons: Sequence[Reason] = ()
    cards: Callable[[Record, Any], Sequence[CardFace]] = _no_cards
    learning: Learning | None = None
    actions: Actions | None = None

    notation: Callable[[Record, Any], str]
    say_move: Callable[[Record, Record, Any], str] | None = None
    is_routine: Callable[[Record], bool] | None = None
    spelling: Callable[[str], str] = str
    read_position: Callable[[Mapping[str, Any], Record, Any], Mapping[int, str] | None] | None = None
    write_position: Callable[[Record, Any], dict[str, Any]] | None = None
    describe: Callable[[Record, Any], str] | None = None
    draw: Callable[[Record, Any, "Axes"], None] | None = None
    texts: Mapping[str, Callable[[Record, Any], str]] = field(default_factory=dict)
    legend: str = ""
    draws_views: bool = False
    picture: Callable[[Record, Any], Drawing] | None = None
    clicks: Callable[[Record, Record, Any], Clicks] | None = None
    prompt: Callable[[Record, Any], str] | None = None
    announce: Callable[[Record, Record, Any], str] | None = None
    news: Callable[[Record, Record, Any], str] | None = None
    real_table: RealTable | None = None
    questions: Path | None = None
    playbooks: Path | None = None
    opponents: Mapping[str, float] = field(default_factory=dict)
    _variant_of: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for function in self.rule_functions:
            follow_package_of(function)
        self.quantities  # noqa: B018  (a faulty term is reported here)
        if self.teams is not None:
            whole_number("teams", self.teams, 1, self.layout.max_players)
            self.check_players(self.usual_players)
        for secret in self.secrets:
            if (name := secret if isinstance(secret, str) else secret.field) not in self.layout.own_fields:
                raise unknown(f"field of {self.name}:", name, self.layout.own_fields)
        for reason in self.reasons:
            if reason.measure not in (measures := self.layout.result.names or ()):
                raise unknown(f"measure of {self.name}:", reason.measure, measures)
        if all(each.name != random.__name__ for each in self.strategies):
            object.__setattr__(self, "strategies", (strategy(self.name)(random), *self.strategies))

    @property
    def has_secrets(self) -> bool:
        return self.conceal is not _no_secrets

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @property
    def rule_functions(self) -> list[Callable[..., None]]:
        return [getattr(self, name) for name in RULE_FUNCTIONS]

    @property
    def quantities(self) -> dict[str, Quantity]:
        """All that habits can speak of, by name: its fields and its terms."""
        if self not in _quantities:
            _quantities[self] = quantities(self.layout, self.terms)
        return _quantities[self]

    @property
    def option_form(self) -> type[Form]:
        return self.layout.options if self.options is Form else self.options

    def words_for(self, view: Record, move: Record, names: Any) -> str:
        return self.say_move(view, move, names) if self.say_move else self.notation(move, names)

    def is_strong(self, player: Player) -> bool:
        """Says whether a player is one of the game's strong strategies, or is built on one."""
        strong = [built_in for built_in in self.strategies if built_in.name in (self.expert, "expert")]
        return any(map(player.is_built_on, strong))

    def goes_by(self, name: str) -> bool:
        """Says whether it is the game of this name or a variant of it, so that what was written for that suits it."""
        return plain_word(name) in map(plain_word, (self.name, *self._variant_of))

    @property
    def player_counts(self) -> list[int]:
        return [each for each in range(self.min_players, self.layout.max_players + 1) if each % (self.teams or 1) == 0]

    @property
    def player_range(self) -> str:
        """Its player counts in words, as "2 to 5" or "4 or 6"."""
        counts = self.player_counts
        if len(counts) > 1 and (self.teams or 1) == 1:
            return f"{counts[0]} to {counts[-1]}"
        return " or ".join(map(str, counts))

    def check_players(self, players: object) -> int:
        if (count := whole_number("players", players)) not in self.player_counts:
            why = f", in {self.teams} teams of one size" if (self.teams or 1) > 1 else ""
            raise BoardsimError(f"{self.title} takes {self.player_range} players{why}, not {count}.")
        return count

    def __repr__(self) -> str:
        return f"<game {self.name}>"


def variant(game: Game, *, name: str, **changes: Any) -> Game:
    """Returns `game` with some of its parts replaced, as in `variant(GAME, name="late_sun", setup=my_setup)`.

    The strategies, terms, questions and files of `game` work on it. Results and saved runs have its own `name`.
    """
    if not isinstance(game, Game):
        raise BoardsimError(f"A variant is made from a Game, such as boardsim.games.parks.GAME, not from {game!r}.")
    if not isinstance(name, str) or not name.strip() or game.goes_by(name):
        raise BoardsimError(f"A variant of {game.name} needs a name of its own, not {name!r}.")
    parts = [each.name for each in fields(Game) if not each.name.startswith("_")]
    if strays := sorted(changes.keys() - {*parts}):
        raise unknown("part of a game", strays[0], parts)
    for rule in changes.keys() & {*RULE_FUNCTIONS}:
        own, usual = getattr(changes[rule], "__code__", None), getattr(game, rule).__code__
        if own is None or own.co_argcount != usual.co_argcount:
            arguments = ", ".join(usual.co_varnames[: usual.co_argcount])
            raise BoardsimError(f"A variant's {rule} must be a plain function of ({arguments}).")
    refuse_view_fields(game.layout, game.rule_functions, game.conceal, changes)
    usual_parts: dict[str, Any] = {"title": f"{game.title} ({name})", "playbooks": None}
    return replace(game, name=name, _variant_of=(game.name, *game._variant_of), **usual_parts | changes)
