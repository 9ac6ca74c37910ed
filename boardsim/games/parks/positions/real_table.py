"""Sets a real table up by clicking, and plays on at it."""

from collections.abc import Callable, Sequence

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Deck, Site, Token
from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.typed_cards_and_tokens import read_tokens
from boardsim.games.parks.positions.writer import with_token, write_position
from boardsim.games.parks.rules import seasons
from boardsim.games.parks.state import DISPLAY, SEASONS
from boardsim.kit import Button, RealTable, Record, Table, TableForm, WhichCard

_SITES = {site_name(site): site.name.title() for site in Site if site < Site.TRAILHEAD}
_PLAYERS_CARDS = {"visited": "parks", "reserved": "parks", "gear": "gear", "canteens": "canteens", "years": "years"}


def _blank(players: int, rules: Record) -> Table:
    tokens = "wildlife:1" * rules.nightfall
    seats = [{"hikers": [0, 0], "tokens": tokens, "years": 1 if seat else ""} for seat in range(players)]
    return {"season": 1, "season_card": "", "trail": "", "parks": "", "gear": "", "player": seats}


def _known(state: Record, names: Names, table: Table) -> Table:
    written: Table = write_position(state, names)
    del written["decks"]
    for seat, player in enumerate(written["player"]):
        if seat + 1 != table["to_move"]:
            player["years"] = state.seats[seat].year_count
    if state.mover + 1 != table["to_move"]:
        written.pop("pending", None)
    return written


def _bare(word: str) -> str:
    """Returns a site or a park without what lies on it."""
    return word.partition("+")[0]


def _cards(table: Table, rules: Record, names: Names, kind: str) -> tuple[dict[str, str], list[str]]:
    """Returns the titles of a deck's cards, and those of which a copy is nowhere to be seen, by title."""
    ids, lists = getattr(names, kind), [table.get(kind), table.get("decks", {}).get(kind)]
    lists += [player.get(key) for player in table["player"] for key, each in _PLAYERS_CARDS.items() if each == kind]
    seen = [_bare(word) for text in lists if isinstance(text, str) for word in text.split()]
    named = dict(zip(ids, titles(names, kind), strict=True))
    for name, printed, card in zip(ids, names.printed[kind], getattr(rules, kind), strict=False):
        if kind == "parks" and names.printed[kind].count(printed) > 1:  # only their prices tell these apart
            named[name] = f"{printed} ({card_text.amounts(card.cost, card_text.ICON_WORDS)})"
    unused = [name for name, card in zip(ids, getattr(rules, kind), strict=False) if card.copies > seen.count(name)]
    return named, sorted(unused, key=named.__getitem__)


def _form(form: TableForm, rules: Record, names: Names) -> None:
    table, cards = form.table, {each.name.lower(): _cards(form.table, rules, names, each.name.lower()) for each in Deck}
    seats = {seat: str(seat) for seat in range(1, len(table["player"]) + 1)}
    form.section = "The season"
    form.choice("Season", ("season",), table["season"], {each: str(each) for each in range(1, SEASONS + 1)})
    in_play = {name: name.title() for name, card in zip(names.seasons, rules.seasons, strict=False) if card.copies}
    form.choice("Its card", ("season_card",), table["season_card"], in_play)
    if table["season"] > 1 or form.words(("past_seasons",)):
        gone = [table["season_card"], *form.words(("past_seasons",))]
        others = [each for each in in_play if each not in gone]
        form.cards("Earlier cards, if you recall", ("past_seasons",), in_play, others, table["season"] - 1)
    form.need(table["season_card"], "the season's card")
    form.choice("The camera is with seat", ("camera",), table.get("camera", len(seats)), seats)
    form.choice("The marker is with seat", ("marker",), table.get("marker", 1), seats)
    form.choice(
        "Has anyone reserved at the trail end?", ("marker_taken",), table.get("marker_taken", False), _YES_OR_NO
    )
    form.choice(
        "How many have bought gear there?",
        ("gear_buyers",),
        table.get("gear_buyers", 0),
        {0: "nobody", 1: "one", 2: "more"},
    )
    if "pending" in table:
        form.row("A turn is under way", [Button("Start from a new turn", ("pending",), None)])
    form.section = "The trail"
    season = rules.seasons[names.seasons.index(table["season_card"])] if table["season_card"] else None
    _trail(form, rules, season)
    form.section = "The cards on offer"
    for kind in ("parks", "gear"):
        (named, unused), laid = cards[kind], form.words((kind,))
        shown = {word: named.get(_bare(word), word) for word in laid}
        form.cards(kind.title(), (kind,), named | shown, unused, DISPLAY)
        form.need(len(laid) == DISPLAY or not unused, f"the {kind} on offer ({len(laid)} of {DISPLAY})")
        for place, word in enumerate(laid if kind == "parks" else ()):
            if "+" in word or (season and seasons.first_park_token(season) != NONE):
                form.row(f"The season's token on {shown[word]}", _extras(form, "parks", place, ["sun", "water"]))
    if rules.nightfall:
        _campsites(form, rules, names)
    for seat in range(len(seats)):
        _player(form, seat, rules, cards)


_YES_OR_NO = {False: "no", True: "yes"}


def _trail(form: TableForm, rules: Record, season: Record | None) -> None:
    spots, players = form.words(("trail",)), len(form.table["player"])
    laid = [_bare(word) for word in spots]
    basic = [site_name(site) for site in Site if seasons.is_basic(site, players)]
    length = len(basic) + seasons.advanced_sites(rules, form.table["season"])
    possible = [*basic, *(site_name(site) for site in Site if Site.VISTA < site < Site.TRAILHEAD)]
    named = _SITES | {word: _SITES[name] for word, name in zip(spots, laid, strict=True)}
    offered = [name * (name not in laid) for name in possible]
    form.cards("Sites, from the trailhead", ("trail",), named, offered, length, columns=3)
    form.need(len(spots) >= length, f"the trail ({len(spots)} of {length} sites)")
    if len(spots) == length and season:
        fresh = Button("Set them out as at the season's start", (), _as_at_the_start(form, season, rules.nightfall))
        form.row("Weather and tents" if rules.nightfall else "Weather tokens", [fresh])
        form.row("Then take off those that are gone.", [])
    for place, name in enumerate(laid):
        buttons = _extras(form, "trail", place, ["sun", "water", *["tent"] * rules.nightfall])
        if place:
            swapped = [*spots[: place - 1], spots[place], spots[place - 1], *spots[place + 1 :]]
            buttons.append(Button("move up", ("trail",), " ".join(swapped)))
        form.row(f"On {place + 1}, the {_SITES[name]}", buttons)


def _as_at_the_start(form: TableForm, season: Record, has_tents: bool) -> Table:
    sites, parks = ([_bare(word) for word in form.words((key,))] for key in ("trail", "parks"))
    trail = [
        with_token(site, seasons.first_weather(season, place))
        + "+tent" * (has_tents and seasons.gets_a_tent(len(sites) + 1 - place, len(form.table["player"])))
        for place, site in enumerate(sites, 1)
    ]
    parks = [park if park == "-" else with_token(park, seasons.first_park_token(season)) for park in parks]
    return form.table | {"trail": " ".join(trail), "parks": " ".join(parks)}


def _extras(form: TableForm, key: str, place: int, things: list[str]) -> list[Button]:
    """Returns a button for each thing that may lie on a site or a park. Only one token can."""
    words, buttons = form.words((key,)), []
    name, *lying = words[place].split("+")
    for thing in things:
        others = [each for each in lying if each != thing and "tent" in (each, thing)]
        changed = "+".join([name, *others, *[thing] * (thing not in lying)])
        buttons.append(Button(thing, (key,), " ".join([*words[:place], changed, *words[place + 1 :]]), thing in lying))
    return buttons


def _campsites(form: TableForm, rules: Record, names: Names) -> None:
    sides = zip(names.campsites, rules.campsites, strict=False)
    named = {name: card_text.campsite_effect(side) for name, side in sides if side.seasons[form.table["season"] - 1]}
    in_play, most = form.words(("campsites",)), seasons.most_campsites(rules, len(form.table["player"]))
    form.cards(f"The {most} campsites", ("campsites",), named, [each for each in named if each not in in_play], most)
    if in_play:
        form.cards("Already taken", ("camped",), named, [each for each in in_play if each in named])
    form.need(in_play, "the campsites")


def _player(form: TableForm, seat: int, rules: Record, cards: dict[str, tuple[dict[str, str], list[str]]]) -> None:
    key, is_me = ("player", seat), seat + 1 == form.table["to_move"]
    form.section, player = f"Seat {seat + 1}{', you' * is_me}", form.get(key)
    sites = [f"{place} {_SITES[_bare(word)]}" for place, word in enumerate(form.words(("trail",)), 1)]
    places = dict(enumerate(["start", *sites, "end"]))
    for hiker, place in enumerate(player["hikers"]):
        form.choice(("One hiker", "The other")[hiker], (*key, "hikers", hiker), place, places)
    held = dict(read_tokens(player["tokens"]))
    for token in Token:

        def with_count(count: int, token: int = token) -> str:
            return " ".join(
                f"{token_name(each)}:{amount}" for each, amount in (held | {token: count}).items() if amount
            )

        counts = range(min(rules.token_limit, 30) + 1)
        form.number(token.name.title(), (*key, "tokens"), held.get(token, 0), counts, with_count)
    form.choice("Campfire lit", (*key, "campfire"), player.get("campfire", True), _YES_OR_NO)
    form.number("Photos", (*key, "photos"), player.get("photos", 0), range(seasons.PHOTOS + 1))
    for name, label in (
        ("visited", "Parks visited"),
        ("reserved", "Reserved"),
        ("gear", "Gear"),
        ("canteens", "Canteens, at least one"),
    ):
        form.cards(label, (*key, name), *cards[_PLAYERS_CARDS[name]])
    if canteens := form.words((*key, "canteens")):
        empty = [
            each for each in dict.fromkeys(canteens) if canteens.count(each) > form.words((*key, "filled")).count(each)
        ]
        form.cards("Filled", (*key, "filled"), cards["canteens"][0], empty)
    if is_me:
        form.cards("Year cards", (*key, "years"), *cards["years"])
        form.need(form.words((*key, "years")), "your year card")
    else:
        years = player["years"]
        form.number("Year cards", (*key, "years"), years if isinstance(years, int) else len(years.split()), range(7))


def _go_on(
    table: Table, came: Sequence[str], play: Callable[[Table], tuple[Record, Record]], names: Names
) -> WhichCard | Table:
    """The cards that came are put on their decks, since the rest of the turn may depend on them."""
    tops = {deck: [each.partition(" ")[2] for each in came if each.startswith(f"{deck.name} ")] for deck in Deck}
    stacked = table | {"decks": {deck.name.lower(): " ".join(cards) for deck, cards in tops.items()}}
    before, after = play(stacked)
    for deck in Deck:
        if (
            len(tops[deck]) < _drawn(before, after, deck)
            and (cards := _cards(stacked, before.rules, names, deck.name.lower()))[1]
        ):
            noun = {Deck.PARKS: "park", Deck.GEAR: "gear", Deck.CANTEENS: "canteen", Deck.YEARS: "year card"}[deck]
            question = f"Which {noun} came off the deck{' next' * bool(tops[deck])}?"
            return WhichCard(question, {f"{deck.name} {each}": cards[0][each] for each in cards[1]})
    following = _known(after, names, table)
    if after.season > before.season:  # the new trail and season card are the real table's to say
        parks = " ".join(_bare(word) for word in following["parks"].split())
        following |= {"trail": "", "season_card": "", "parks": parks}
    return following


def _drawn(before: Record, after: Record, deck: Deck) -> int:
    """Counts the cards that have left a deck's top. Others may have gone under it."""
    was, now = (each.decks[deck][: each.deck_sizes[deck]].tolist() for each in (before, after))
    return next(
        count for count in range(len(was) + 1) if now[max(len(now) - len(was) + count, 0) :] == was[: len(was) - count]
    )


REAL_TABLE = RealTable(_blank, _known, _form, _go_on, "years")
