"""What a game must provide."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim.engine.layout import Layout
from boardsim.engine.reach import follow_package_of
from boardsim.engine.records import Record
from boardsim.engine.workspace import RULE_FUNCTIONS
from boardsim.errors import BoardsimError
from boardsim.inputs.forms import Form, whole_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from boardsim.engine.strategy import Strategy


def _no_secrets(state: Record) -> None:
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game: its records, six plain functions that are compiled, and how people read and write it."""

    name: str
    title: str
    layout: Layout
    usual_players: int
    min_players: int = 2
    version: int = 1
    """Raised whenever a change to the rules alters any outcome."""
    max_turns: int = 2000
    """After this many turns a game is scored as it stands, and flagged as capped."""
    low_score_wins: bool = False

    setup: Callable[[Record], None]
    """`setup(state)` deals a new game into a zeroed state that holds `players`, `rules` and `chance`."""
    offer: Callable[[Record, Record], None]
    """`offer(state, menu)` lists the mover's legal moves with `add_move(menu)`."""
    apply: Callable[[Record, Record], None]
    """`apply(state, move)` plays on to the next decision. If `state.blind`, it sets `halted` and draws nothing."""
    result: Callable[[Record, int, Record], None]
    """`result(state, seat, row)` fills in `score`, `standing` (the highest wins) and the game's measures."""
    conceal: Callable[[Record], None] = _no_secrets
    """`conceal(state)` wipes what seat `state.seat` cannot know, and fills in that seat's own view fields."""
    sample: Callable[[Record], None] = _no_secrets
    """`sample(state)` puts back what `conceal` wiped, at random."""

    strategies: Sequence["Strategy"]
    baseline: str
    """The name of the sensible strategy that others are measured against."""
    expert: str | None = None
    """The name of the strongest, for `--thorough`."""
    budget: int = 20_000
    """Games for one estimate where the user names no number: a second or two of the baseline's play."""
    expert_cost: int = 1
    """A table with the expert, or with a search, gets this many times fewer games by default."""

    options: type[Form] = Form
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    load_tables: Callable[[Any, Record], Any] | None = None
    """`load_tables(options, rules)` fills the rule fields that are no option, and returns the cards' names."""

    gifts: Callable[[Record, Any], Mapping[str, Mapping[str, int]]] | None = None
    """`gifts(rules, names)` lists, in groups, what `setup` can hand a seat that has that code in `state.gifts`."""

    notation: Callable[[Record, Any], str]
    """`notation(move, names)` spells a move. The moves of one decision must differ."""
    spelling: Callable[[str], str] = str
    """Mends a move as people type it, beyond letter case and spaces."""
    read_position: Callable[[Mapping[str, Any], Record, Any], str | None] | None = None
    """`read_position(table, state, names)` fills a zeroed state. It returns what the mover should know but the
    table leaves out, if anything."""
    write_position: Callable[[Record, Any], dict[str, Any]] | None = None
    describe: Callable[[Record, Any], str] | None = None
    draw: Callable[[Record, Any, "Axes"], None] | None = None
    questions: Path | None = None
    """A folder of question files."""

    def __post_init__(self) -> None:
        for function in rule_functions(self):
            follow_package_of(function)

    def __repr__(self) -> str:
        return f"<game {self.name}>"


def rule_functions(game: Game) -> list[Callable[..., None]]:
    return [getattr(game, name) for name in RULE_FUNCTIONS]


def check_players(game: Game, players: object) -> int:
    count, most = whole_number("players", players), game.layout.max_players
    if not game.min_players <= count <= most:
        allowed = f"{game.min_players} to {most}" if most > game.min_players else most
        raise BoardsimError(f"{game.title} takes {allowed} players, not {count}.")
    return count
