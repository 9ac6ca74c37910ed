"""The rules in our own words, for a newcomer, and the words for the house rules and the score."""

from boardsim.games.yellowstone.records import Rules, State
from boardsim.games.yellowstone.state import Overflow, Recycle, Window
from boardsim.kit import HouseRule, ScoreLine, english

HOUSE_RULES = {
    "overflow": HouseRule(
        "Taking cards when you have a free move", {"free": "allowed", "forced": "not allowed: play the free one"}
    ),
    "window": HouseRule(
        "When the window has to move", {"shift": "it moves as little as it can", "center": "it centers on the new card"}
    ),
    "color_columns": HouseRule("Columns for one color", {"one": "only one", "many": "any that is empty too"}),
    "forced_refill": HouseRule("After two cards", {False: "you may go without drawing", True: "you must draw"}),
    "finish_draw": HouseRule(
        "If the deck runs out as you draw", {False: "you keep a short hand", True: "you fill up from the new deck"}
    ),
    "recycle": HouseRule(
        "Recycling takes from your pile",
        {"random": "cards at random", "latest": "the cards taken last", "off": "nothing: there is no recycling"},
    ),
    "score_floor": HouseRule("A score", {True: "stops at 0", False: "can go below 0"}),
    "max_rounds": HouseRule("Most rounds in a game (empty for no limit)"),
    "start_score": HouseRule("Everyone's first score"),
    "end_score": HouseRule("The score that ends the game"),
    "eighth_bonus": HouseRule("Points off for filling the eighth cell"),
    "ninth_bonus": HouseRule("Points off for filling the ninth cell"),
    "hand_size": HouseRule("Cards in a full hand"),
    "review": HouseRule("As a published review has them: free moves first, a centered window, many columns"),
}


def how_to_play(rules: Rules) -> list[tuple[str, str]]:
    limit = f", or after {english.count(rules.max_rounds, 'round')}" if rules.max_rounds else ""
    return [
        (
            "The goal",
            f"The fewest points win. Everyone starts on {rules.start_score}, and the game ends when a scoring takes "
            f"anyone to {rules.end_score}{limit}.",
        ),
        (
            "Your turn",
            "Place one card, and then a second or stop. A card goes in the row of its number, and in the column of "
            "its color. A color that is not on the board may start any empty column. A card may go on its twin, "
            "which is one of the same color and number.",
        ),
        ("The window", _the_window(rules)),
        (
            "Bonuses",
            f"Filling the eighth of the window's nine cells takes {rules.eighth_bonus} off your score, and filling "
            f"the ninth takes {rules.ninth_bonus} off.",
        ),
        ("Refilling", _refilling(rules)),
        (
            "The scoring",
            "A draw that empties the deck ends the round. Every card in your pile then adds one point to your score. "
            "The piles become the new deck, and hands and board stay as they are.",
        ),
    ]


def _the_window(rules: Rules) -> str:
    moves = "centers on it" if rules.window == Window.CENTER else "moves to it"
    choice = "only if you have no" if rules.overflow == Overflow.FORCED else "even if you have a"
    return (
        f"The cards on the board must fit a window of three rows and three columns. If your card lies outside, the "
        f"window {moves}, and you take every card that is left out into your penalty pile. You may do that {choice} "
        "free move, which is one that takes no card."
    )


def _refilling(rules: Rules) -> str:
    may = "must" if rules.forced_refill else "may"
    text = f"After two cards you {may} draw back up to {rules.hand_size}. After one you do not draw. "
    if rules.recycle == Recycle.OFF:
        return f"{text}With an empty hand, you draw a new one."
    return (
        f"{text}With an empty hand you draw a new one; or, if your pile has {rules.hand_size} cards or more, you may "
        f"recycle: {rules.hand_size} of them become your hand, and no longer count against you."
    )


def score_sheet(view: State, names: None) -> list[ScoreLine]:
    tallies = view.tallies[: view.players]
    return [
        ScoreLine("The starting score", [view.rules.start_score] * view.players),
        ScoreLine("Penalty cards at the scorings", [tally.cards_caught for tally in tallies]),
        ScoreLine("Bonuses for eighth and ninth cells", [-tally.bonuses for tally in tallies]),
    ]
