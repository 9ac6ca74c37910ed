"""Helps a person who is playing at a real table.

The page holds the table, as the keys of a position file, and sends it with every call. The server keeps nothing.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli_w

from boardsim.analysis.positions.advise import advise
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position
from boardsim.compiler.records import Record, new
from boardsim.engine.model.game import Game
from boardsim.engine.model.real_table import Button, Table, TableForm, WhichCard
from boardsim.engine.model.rule_options import Rules, find_rules, refuse_files
from boardsim.english import listing
from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_keys, whole_number
from boardsim.files.text import located, read_toml
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import Reply, html, picture, screen


class RealTables:
    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved

    def start(self, game: str, players: int, seat: int, rules: Mapping[str, Any]) -> Reply:
        """Returns the screen of a blank table, for a person in `seat`."""
        found = self._saved.game(game)
        if not found.real_table:
            return {"table": None, "problem": f"{found.title} cannot be set up by clicking. Open a position file."}
        in_force = _rules(found, rules)
        blank = found.real_table.blank(found.check_players(players), _record(found, in_force))
        table = _common(found, in_force, 1, 1) | blank
        return self.show(_seated(table, whole_number("seat", seat, 1, players), found.real_table.own_cards))

    def open(self, name: str, content: bytes) -> Reply:
        """Returns the screen for the `content` of a position file. The file's `name` is only for messages."""
        table = read_toml(Path(name), content)
        with located(name):
            here = self._position(table)
            if here.state.mover in here.made_up:  # or the cards that the seed dealt would pass for the real ones
                raise BoardsimError(f"A table needs {here.made_up[here.state.mover]}.")
        game = here.stepper.game
        if not game.real_table:
            return self.show(table)
        common = _common(game, here.stepper.rules, here.to_move, here.state.turns + 1)
        known = game.real_table.known(here.state, here.stepper.rules.names, plain_keys(table) | common)
        return self.show(common | known)

    def show(self, table: Table) -> Reply:
        """Returns the form, and the picture and the moves once the table is whole."""
        with _well_formed():
            json.dumps(table, allow_nan=False)  # the reply holds the table, so JSON must be able to
        game = self._game(table)
        rules = _rules(game, table.get("rules"))
        form = TableForm(table)
        reply = {"table": table, "rows": [], "problem": ""}
        if game.real_table:
            with _well_formed():
                form.section = "You"
                seats = range(1, len(table["player"]) + 1)
                moved = {seat: _seated(table, seat, game.real_table.own_cards) for seat in seats}
                form.row("Your seat", [Button(str(seat), (), moved[seat], seat == table["to_move"]) for seat in seats])
                game.real_table.form(form, _record(game, rules), rules.names)
            reply["rows"] = [_plain(row) for row in form.rows]
        if form.lacks:
            return reply | {"problem": f"Still to fill in: {listing(form.lacks)}."}
        try:
            here = self._position(table)
        except BoardsimError as error:
            return reply | {"problem": str(error)}
        shown = screen(here, here.to_move)
        if not game.real_table:  # such a game's position can be shown, but not played on
            shown["moves"] = []
        return reply | shown

    def advice(self, table: Table) -> Reply:
        here = self._position(table)
        advice = advise(here, aim=self._saved.aims.get(here.stepper.game.name))
        told, more = advice.in_words()
        marked = picture(MarkedPosition(here, {"Advice": advice.best}, has_key=False))
        return {"advice": html(told), "more": html(more), "best": str(advice.best), "picture": marked}

    def move(self, table: Table, move: str, came: Sequence[str]) -> Reply:
        """Makes a move and returns the next table, or asks which card it turned up. `came` has the answers so far."""
        here = self._position(table)
        game, rules = here.stepper.game, here.stepper.rules
        ends: list[Position] = []  # where the move led, each time that the game tried it
        if not game.real_table:
            raise BoardsimError(f"{game.title} cannot be played on at a real table.")

        def play(stacked: Table) -> tuple[Record, Record]:
            before = self._position(stacked)
            ends.append(before.play(move))
            return before.state, ends[-1].state

        with _well_formed():
            following = game.real_table.go_on(table, came, play, rules.names)
        if isinstance(following, WhichCard):
            return {"question": following.question, "cards": list(following.cards.items())}
        if ends[-1].is_over:
            return self.show(table) | {"note": "That move ends the game."}
        turn = here.state.turns + 1
        note = ""
        if ends[-1].turn != here.turn:
            turn += here.state.players
            note = "Your turn is over. Before your next, enter what the others have changed."
        common = _common(game, rules, here.to_move, turn)
        return self.show(common | following) | {"note": note}

    def file(self, table: Table) -> Reply:
        game = self._position(table).stepper.game
        with _well_formed():
            return {"name": f"{game.name}-position.toml", "text": tomli_w.dumps(table)}

    def _game(self, table: Table) -> Game:
        return self._saved.game(str(plain_keys(table).get("game", "")).strip().lower())

    def _position(self, table: Table) -> Position:
        game = self._game(table)
        refuse_files(game, plain_keys(table).get("rules"))
        return position(table, game=game)


@contextmanager
def _well_formed() -> Iterator[None]:
    """Turns the errors that a malformed table causes into one refusal.

    A game's form does not check its table, as it expects one that its own buttons made.
    """
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BoardsimError("This is not a table that the page has made. Start a new one.") from error


def _rules(game: Game, layer: Any) -> Rules:
    refuse_files(game, layer)
    return find_rules(game, layer)


def _record(game: Game, rules: Rules) -> Record:
    return new(game.layout.rules, rules.content)


def _common(game: Game, rules: Rules, seat: int, turn: int) -> Table:
    """Returns the keys that the tables of all games have."""
    changed = {"rules": rules.changed} if rules.changed else {}
    return {"game": game.name, "to_move": seat, "turn": turn, **changed}


def _seated(table: Table, seat: int, own_cards: str) -> Table:
    """Returns the table for a person in another seat, who takes their hidden cards along."""
    players = [dict(player) for player in table["player"]]
    old, new = players[table["to_move"] - 1], players[seat - 1]
    old[own_cards], new[own_cards] = new[own_cards], old[own_cards]
    return table | {"to_move": seat, "player": players}


def _plain(value: Any) -> Any:
    """Turns named tuples into dicts, at any depth, since JSON would write them as lists."""
    if hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in value._asdict().items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
