"""Studies how a game's `master` wins, which is what the guides were written from.

python experiments/study_masters.py GAME bars|habits|mistakes|game [PLAYERS]

bars      What `master` loses when it does one thing just as the baseline does, and what that gains the other way.
habits    How often each of the two does each thing, by phase and by standing.
mistakes  What the baseline's decisions lose by the judge, by the kind of mistake, with a position for each.
game      The decisions of some games of `master` at which the baseline would have made a mistake.
"""

import sys
from collections import defaultdict

import pandas as pd

import boardsim as bs
from boardsim.engine.model.registry import find_game

GAMES = {"yellowstone": 6000, "parks": 2000}
JUDGED_GAMES = {"yellowstone": 24, "parks": 8}
# Each thing is what to `do`, and `when`.
THINGS = {
    "yellowstone": {
        "a dearer first card than need be": ("avoidable_cost > 0", "played == 0"),
        "paying for a second card": ("kind == place and cost > 0", "played == 1"),
        "holding back a free second card": ("kind == stop", "played == 1 and free_cards > 0"),
        "skipping the draw": ("kind == keep", "true"),
        "playing a 1 or a 7": ("outermost", "true"),
        "keeping a free card": ("leaves_a_free_card", "true"),
        "ending the round": ("kind == place", "played == 1 and hand_size + deck_size <= 7"),
    },
    "parks": {
        "buying gear": ("kind == buy", "true"),
        "camping": ("kind == camp", "true"),
        "camping for year cards": ("campsite == year_cards", "true"),
        "visiting a park that serves a year card": ("kind == visit and year_cards_served > 0", "true"),
        "visiting a park": ("kind == visit", "true"),
        "reserving": ("kind == reserve", "true"),
        "drawing a canteen": ("kind == canteen", "true"),
        "taking a photo": ("kind == photo", "true"),
        "using the campfire": ("campfire", "true"),
        "walking home": ("site == end", "true"),
        "walking to the Lookout": ("site == lookout", "true"),
    },
}
# For `habits`, in the words of pandas: the terms to trace, and what to count in which phases.
TERMS = {
    "yellowstone": ["avoidable_cost", "free_cards", "last_round", "leading", "can_run_down"],
    "parks": ["campsite", "gear_gained", "site_action", "year_cards_served"],
}
COUNTED = {
    "yellowstone": {
        "turns": "played == 0",
        "dearer first card": "played == 0 and avoidable_cost > 0",
        "the same, a card dearer": "played == 0 and avoidable_cost == 1",
        "the same, with a pile of 3 or more": "played == 0 and avoidable_cost > 0 and pile_size >= 3",
        "paid second card": "played == 1 and cost > 0",
        "free second card": "played == 1 and kind == 'place' and cost == 0",
        "held back a free card": "kind == 'stop' and free_cards > 0",
        "drew": "kind == 'draw'",
        "skipped the draw": "kind == 'keep'",
        "the same, with time to recycle": "kind == 'keep' and can_run_down",
        "recycled": "kind == 'recycle'",
    },
    "parks": {
        "stops": "kind in ('walk', 'camp') and site != 'end'",
        "campfires": "campfire",
        "Lookout": "site_action == 'lookout'",
        "camps": "kind == 'camp'",
        "camps for year cards": "campsite == 'year_cards'",
        "camps for gear": "campsite == 'free_gear'",
        "camps for five tokens": "campsite == 'tokens'",
        "camps for a swap": "campsite == 'card_swap'",
        "gear bought": "kind == 'buy'",
        "discounts got": "gear_gained == 'park_discount'",
        "canteens drawn": "kind == 'canteen'",
        "photos": "kind == 'photo'",
        "reservations": "kind == 'reserve'",
        "visits": "kind == 'visit'",
    },
}
PHASES = {
    "yellowstone": [
        "round == 1",
        "round > 1 and not last_round",
        "last_round and leading",
        "last_round and not leading",
    ],
    "parks": ["season == 1", "season == 2", "season == 3", "season == 4"],
}


def bars(game: str, players: int | None) -> None:
    ordinary = find_game(game).baseline
    print(f"{'wins in 100':42}{'master loses':>14}{'baseline gains':>16}")
    for name, (do, when) in THINGS[game].items():
        habit = f"do={do!r}, when={when!r}"
        table = {"field": ordinary, "players": players, "games": GAMES[game]}
        lost = bs.compare(game, "master", f"habit({habit}, like={ordinary}, base=master)", **table)
        gained = bs.compare(game, f"habit({habit}, like=master, base={ordinary})", ordinary, **table)
        print(f"{name:42}{100 * lost.difference:14.1f}{100 * gained.difference:16.1f}", flush=True)


def habits(game: str, players: int | None) -> None:
    """Prints how many times in a game each player does each thing, in each phase."""
    found = find_game(game)
    lineup, seats = ["master", found.baseline], players or found.usual_players
    frame = bs.trace(game, lineup, players=seats, games=GAMES[game] // 4, terms=TERMS[game])
    for strategy, rows in frame.groupby("strategy", observed=True):
        seats_played = len(rows[["game_id", "seat"]].drop_duplicates())
        counts = {
            phase: {
                name: len(rows.query(f"({phase}) and ({thing})")) / seats_played
                for name, thing in COUNTED[game].items()
            }
            for phase in PHASES[game]
        }
        print(f"\n{strategy}\n{pd.DataFrame(counts).round(2).to_string()}")


def kind_of_mistake(game: str, here, move, best) -> str:
    """Names the first of the things that one of two moves does, and the other does not."""
    for name, (do, when) in THINGS[game].items():
        scores = here.scores(f"habit(do={do!r}, when={when!r}, points=1000, base=random)")
        if abs(scores[move] - scores[best]) > 500:
            return f"not {name}" if scores[best] > scores[move] else name
    return "another"


def mistakes(game: str, players: int | None) -> None:
    ordinary = find_game(game).baseline
    found = defaultdict(list)
    for deal in range(JUDGED_GAMES[game]):
        for number, here, move in decisions(game, ordinary, players, deal, seat=1 + deal % 2):
            verdict = here.grade(move)
            if verdict.band != "right":
                kind = kind_of_mistake(game, here, move, verdict.best)
                found[kind].append((verdict.lost, deal, number, move, verdict.best))
    for kind, cases in sorted(found.items(), key=lambda item: -sum(case[0] for case in item[1])):
        print(f"\n{kind}: {len(cases)} times, {100 * sum(case[0] for case in cases) / JUDGED_GAMES[game]:.1f} a game")
        for lost, deal, number, move, best in sorted(cases, key=lambda case: -case[0])[:6]:
            print(f"  {100 * lost:4.0f}  game {deal}, move {number}: {best} rather than {move}")


def decisions(game: str, strategy: str, players: int | None, deal: int, seat: int):
    """Gives a seat's decisions in one game: the move's number from 1, the position and the move."""
    found = find_game(game)
    seats = players or found.usual_players
    game_id = deal if strategy == found.baseline else deal * seats
    played = bs.replay(game, [strategy, found.baseline], players=seats, game_id=game_id)
    for number, (here, move) in enumerate(zip(played.positions, played.moves, strict=False), 1):
        if here.to_move == seat and len(here.moves()) > 1:
            yield number, here, move


def turning_points(game: str, players: int | None) -> None:
    ordinary = find_game(game).baseline
    for deal in range(3):
        print(f"\nDeal {deal}")
        for number, here, move in decisions(game, "master", players, deal, seat=1):
            usual = here.grade(here.choose(ordinary))
            if usual.band != "right" and here.grade(move).band == "right":
                print(f"  move {number}, at {usual.chance:.0%}: {move} gains {100 * usual.lost:.0f} over {usual.move}")


if __name__ == "__main__":
    studies = {"bars": bars, "habits": habits, "mistakes": mistakes, "game": turning_points}
    studies[sys.argv[2]](sys.argv[1], int(sys.argv[3]) if sys.argv[3:] else None)
