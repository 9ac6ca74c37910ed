"""Writes a state as a position's keys."""

from collections.abc import Iterable, Sequence

from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Deck, Step, Token
from boardsim.games.parks.positions.file_keys import TALLIES, TurnForm
from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.pending_turn import STEP_TABLES
from boardsim.games.parks.records import State, Task, TrailPlace
from boardsim.games.parks.rules.seasons import early_discounts, tents_for


def write_position(state: State, names: Names) -> dict[str, object]:
    seats = list(state.seats[: state.players])
    camps = [(side, room) for side, room in zip(state.campsites, state.camp_room, strict=True) if side != NONE]
    camped = [side for side, room in camps for _ in range(tents_for(state, state.rules.campsites[side]) - room)]
    table = {
        "season": state.season,
        "season_card": names.seasons[state.season_cards[state.season - 1]],
        "past_seasons": _ids(names.seasons, state.season_cards[: state.season - 1]),
        "trail": " ".join(_spot(spot) for spot in state.trail[1 : state.end]),
        "campsites": _ids(names.campsites, state.campsites),
        "camped": _ids(names.campsites, camped),
        "parks": " ".join(
            with_token(_id(names.parks, park), state.park_tokens[slot]) for slot, park in enumerate(state.park_display)
        ),
        "gear": " ".join(_id(names.gear, gear) for gear in state.gear_display),
        "camera": 1 + [player.has_camera for player in seats].index(True),
        "marker": 1 + [player.has_marker for player in seats].index(True),
        "marker_taken": state.marker_taken,
        "gear_buyers": early_discounts(state.players) - state.early_discounts,
        "player": [write_player(state, seat, names) for seat in range(state.players)],
        "decks": {deck.name.lower(): _deck(state, deck, names) for deck in Deck},
    }
    steps = [_step(task, names) for task in state.tasks[: state.task_count]][::-1]
    if steps != ["walk"] and not state.over:
        details = {name: getattr(state, name) for name in TurnForm.model_fields if name not in ("steps", "owed")}
        table["pending"] = {"steps": steps, "owed": list(state.owed), **details}
    return table


def _id(ids: Sequence[str], card: int) -> str:
    return "-" if card == NONE else ids[card]


def _ids(ids: Sequence[str], cards: Iterable[int]) -> str:
    return " ".join(ids[card] for card in cards if card != NONE)


def with_token(name: str, token: int) -> str:
    return name if token == NONE else f"{name}+{token_name(token)}"


def _spot(spot: TrailPlace) -> str:
    site = with_token(site_name(spot.site), spot.weather)
    return f"{site}+tent" if spot.tent else site


def write_player(state: State, seat: int, names: Names) -> dict[str, object]:
    player = state.seats[seat]
    canteens = player.canteens[: player.canteen_count]
    return {
        "hikers": list(player.hikers),
        "tokens": " ".join(f"{token_name(token)}:{player.tokens[token]}" for token in Token if player.tokens[token]),
        "campfire": player.campfire,
        "photos": player.photos,
        "visited": _ids(names.parks, (park for park, holder in enumerate(state.visited_by) if holder == seat + 1)),
        "reserved": _ids(names.parks, player.reserved[: player.reserved_count]),
        "gear": _ids(names.gear, player.gear[: player.gear_count]),
        "canteens": _ids(names.canteens, canteens),
        "filled": _ids(names.canteens, (canteen for index, canteen in enumerate(canteens) if player.filled[index])),
        "years": _ids(names.years, state.year_hands[seat, : player.year_count]),
        **{name: getattr(player, name) for name in TALLIES},
    }


def _deck(state: State, deck: Deck, names: Names) -> str:
    """Returns a deck from the top down. A year card that a seat has put under it is written `card+seat`."""

    def entry(index: int) -> str:
        seat = state.discarded_by[index] if deck == Deck.YEARS else 0
        card = names[deck][state.decks[deck, index]]
        return f"{card}+{seat}" if seat else card

    return " ".join(entry(index) for index in reversed(range(state.deck_sizes[deck])))


def _step(task: Task, names: Names) -> str:
    step = Step(task.step)
    if task.card == NONE and not task.count:
        return step.name.lower()
    if step in STEP_TABLES:
        card = getattr(names, STEP_TABLES[step])[task.card]
    else:
        card = "-" if task.card == NONE else task.card
    return f"{step.name.lower()} {card} {task.count}"
