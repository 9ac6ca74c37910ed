"""Helps a person who is playing at a real table: it keeps the table, follows everyone's moves, and gives advice."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pydantic
import tomli_w

from boardsim.analysis.positions.advise import advise
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position
from boardsim.compiler.records import Record, new
from boardsim.engine.model import real_table
from boardsim.engine.model.game import Game
from boardsim.engine.model.real_table import Button, RealTable, Table, TableForm, WhichCard
from boardsim.engine.model.rule_options import Rules, find_rules, refuse_files
from boardsim.english import listing
from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_keys, whole_number
from boardsim.files.text import located, read_toml
from boardsim.web.replies import Advice, CardQuestion, Empty, File, FormButton, FormRow, OpenedTable, TableScreen
from boardsim.web.rival_moves import WORLDS, rivals_screen
from boardsim.web.saved_games import SavedGames
from boardsim.web.saved_tables import SavedTables, SeatedTable, TableFile
from boardsim.web.screens import html, picture, screen

MOST_LEFT_OUT = 5  # words of a file that are no cards


class RealTables:
    """Answers the page's calls for a real table. Every change is saved, whether or not the table is whole."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._tables = SavedTables(saved)

    def start(self, game: str, players: int, seat: int, rules: Mapping[str, Any]) -> OpenedTable:
        """Saves a blank table, for a person in `seat`, and returns its name."""
        found = self._saved.game(game)
        in_force = _rules(found, rules)
        blank = _hooks(found).blank(found.check_players(players), _record(found, in_force))
        first = SeatedTable(seat=1, table=_common(found, in_force, 1, 1) | blank)
        return {"name": self._tables.add(_reseated(first, whole_number("seat", seat, 1, players))), "note": ""}

    def open(self, name: str, content: pydantic.Base64Bytes) -> OpenedTable:
        """Saves the `content` of a position file as a table. Returns its name, and what was left out of it."""
        table = read_toml(Path(name[:100]), content)
        left_out: list[str] = []
        with located(name[:100]):
            while True:
                try:
                    here = self._position(table)
                    break
                except BoardsimError as error:
                    table = _without_what_is_quoted(table, error, len(left_out))
                    left_out.append(_plainly(error))
            if here.state.mover in here.made_up:  # or the cards that the seed dealt would pass for the real ones
                raise BoardsimError(f"A table needs {_plainly(here.made_up[here.state.mover])}.")
        game = here.stepper.game
        common = _common(game, here.stepper.rules, here.to_move, here.state.turns + 1)
        known = _hooks(game).known(here.state, here.stepper.rules.names, plain_keys(table) | common)
        note = f"Something was left out, so enter it again. {' '.join(left_out)}" if left_out else ""
        return {"name": self._tables.add(SeatedTable(seat=here.to_move, table=common | known)), "note": note}

    def show(self, name: str) -> TableScreen:
        return self._screen(self._tables.read(name))

    def edit(self, name: str, table: Table) -> TableScreen:
        """Takes a table that a button of the form has made. What was remembered goes, if it no longer fits."""
        with self._tables.changing(name) as file:
            edited = table | {"to_move": file.now.table.get("to_move", 1)}
            file.go_to(SeatedTable(seat=file.now.seat, table=edited))
            shown = self._screen(file)
            if shown["problem"].startswith("memory:"):
                del file.now.table["memory"]
                shown = self._screen(file)
            return shown

    def seat(self, name: str, seat: int, mover: int) -> TableScreen:
        """Sets the person's seat, and whose turn it is."""
        with self._tables.changing(name) as file, _well_formed():
            players = len(file.now.table["player"])
            seated = _reseated(file.now, whole_number("seat", seat, 1, players))
            if seat == file.now.seat:
                seated.table["to_move"] = whole_number("mover", mover, 1, players)
            file.go_to(seated)
            return self._screen(file)

    def undo(self, name: str) -> TableScreen:
        with self._tables.changing(name) as file:
            if file.earlier:
                file.now = file.earlier.pop()
            return self._screen(file)

    def delete(self, name: str) -> Empty:
        self._saved.put_away(self._tables.path(name))
        return {}

    def advice(self, name: str) -> Advice:
        here = self._position(self._tables.read(name).now.table)
        advice = advise(here, aim=self._saved.aims.get(here.stepper.game.name))
        told, more = advice.in_words()
        marked = picture(MarkedPosition(here, {"Advice": advice.best}, has_key=False))
        return {"html": html(told), "more": html(more), "best": str(advice.best), "picture": marked}

    def move(self, name: str, move: str, came: Sequence[str]) -> TableScreen | CardQuestion:
        """Makes the mover's move, or asks which card it turned up. `came` has the answers so far."""
        with self._tables.changing(name) as file:
            now = file.now
            here = self._position(now.table)
            game, rules = here.stepper.game, here.stepper.rules
            ends: list[Position] = []  # where the move led, each time that the game tried it

            def play(stacked: Table) -> tuple[Record, Record]:
                before = self._where_it_is_legal(stacked | {"to_move": here.to_move}, move)
                ends.append(before.play(move))
                return before.state, ends[-1].state

            with _well_formed():
                following = _hooks(game).go_on(_as_own_turn(now), came, play, rules.names)
            if isinstance(following, WhichCard):
                cards = following.cards.items()
                return {
                    "question": following.question,
                    "cards": [{"value": card, "words": words} for card, words in cards],
                }
            if ends[-1].is_over:
                return self._screen(file) | {"note": "That move ends the game."}
            common = _common(game, rules, ends[-1].to_move, ends[-1].state.turns + 1)
            file.go_to(SeatedTable(seat=now.seat, table=common | following))
            before, after = (end.seen_by(now.seat).state for end in (here, ends[-1]))
            shown = self._screen(file)
            shown["note"] = _hooks(game).note(before, after, rules.names)
            return shown

    def file(self, name: str) -> File:
        table = self._tables.read(name).now.table
        game = self._position(table).stepper.game
        with _well_formed():
            return {"name": f"{game.name}-position.toml", "text": tomli_w.dumps(table)}

    def _screen(self, file: TableFile) -> TableScreen:
        """Returns the form, and the picture and the moves once the table is whole."""
        now, game = file.now, self._game(file.now.table)
        rules, form = _rules(game, now.table.get("rules")), TableForm(_as_own_turn(now))
        with _well_formed():
            json.dumps(now.table, allow_nan=False)  # the reply holds the table, so JSON must be able to
            _hooks(game).form(form, _record(game, rules), rules.names)
            shown: TableScreen = {
                "table": form.table,
                "seat": now.seat,
                "mover": int(now.table["to_move"]),
                "players": len(now.table["player"]),
                "rows": [_row(row) for row in form.rows],
                "problem": f"Still to fill in: {listing(form.lacks)}." if form.lacks else "",
                "note": "",
                "screen": {"picture": "", "prompt": "", "moves": []},
                "move_rows": [],
                "can_undo": bool(file.earlier),
            }
        if form.lacks:
            return shown
        try:
            here = self._position(now.table)
        except BoardsimError as error:
            return shown | {"problem": _plainly(error)}
        if here.to_move == now.seat or here.is_over:
            return shown | {"screen": screen(here, now.seat)}
        shown["screen"], shown["move_rows"] = rivals_screen(here, now.seat)
        return shown

    def _where_it_is_legal(self, table: Table, move: str) -> Position:
        """Deals the cards that the person cannot see until the mover has what that move takes."""
        for seed in range(WORLDS):
            here = self._position(table, seed)
            if move in here.moves() or not here.made_up:
                break
        return here

    def _game(self, table: Table) -> Game:
        return self._saved.game(str(plain_keys(table).get("game", "")).strip().lower())

    def _position(self, table: Table, seed: int = 0) -> Position:
        game = self._game(table)
        refuse_files(game, plain_keys(table).get("rules"))
        return position(table, game=game, seed=seed)


@contextmanager
def _well_formed() -> Iterator[None]:
    """Turns the errors that a malformed table causes into one refusal.

    A game's form does not check its table, as it expects one that its own buttons made.
    """
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise BoardsimError("This is not a table that the page has made. Start a new one.") from error


def _plainly(message: object) -> str:
    """Puts a message about a position file into the page's words."""
    text = str(message).replace("to_move", "whose turn it is")
    return re.sub(r"\bPlayer (?=\d)", "Seat ", re.sub(r"\bplayer (?=\d)", "seat ", text))


def _without_what_is_quoted(table: Table, error: BoardsimError, left_out: int) -> Table:
    """Returns a table without the word that an error quotes, or raises that error if there is no such word."""
    quoted = re.search(r"'([^']+)'", str(error))
    if not quoted or left_out == MOST_LEFT_OUT:
        raise error
    word = re.compile(rf"(?<!\w){re.escape(quoted[1])}(?![\w ]*\))(@\d)?[,;]?", re.I)

    def without(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: inner if key == "game" else without(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [without(inner) for inner in value if inner != quoted[1]]
        return word.sub("", value).strip(" ,;") if isinstance(value, str) else value

    mended: Table = without(table)
    if mended == table:
        raise error
    return mended


def _hooks(game: Game) -> RealTable:
    if not game.real_table:
        raise BoardsimError(f"{game.title} has no form for a real table. `boardsim advise` reads its position files.")
    return game.real_table


def _rules(game: Game, layer: Any) -> Rules:
    refuse_files(game, layer)
    return find_rules(game, layer)


def _record(game: Game, rules: Rules) -> Record:
    return new(game.layout.rules, rules.content)


def _common(game: Game, rules: Rules, mover: int, turn: int) -> Table:
    """Returns the keys that the tables of all games have."""
    changed = {"rules": rules.changed} if rules.changed else {}
    return {"game": game.name, "to_move": mover, "turn": turn, **changed}


def _as_own_turn(seated: SeatedTable) -> Table:
    """A game's hooks take the seat to move for the person's."""
    return seated.table | {"to_move": seated.seat}


def _reseated(seated: SeatedTable, seat: int) -> SeatedTable:
    """Returns the table for a person in another seat, who takes all that is theirs along, and their turn too."""
    if seat == seated.seat:
        return seated.model_copy(deep=True)
    players = list(seated.table["player"])
    players[seat - 1], players[seated.seat - 1] = players[seated.seat - 1], players[seat - 1]
    mover = {seated.seat: seat, seat: seated.seat}.get(seated.table["to_move"], seated.table["to_move"])
    table = {key: value for key, value in seated.table.items() if key != "memory"}
    return SeatedTable(seat=seat, table=table | {"to_move": mover, "player": players})


def _button(button: Button) -> FormButton:
    return {
        "label": button.label,
        "key": list(button.key),
        "value": button.value,
        "is_on": button.is_on,
        "name": button.name,
    }


def _row(row: real_table.FormRow) -> FormRow:
    return {
        "section": row.section,
        "label": row.label,
        "buttons": [_button(button) for button in row.buttons],
        "shown": row.shown,
        "choices": [_button(button) for button in row.choices],
        "columns": row.columns,
    }
