"""The records of Yellowstone Park, as types for annotations.

`make generated` writes this file from the `Layout` in state.py, so make any change there.
"""

from boardsim.kit import Numbers, Records, TypedRecord


class Rules(TypedRecord):
    """The fields of `rules`."""

    overflow: int
    """An `Overflow`."""
    window: int
    """A `Window`."""
    color_columns: int
    """A `ColorColumns`."""
    forced_refill: bool
    """There is no `keep`."""
    finish_draw: bool
    """A short draw is completed from the new deck."""
    recycle: int
    """A `Recycle`."""
    score_floor: bool
    """A score stops at 0."""
    max_rounds: int
    """The game ends after this many scorings; 0 for no limit."""
    start_score: int
    """Everyone's first score."""
    end_score: int
    """A scoring that takes anyone this far ends the game."""
    eighth_bonus: int
    """Points off for the eighth cell."""
    ninth_bonus: int
    """Points off for the ninth cell."""
    hand_size: int
    """A full hand, and the cards that a recycle takes."""


class View(TypedRecord):
    """What one seat knows."""

    seat: int
    """Your seat, counted from 1."""
    players: int
    """The number of players."""
    turns: int
    """Turns finished so far, by all players together."""
    over: bool
    """The game has ended. True only in a look-ahead."""
    halted: bool
    """A look-ahead has stopped at a chance event."""
    round: int
    """The round, from 1. A scoring ends it."""
    played: int
    """Cards placed so far this turn."""
    deck_size: int
    """Cards left in the deck."""
    occupied: int
    """Occupied cells on the board, 1 to 9."""
    board_size: int
    """Cards on the board, counting both of a stack."""
    score: int
    """Your score. Low is good."""
    hand_size: int
    """Cards in your hand."""
    pile_size: int
    """Cards in your penalty pile."""
    scores: Numbers
    """Scores in turn order: yours at 0, the next player's at 1, and 0 past the last."""
    hand_sizes: Numbers
    """Hand sizes, in the same order."""
    pile_sizes: Numbers
    """Pile sizes, in the same order."""
    rules: Rules
    """The options and the cards in force."""


class Tally(TypedRecord):
    """The fields of each of `tallies`."""

    taken: int
    """Penalty cards taken."""
    recycles: int
    """Times that the pile was recycled."""
    bonuses: int
    """Points taken off for eighth and ninth cells."""
    cards_caught: int
    """Penalty cards that a scoring turned into points."""
    piles_caught: int
    """Rounds that ended with cards in the pile."""


class State(View):
    """The whole game, as the rules see it."""

    mover: int
    """The seat that is to decide. It counts from 0, as seats do everywhere inside the rules."""
    capped: bool
    """The turn cap has ended the game."""
    blind: bool
    """This is a view: its secrets are gone, and it has no random state."""
    random_state: int
    """The stream that `random_below` and `shuffle` draw from."""
    points: Numbers
    """Each seat's score."""
    sizes: Numbers
    """How many cards each place holds."""
    cards: Numbers
    """The bunch in each place. Secret."""
    hand: int
    """The viewer's hand. Set by `conceal`, so not for the rules to read."""
    pile: int
    """The viewer's pile, likewise."""
    maybe: Numbers
    """What an onlooker cannot rule out for each place: see rules/card_counting.py."""
    deck: Numbers
    """The deck, with its top card last. Secret."""
    pile_order: Numbers
    """The piles end to end, each oldest first. Kept only for recycle=latest."""
    counted_piles: int
    """A bit for each seat whose pile a position file gave only as a count."""
    board: int
    """The bunch of cards on the board."""
    cells: int
    """The occupied cells: see rules/board.py."""
    stacks: int
    """The cells that hold two cards."""
    colors: int
    """The color of each occupied column: see rules/board.py."""
    tallies: Records[Tally]
    """What has happened to each seat, for the frame."""
    gifts: Numbers
    """The code of the card that `setup` is to hand each seat; 0 for none."""


class Move(TypedRecord):
    """One legal move."""

    kind: int
    """A `Kind`: `PLACE`, `STOP`, `DRAW`, `KEEP` or `RECYCLE`."""
    color: int
    """The placed card's `Color`; -1 for other moves."""
    number: int
    """The placed card's number, 1 to 7, which is also its row; 0 for other moves."""
    column: int
    """Where it goes, 1 to 7; 0 for other moves."""
    cost: int
    """Cards that go into your penalty pile."""
    bonus: int
    """Points off your score for the eighth or ninth cell, before the floor at 0."""
    occupied: int
    """Occupied cells after a placement."""
    stacks: bool
    """The card goes on its twin."""
    ends_round: bool
    """This draw empties the deck and brings the scoring."""


class Result(TypedRecord):
    """How the game went for one seat."""

    score: int
    """The seat's final score."""
    standing: int
    """The highest wins. It has the tie-breaks in it."""
    rounds: int
    """Rounds that the game lasted."""
    cards_taken: int
    """Penalty cards taken."""
    recycles: int
    """Times that the pile was recycled."""
    bonuses: int
    """Points taken off for eighth and ninth cells."""
    cards_caught: int
    """Penalty cards that a scoring turned into points."""
    piles_caught: int
    """Rounds that ended with cards in the pile."""
