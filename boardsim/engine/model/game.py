"""A game, put together from its parts, and variants of one."""

from dataclasses import dataclass, fields, replace
from typing import Any
from weakref import WeakKeyDictionary

from boardsim.compiler.code_origin import follow_package_of
from boardsim.compiler.pickling import Portable
from boardsim.engine.model.game_parts.analysis import GameAnalysis
from boardsim.engine.model.game_parts.notation import GameNotation
from boardsim.engine.model.game_parts.players import GamePlayers
from boardsim.engine.model.game_parts.rules import RULE_FUNCTIONS, GameRules
from boardsim.engine.model.game_parts.screen import GameScreen
from boardsim.engine.model.game_parts.table import GameTable
from boardsim.engine.model.layout import AnyMove, AnyView
from boardsim.engine.model.strategy import strategy
from boardsim.engine.model.terms import Quantity, quantities
from boardsim.engine.model.view_fields import refuse_view_fields
from boardsim.english import capital
from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import Form, plain_word

_quantities: WeakKeyDictionary["Game", dict[str, Quantity]] = WeakKeyDictionary()


def random(view: AnyView, move: AnyMove) -> float:
    """Any legal move, each as likely as the next."""
    return 0.0


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(GameScreen, GameNotation, GameAnalysis, GamePlayers, GameRules, GameTable, Portable):
    """Holds all that boardsim knows of a game. A new one needs these ten keywords:

        name            what commands call it
        layout          the fields of its state and its moves
        usual_players   the number of players when the user names none
        setup           deals a new game
        offer           lists the legal moves
        apply           plays a move
        result          scores a seat
        strategies      one or more ways to play
        baseline        the name of the sensible one
        notation        spells a move

    The others are optional. Each keyword is described in its part, in `game_parts/`, and in docs/game-keywords.md.
    """

    _variant_of: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", capital(self.name))
        for function in self.rule_functions:
            follow_package_of(function)
        self.quantities  # noqa: B018  (a faulty term is reported here)
        self.own_aim  # noqa: B018  (and so is a faulty aim)
        self._check_teams()
        self._check_secrets(self.name, self.layout)
        self._check_reasons(self.name, self.layout)
        if all(built_in.name != random.__name__ for built_in in self.strategies):
            object.__setattr__(self, "strategies", (strategy(self.name)(random), *self.strategies))

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @property
    def quantities(self) -> dict[str, Quantity]:
        """All that habits can speak of, by name: its fields and its terms."""
        if self not in _quantities:
            _quantities[self] = quantities(self.layout, self.terms)
        return _quantities[self]

    @property
    def option_form(self) -> type[Form]:
        """The form that checks its rule options."""
        return self.layout.options if self.options is Form else self.options

    def goes_by(self, name: str) -> bool:
        """Says whether it is the game of this name or a variant of it, so that what was written for that suits it."""
        return plain_word(name) in map(plain_word, (self.name, *self._variant_of))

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
    keywords = [field.name for field in fields(Game) if not field.name.startswith("_")]
    if strays := sorted(changes.keys() - {*keywords}):
        raise unknown("part of a game", strays[0], keywords)
    for rule in changes.keys() & {*RULE_FUNCTIONS}:
        own, usual = getattr(changes[rule], "__code__", None), getattr(game, rule).__code__
        if own is None or own.co_argcount != usual.co_argcount:
            arguments = ", ".join(usual.co_varnames[: usual.co_argcount])
            raise BoardsimError(f"A variant's {rule} must be a plain function of ({arguments}).")
    refuse_view_fields(game.layout, game.rule_functions, game.conceal, changes)
    defaults: dict[str, Any] = {"title": f"{game.title} ({name})", "playbooks": None, "pages": None, "levels": None}
    return replace(game, name=name, _variant_of=(game.name, *game._variant_of), **defaults | changes)
