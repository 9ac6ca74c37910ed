"""The rules in our own words, for a newcomer, and the words for the house rules and the score."""

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Lodge, Site
from boardsim.games.parks.records import Rules, State
from boardsim.games.parks.rules import scoring
from boardsim.kit import HouseRule, ScoreLine

HOUSE_RULES = {
    "nightfall": HouseRule("The Nightfall expansion", {True: "with it", False: "without it"}),
    "opening_advanced_site": HouseRule(
        "The first advanced site joins the trail", {False: "in season 2", True: "in season 1"}
    ),
    "lodge": HouseRule(
        "The Lodge trades",
        {"two": "exactly two tokens", "up_to_two": "one or two tokens", "twice": "one token, up to twice"},
    ),
    "sixth_campsite": HouseRule(
        "The sixth campsite", {"shuffled": "is shuffled in with 4 or 5 players", "extra": "is an extra with 5 players"}
    ),
    "wildlife_pays_two": HouseRule("In a price of any kind, a wildlife counts as", {True: "two", False: "one"}),
    "wildlife_camp_trades": HouseRule("Trades at the wildlife campsite"),
    "limited_supply": HouseRule("Tokens and photos", {True: "can run out", False: "never run out"}),
    "token_limit": HouseRule("Tokens that you may keep"),
    "rulebook": HouseRule("As the rulebook has them, where it differs from the player aid"),
}
TRADES: dict[int, str] = {
    Lodge.TWO: "trade 2 tokens for 2",
    Lodge.UP_TO_TWO: "trade up to 2 tokens",
    Lodge.TWICE: "trade 1 token, twice",
}
_MORE_YEAR_CARDS = (
    "Some campsites and parks give you more. Every one that you hold scores, but two of one kind count once."
)
_TENTS = (
    "At a site with a tent, you may use a campsite that is not taken, in place of the site's action and its extra "
    "token. The tent then leaves the trail."
)
_INSTANTS = "Some parks name an instant action under their title. You may do it once, as you visit the park."


def about_a_site(rules: Rules, site: int) -> str:
    """Returns the whole action of a site that gives no tokens, or "" for one that does."""
    actions: dict[int, str] = {
        Site.TRAILHEAD: "Hikers start each season here.",
        Site.VISTA: "Draw a canteen; or pay 2 tokens for a photo, worth 1 point, and take the camera.",
        Site.WILDLIFE: "Swap any one token for a wildlife, which can pay in place of any token.",
        Site.LODGE: f"You may {TRADES[rules.lodge]}. You take other kinds than you give, and no wildlife.",
        Site.LOOKOUT: "Visit a park, reserve one, or buy gear, as at the trail end.",
        Site.RIVER: "Pay 1 water to do the action of another site on which a hiker stands.",
        Site.END: "Relight your campfire. Then visit a park, reserve one, or buy gear. This hiker's season is over.",
    }
    return actions.get(site, "")


def how_to_play(rules: Rules) -> list[tuple[str, str]]:
    wildlife = "A wildlife can stand in for any token"
    if rules.nightfall and rules.wildlife_pays_two:
        wildlife += ', and for two where the price shows "?"'
    years = _MORE_YEAR_CARDS if rules.nightfall else ""
    sections = [
        ("The goal", "The most points after four seasons win. They come from parks, photos and your year cards."),
        (
            "Your turn",
            "Move one of your two hikers down the trail, as far as you like but never back. Do that site's action, and "
            "take any extra token that lies there. To share a site with another hiker, you must put out your campfire.",
        ),
        (
            "Tokens",
            f'Sun, water, forest and mountain pay for parks, where "?" is any kind. {wildlife}. '
            f"You may keep {rules.token_limit} tokens.",
        ),
        (
            "The trail end",
            "A hiker that gets there relights your campfire, and does one thing. Visit a park: pay its price, and "
            "score its points. Or reserve one, so that only you can visit it later; the season's first to do so gets "
            "the first-player marker, worth 1 point at the end. Or buy gear with sun; the first buyer pays one less.",
        ),
        (
            "Canteens and photos",
            "Water that you gain in a turn can at once fill an empty canteen, which gives you what it shows, once a "
            "season. A photo is 1 point, and costs 2 tokens, or 1 if you have the camera, which goes to whoever "
            "takes a photo at the Vista.",
        ),
        ("Year cards", f"You are dealt two secret goals, and keep one. It scores at the end. {years}".strip()),
        (
            "A season's end",
            "When only one hiker is left on the trail, it must go to the end. The camera's holder may then buy a "
            "photo. The next season has a new and longer trail.",
        ),
    ]
    if rules.nightfall:
        sections[4:4] = [("Tents", _TENTS), ("Instant actions", _INSTANTS)]
    return sections


def year_points(view: State, seat: int) -> dict[int, int]:
    """Returns what each of a seat's year cards scores, as far as they can be seen. A second of a kind adds nothing."""
    player = view.seats[seat]
    cards = [card for card in view.year_hands[seat][: player.year_count] if card != NONE]
    return {card: scoring.card_points(player, view.rules.years[card]) for card in cards}


def score_sheet(view: State, names: Names) -> list[ScoreLine]:
    players = view.seats[: view.players]
    by_seat = [year_points(view, seat) for seat in range(view.players)]
    lines = [
        ScoreLine("Parks", [player.park_points for player in players]),
        ScoreLine("Photos", [player.photos for player in players]),
        ScoreLine("The first-player marker", [1 if player.has_marker else None for player in players]),
    ]
    for card in dict.fromkeys(card for points in by_seat for card in points):
        effect = card_text.year_effect(view.rules.years[card])
        lines.append(
            ScoreLine(f"{titles(names, 'years')[card]}, which {effect}", [points.get(card) for points in by_seat])
        )
    return lines
