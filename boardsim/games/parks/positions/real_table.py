"""Lets a person set up the position of a real table by clicking, and play on from it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Deck, Kind, Site, Token
from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.typed_cards_and_tokens import read_tokens
from boardsim.games.parks.positions.writer import with_token, write_position
from boardsim.games.parks.records import Move, Rules, SeasonCard, State
from boardsim.games.parks.rules import seasons
from boardsim.games.parks.state import DISPLAY, SEASONS
from boardsim.kit import Button, RealTable, Table, TableForm, WhichCard

_SITES = {site_name(site): site.name.title() for site in Site if site < Site.TRAILHEAD}
_PLAYERS_CARDS = {"visited": "parks", "reserved": "parks", "gear": "gear", "canteens": "canteens", "years": "years"}
_CARD_NOUNS = {Deck.PARKS: "park", Deck.GEAR: "gear", Deck.CANTEENS: "canteen", Deck.YEARS: "year card"}
_YES_OR_NO = {False: "no", True: "yes"}


class _DeckCards(NamedTuple):
    """Holds the cards of one deck, for a person to choose from."""

    titles: dict[str, str]  # by id
    unused: list[str]  # the ids of which a copy is nowhere to be seen, in the order of their titles


def _blank(players: int, rules: Rules) -> Table:
    tokens = "wildlife:1" if rules.nightfall else ""
    seats = [{"hikers": [0, 0], "tokens": tokens, "years": 1 if seat else ""} for seat in range(players)]
    return {"season": 1, "season_card": "", "trail": "", "parks": "", "gear": "", "player": seats}


def _known(state: State, names: Names, table: Table) -> Table:
    """Returns the position's keys, without what the person cannot know."""
    written: Table = write_position(state, names)
    del written["decks"]
    for seat, player in enumerate(written["player"]):
        if seat + 1 != table["to_move"]:
            player["years"] = state.seats[seat].year_count
    return written


def _bare(word: str) -> str:
    """Returns a site or a park without what lies on it."""
    return word.partition("+")[0]


def _cards_in_sight(table: Table, kind: str) -> list[str]:
    """Returns the id of each card of one kind that the table names: on display, on a deck or with a player."""
    lists = [table.get(kind), table.get("decks", {}).get(kind)]
    for player in table["player"]:
        lists += [player.get(key) for key, kind_of_key in _PLAYERS_CARDS.items() if kind_of_key == kind]
    return [_bare(word) for text in lists if isinstance(text, str) for word in text.split()]


def _deck_cards(table: Table, rules: Rules, names: Names, kind: str) -> _DeckCards:
    ids = getattr(names, kind)
    seen = _cards_in_sight(table, kind)
    named = dict(zip(ids, titles(names, kind), strict=True))
    unused = []
    for name, printed, card in zip(ids, names.printed[kind], getattr(rules, kind), strict=False):
        if kind == "parks" and names.printed[kind].count(printed) > 1:  # only their prices tell these apart
            named[name] = f"{printed} ({card_text.amounts(card.cost, card_text.ICON_WORDS)})"
        if card.copies > seen.count(name):
            unused.append(name)
    return _DeckCards(named, sorted(unused, key=lambda name: named[name]))


def _form(form: TableForm, rules: Rules, names: Names) -> None:
    table = form.table
    cards = {deck.name.lower(): _deck_cards(table, rules, names, deck.name.lower()) for deck in Deck}
    form.section = "The season"
    _season(form, rules, names)
    _season_so_far(form)
    form.section = "The trail"
    season = rules.seasons[names.seasons.index(table["season_card"])] if table["season_card"] else None
    _trail(form, rules, season)
    form.section = "The cards on offer"
    _display(form, "parks", cards["parks"])
    _park_tokens(form, season, cards["parks"])
    _display(form, "gear", cards["gear"])
    if rules.nightfall:
        _campsites(form, rules, names)
    for seat in range(len(table["player"])):
        _player(form, seat, rules, cards)


def _season(form: TableForm, rules: Rules, names: Names) -> None:
    table = form.table
    seasons_as_buttons = [
        Button(str(season), (), _at_the_start_of(table, season), season == table["season"])
        for season in range(1, SEASONS + 1)
    ]
    form.row("Season", seasons_as_buttons)
    in_play = {name: name.title() for name, card in zip(names.seasons, rules.seasons, strict=False) if card.copies}
    form.choice("Its card", ("season_card",), table["season_card"], in_play)
    if table["season"] > 1 or form.words(("past_seasons",)):
        gone = [table["season_card"], *form.words(("past_seasons",))]
        others = [name for name in in_play if name not in gone]
        form.cards("Earlier cards, if you recall", ("past_seasons",), in_play, others, most=table["season"] - 1)
    form.need(table["season_card"], "the season's card")


def _at_the_start_of(table: Table, season: int) -> Table:
    """Returns the table in another season. Any trail is taken up, and the hikers go back to the start."""
    if season == table["season"] or not table["trail"]:
        return table | {"season": season}
    players = [player | {"hikers": [0, 0], "campfire": True, "filled": ""} for player in table["player"]]
    kept = {key: value for key, value in table.items() if key not in ("pending", "marker_taken", "gear_buyers")}
    past = [*table.get("past_seasons", "").split(), table["season_card"]][: season - 1]
    return _to_be_entered(kept | {"season": season, "past_seasons": " ".join(past).strip(), "player": players})


def _to_be_entered(table: Table) -> Table:
    parks = " ".join(_bare(word) for word in table["parks"].split())
    return table | {"trail": "", "season_card": "", "camped": "", "parks": parks}


def _season_so_far(form: TableForm) -> None:
    table = form.table
    seats = {seat: str(seat) for seat in range(1, len(table["player"]) + 1)}
    form.choice("The camera is with seat", ("camera",), table.get("camera", len(seats)), seats)
    form.choice("The marker is with seat", ("marker",), table.get("marker", 1), seats)
    marker_taken = table.get("marker_taken", False)
    form.choice("Has anyone reserved at the trail end?", ("marker_taken",), marker_taken, _YES_OR_NO)
    buyers = {0: "nobody", 1: "one", 2: "more"}
    form.choice("How many have bought gear there?", ("gear_buyers",), table.get("gear_buyers", 0), buyers)
    if "pending" in table:
        form.row("A turn is under way", [Button("Start from a new turn", ("pending",), None)])


def _display(form: TableForm, kind: str, cards: _DeckCards) -> None:
    laid = form.words((kind,))
    shown = {word: cards.titles.get(_bare(word), word) for word in laid}
    form.cards(kind.title(), (kind,), cards.titles | shown, cards.unused, most=DISPLAY)
    form.need(len(laid) == DISPLAY or not cards.unused, f"the {kind} on offer ({len(laid)} of {DISPLAY})")


def _park_tokens(form: TableForm, season: SeasonCard | None, parks: _DeckCards) -> None:
    season_has_tokens = season is not None and seasons.first_park_token(season) != NONE
    for place, word in enumerate(form.words(("parks",))):
        if "+" in word or season_has_tokens:
            title = parks.titles.get(_bare(word), word)
            form.row(f"The season's token on {title}", _toggles(form, "parks", place, ["sun", "water"]))


def _trail(form: TableForm, rules: Rules, season: SeasonCard | None) -> None:
    spots = form.words(("trail",))
    laid = [_bare(word) for word in spots]
    basic = [site_name(site) for site in Site if seasons.is_basic(site, len(form.table["player"]))]
    advanced = [site_name(site) for site in Site if Site.VISTA < site < Site.TRAILHEAD]
    length = len(basic) + seasons.advanced_sites(rules, form.table["season"])
    named = _SITES | {word: _SITES[name] for word, name in zip(spots, laid, strict=True)}
    offered = ["" if name in laid else name for name in basic + advanced]  # "" keeps a place in the grid
    form.cards("Sites, from the trailhead", ("trail",), named, offered, most=length, columns=3)
    form.need(len(spots) >= length, f"the trail ({len(spots)} of {length} sites)")
    if len(spots) == length and season:
        fresh = Button("Set them out as at the season's start", (), _as_at_the_start(form, rules, season))
        form.row("Weather and tents" if rules.nightfall else "Weather tokens", [fresh])
        form.row("Then take off those that are gone.", [])
    things = ["sun", "water", "tent"] if rules.nightfall else ["sun", "water"]
    for place, name in enumerate(laid):
        buttons = _toggles(form, "trail", place, things)
        if place:
            swapped = [*spots[: place - 1], spots[place], spots[place - 1], *spots[place + 1 :]]
            buttons.append(Button("move up", ("trail",), " ".join(swapped)))
        form.row(f"On {place + 1}, the {_SITES[name]}", buttons)


def _as_at_the_start(form: TableForm, rules: Rules, season: SeasonCard) -> Table:
    """Returns the table with the weather, the tents and the parks' tokens that the season starts with."""
    sites = [_bare(word) for word in form.words(("trail",))]
    trail = []
    for place, site in enumerate(sites, 1):
        spot = with_token(site, seasons.first_weather(season, place))
        if rules.nightfall and seasons.gets_a_tent(len(sites) + 1 - place, len(form.table["player"])):
            spot += "+tent"
        trail.append(spot)
    parks = [_bare(word) for word in form.words(("parks",))]
    parks = [park if park == "-" else with_token(park, seasons.first_park_token(season)) for park in parks]
    return form.table | {"trail": " ".join(trail), "parks": " ".join(parks)}


def _toggles(form: TableForm, key: str, place: int, things: list[str]) -> list[Button]:
    """Returns a button for each thing that may lie on a site or a park, which puts it on or takes it off."""
    words = form.words((key,))
    name, *lying = words[place].split("+")
    buttons = []
    for thing in things:
        # A tent and a token can lie together, but one token replaces another.
        then_lying = [other for other in lying if other != thing and "tent" in (other, thing)]
        if thing not in lying:
            then_lying.append(thing)
        changed = [*words[:place], "+".join([name, *then_lying]), *words[place + 1 :]]
        buttons.append(Button(thing, (key,), " ".join(changed), is_on=thing in lying))
    return buttons


def _campsites(form: TableForm, rules: Rules, names: Names) -> None:
    sides = zip(names.campsites, rules.campsites, strict=False)
    named = {name: card_text.campsite_effect(side) for name, side in sides if side.seasons[form.table["season"] - 1]}
    in_play = form.words(("campsites",))
    most = seasons.most_campsites(rules, len(form.table["player"]))
    unused = [name for name in named if name not in in_play]
    form.cards(f"The {most} campsites", ("campsites",), named, unused, most=most)
    if in_play:
        form.cards("Already taken", ("camped",), named, [name for name in in_play if name in named])
    form.need(in_play, "the campsites")


def _player(form: TableForm, seat: int, rules: Rules, cards: dict[str, _DeckCards]) -> None:
    key = ("player", seat)
    player = form.get(key)
    is_me = seat + 1 == form.table["to_move"]
    form.section = f"Seat {seat + 1}, you" if is_me else f"Seat {seat + 1}"
    sites = [f"{place} {_SITES[_bare(word)]}" for place, word in enumerate(form.words(("trail",)), 1)]
    places = dict(enumerate(["start", *sites, "end"]))
    for hiker, place in enumerate(player["hikers"]):
        form.choice(("One hiker", "The other")[hiker], (*key, "hikers", hiker), place, places)
    held = dict(read_tokens(player["tokens"]))
    counts = range(min(rules.token_limit, 30) + 1)
    for token in Token:
        write = partial(_tokens_with, held, token)
        form.number(token.name.title(), (*key, "tokens"), held.get(token, 0), counts, write)
    form.choice("Campfire lit", (*key, "campfire"), player.get("campfire", True), _YES_OR_NO)
    form.number("Photos", (*key, "photos"), player.get("photos", 0), range(seasons.PHOTOS + 1))
    for name, label in (
        ("visited", "Parks visited"),
        ("reserved", "Reserved"),
        ("gear", "Gear"),
        ("canteens", "Canteens, at least one"),
    ):
        deck = cards[_PLAYERS_CARDS[name]]
        form.cards(label, (*key, name), deck.titles, deck.unused)
    _empty_what_is_removed(form.rows[-1].buttons, key, player)
    if canteens := form.words((*key, "canteens")):
        filled = form.words((*key, "filled"))
        empty = [name for name in dict.fromkeys(canteens) if canteens.count(name) > filled.count(name)]
        form.cards("Filled", (*key, "filled"), cards["canteens"].titles, empty)
    if is_me:
        form.cards("Year cards", (*key, "years"), cards["years"].titles, cards["years"].unused)
        form.need(form.words((*key, "years")), "your year card")
    else:
        years = player["years"]
        form.number("Year cards", (*key, "years"), years if isinstance(years, int) else len(years.split()), range(7))


def _empty_what_is_removed(removing: list[Button], key: tuple[str, int], player: Table) -> None:
    """Has each button that removes a canteen take its water along."""
    for place, button in enumerate(removing):
        filled = Counter(player.get("filled", "").split()) & Counter(button.value.split())
        removing[place] = button._replace(
            key=key, value=player | {"canteens": button.value, "filled": " ".join(filled.elements())}
        )


def _tokens_with(held: dict[int, int], token: int, count: int) -> str:
    """Writes a player's tokens, with `count` of one kind."""
    changed = held | {token: count}
    return " ".join(f"{token_name(kind)}:{amount}" for kind, amount in changed.items() if amount)


def _go_on(
    table: Table, came: Sequence[str], play: Callable[[Table], tuple[State, State]], names: Names
) -> WhichCard | Table:
    """Asks for the next card that a move drew, or returns the table after the move once all are known.

    The cards that `came` are put on top of their decks first, since the rest of the turn may depend on them.
    """
    tops = {deck: [card.partition(" ")[2] for card in came if card.startswith(f"{deck.name} ")] for deck in Deck}
    stacked = table | {"decks": {deck.name.lower(): " ".join(cards) for deck, cards in tops.items()}}
    before, after = play(stacked)
    for deck in Deck:
        is_secret = deck == Deck.YEARS and before.mover + 1 != table["to_move"]
        if not is_secret and len(tops[deck]) < _drawn(before, after, deck):
            cards = _deck_cards(stacked, before.rules, names, deck.name.lower())
            if cards.unused:
                ending = " next?" if tops[deck] else "?"
                choices = {f"{deck.name} {name}": cards.titles[name] for name in cards.unused}
                return WhichCard(f"Which {_CARD_NOUNS[deck]} came off the deck{ending}", choices)
    following = _known(after, names, table)
    if after.season > before.season:  # the person has to enter the real trail and season card
        return _to_be_entered(following)
    return following


def _drawn(before: State, after: State, deck: Deck) -> int:
    """Counts the cards that have left a deck's top. Others may have gone under it."""
    was, now = (state.decks[deck][: state.deck_sizes[deck]].tolist() for state in (before, after))
    for kept in range(len(was), 0, -1):
        if now[-kept:] == was[:kept]:  # the top card is the last
            return len(was) - kept
    return len(was)


def _rivals_button(view: State, move: Move, names: Names) -> tuple[str, str] | None:
    return ("", "Give up a year card") if move.kind == Kind.DROP_YEAR else None


def _note(before: State, after: State, names: Names) -> str:
    if after.season == before.season:
        return ""
    return f"Season {after.season} begins. Choose its card, lay out the new trail, and then set out its weather."


REAL_TABLE = RealTable(_blank, _known, _form, _go_on, _rivals_button, _note)
