"""How playbooks and answers speak of this game: its terms in words, its decisions, and what a habit may cost."""

from functools import partial

from boardsim.games.yellowstone import terms
from boardsim.games.yellowstone.cards import Color
from boardsim.games.yellowstone.positions.notation import VERBS
from boardsim.games.yellowstone.state import Kind
from boardsim.kit import Decision, Price, Term

_RUN_DOWN = (
    "You can run your hand down in time if your pile is large enough to recycle, and for each card in your hand the "
    "deck has as many as there are players."
)
_FREE = "A free card is one in your hand that you could place without taking a penalty card."
_MISFIT = (
    "Two cards clash if their numbers are 3 or more apart, so that no window fits both; only a placed card clashes."
)
_AVOIDABLE = "Extra penalty cards are those that another move, or stopping after one card, would spare you."
_CELLS = "Only a placement leaves filled cells."
_UNSEEN = "An unseen card is one that is not on the board, in your hand or in your pile."
_LEAD = "Your lead is over your best rival, with each card in a pile as a point, and low scores ahead."
Count = partial(Term, is_a_count=True)
TERMS = (
    Count("players", "there are {} players"),
    Term("seat", "your seat is {}"),
    Count("turns", "the table has had {} turn(s)"),
    Term("round", "it is round {}", is_time=True, situation=True, on_cards=True),
    Count("played", "you have placed {} card(s) this turn", on_cards=True),
    Count("deck_size", "the deck has {} card(s)", situation=True, on_cards=True),
    Count("occupied", "the board has {} filled cell(s)", situation=True, on_cards=True),
    Count("board_size", "the board has {} card(s)"),
    Term("score", "your score is {}"),
    Count("hand_size", "your hand has {} card(s)", situation=True, on_cards=True),
    Count("pile_size", "your pile has {} card(s)", situation=True, on_cards=True),
    Count(terms.free_cards, "you hold {} free card(s)", gloss=_FREE),
    Count(terms.free_new_cards, "you hold {} free card(s) for a new cell", gloss=_FREE),
    Count(terms.free_inner_cards, "you hold {} free card(s) from 2 to 6", gloss=_FREE),
    Term(
        terms.lead,
        "you lead by {} point(s) counting piles|you trail by {} point(s) counting piles",
        gloss=_LEAD,
        situation=True,
    ),
    Count(terms.cards_to_recycle, "your pile is {} card(s) short of a full hand"),
    Count(terms.rival_piles, "your rivals' piles have {} card(s) in all", on_cards=True),
    Count(terms.next_hand_size, "the next player holds {} card(s)", situation=True, on_cards=True),
    Count(terms.free_middle_cards, "you hold {} free card(s) for the middle one of three rows", gloss=_FREE),
    Term(terms.can_recycle, "you may recycle|you may not recycle"),
    Count(terms.free_pile_cards, "your pile has {} card(s) that would be free to place"),
    Count(terms.deck_per_card, "the deck has {} card(s) for each one in your hand", on_cards=True),
    Term(
        terms.can_run_down,
        "you can run your hand down in time|you cannot run your hand down in time",
        gloss=_RUN_DOWN,
        on_cards=True,
    ),
    Term(
        terms.last_round,
        "someone's score and pile would end the game|nobody's score and pile would end the game",
        on_cards=True,
    ),
    Term(
        terms.leading,
        "nobody has less than you in score and pile|a rival has less than you in score and pile",
        on_cards=True,
    ),
    Count(terms.rival_recycles, "your rivals have recycled {} time(s) in this game", on_cards=True),
    Count(terms.largest_rival_pile, "the largest of your rivals' piles has {} card(s)", on_cards=True),
    Term("kind", VERBS, choices=Kind, on_cards=True),
    Term("color", "is {}", choices=Color, is_a_label=True),
    Term("number", "is numbered {}", on_cards=True),
    Term("column", "goes in a column numbered {}", is_a_label=True),
    Count("cost", "costs {} card(s)", effect=True, on_cards=True, per="penalty card"),
    Count("bonus", "earns {} bonus point(s)", effect=True, on_cards=True, per="bonus point"),
    Count("move_occupied", "leaves {} filled cell(s) in all", gloss=_CELLS, on_cards=True),
    Term("stacks", "goes on its twin|does not go on a twin", effect=True, on_cards=True),
    Term("ends_round", "brings the scoring|does not bring the scoring", effect=True, on_cards=True),
    Count(terms.extra_cost, "costs {} extra card(s) over your cheapest placement"),
    Count(terms.avoidable_cost, "costs {} extra penalty card(s)", gloss=_AVOIDABLE),
    Count(
        terms.free_cards_after,
        "leaves you {} free card(s)",
        gloss=_FREE,
        situation=True,
        effect=True,
        on_cards=True,
        per="free card that it leaves you",
    ),
    Count(
        terms.misfits,
        "clashes with {} card(s) in your hand",
        gloss=_MISFIT,
        on_cards=True,
        per="card in your hand that it clashes with",
    ),
    Term(
        terms.net_cost,
        "costs {} card(s), less its bonus",
        on_cards=True,
        extremes="costs least, taking off any bonus|costs most, taking off any bonus",
    ),
    Count(terms.pile_after, "leaves your pile with {} card(s)", on_cards=True),
    Count(
        terms.from_middle,
        "has a number {} away from 4",
        on_cards=True,
        per="step from its number to 4",
        extremes="is nearest to 4|is furthest from 4",
    ),
    Term(terms.outermost, "is a 1 or a 7|is no 1 or 7", on_cards=True),
    Count(
        terms.same_color,
        "is of a color of which you hold {} card(s)",
        on_cards=True,
        per="card of its color in your hand",
        extremes="is of the color that you hold least of|is of the color that you hold most of",
    ),
    Term(terms.breaks_a_pair, "is one of two twins in your hand|has no twin in your hand"),
    Term(terms.leaves_a_free_card, "leaves you a free card|leaves you no free card", gloss=_FREE, on_cards=True),
    Term(terms.refills, {True: "recycle if you may, and otherwise draw"}, on_cards=True),
    Count(terms.widens, "widens the board by {} line(s)"),
    Term(terms.widest, "widens the board most|does not widen the board most"),
    Term(terms.on_edge, "goes free in the top or bottom one of three rows|does not go free in the top or bottom row"),
    Term(terms.has_further_column, "could use a further column at no more cost|has no further column to use"),
    Term(terms.has_nearer_column, "could use a nearer column at no more cost|has no nearer column to use"),
    Count(terms.shuts_out, "shuts out {} card(s) that the next player recycled", counting=True),
    Count(
        terms.unseen_fillers,
        "leaves {} unseen card(s) that would fill another cell for free",
        gloss=_UNSEEN,
        counting=True,
    ),
    Term(terms.next_stuck, "leaves the next player a chance of {} to be stuck", counting=True),
)
DECISIONS = (
    Decision("card", "Which card?", "kind == place"),
    Decision("second_card", "Play it as a second card, or stop?", "played == 1 and hand_size >= 1"),
    Decision("refill", "How to refill?", "played == 2 or hand_size == 0"),
)
PRICE = Price(
    {
        0: "take no extra penalty card for it",
        1: "take at most one extra penalty card for it",
        2: "take at most two extra penalty cards for it",
        3: "take at most three extra penalty cards for it",
    },
    term="avoidable_cost",
    scoring=(
        "A placement scores minus 1 for each card that it makes you take, and plus ½ if it earns a bonus. Stopping "
        "and going without drawing score 0, drawing 1, and recycling 2. In a tie, place rather than stop, and play the "
        "number furthest from 4."
    ),
)
