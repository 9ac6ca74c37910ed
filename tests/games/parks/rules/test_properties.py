"""What holds in every game, checked on each decision of many seeded ones."""

from collections import defaultdict
from itertools import chain

import numpy as np
import pytest
from parks_support import cards

import boardsim as bs
from boardsim.experiment.setting import lineup_match
from boardsim.games.parks import Gear, Kind, Season, Site, Step, Token, uniform
from boardsim.games.parks.card_tables import OURS
from boardsim.games.parks.state import MOST_GEAR

RULES = [
    {},
    {"nightfall": False},
    {"preset": "rulebook", "wildlife_camp_trades": 3},
    {"token_limit": 0},
    {"token_limit": 100},
]


@bs.strategy("parks")
def hoarder(view, move, whim: float = 1.0):
    """Keeps all that it can, so that the supply runs out. With more `whim` it also tries what costs tokens."""
    return move.gain.sum() - move.pay.sum() - move.pay_any - 0.5 * move.steps + whim * uniform(view)


def games(count, players, rules, strategy="random"):
    """Each game's outcome, and its views and moves as arrays with a row for each decision."""
    match = lineup_match("parks", strategy, players, rules, 7)
    for game_id in range(count):
        game, steps = match.record(game_id)
        yield game["outcome"][0], steps["state"], steps["move"]


TABLES = [(players, rules, False) for players in (2, 3, 4, 5) for rules in RULES]
HOARDING = [(players, rules | {"token_limit": 40}, True) for players in (3, 5) for rules in RULES[:3]]


@pytest.fixture(scope="module", params=TABLES + HOARDING, ids=str)
def played(request):
    players, rules, hoarding = request.param
    return rules, list(games(20, players, rules, hoarder if hoarding else "random"))


def test_tokens_and_photos_are_conserved(played):
    rules, records = played
    for _, views, _ in records:
        on_trail = np.arange(views["trail"].shape[1]) < views["end"][:, None]
        lying = np.hstack([np.where(on_trail, views["trail"]["weather"], -1), views["park_tokens"]])
        total = views["supply"] + views["seats"]["tokens"].sum(1) + (lying[..., None] == np.arange(5)).sum(1)
        total[:, Token.WATER] += views["seats"]["filled"].sum((1, 2))
        assert (total == [30, 30, 16, 16, 16 if rules.get("nightfall", True) else 12]).all()
        assert (views["photos_left"] + views["seats"]["photos"].sum(1) == 28).all()
        assert min(views["supply"].min(), views["seats"]["tokens"].min(), views["photos_left"].min()) >= 0
        assert (views["fresh_water"] <= views["me"]["tokens"][:, Token.WATER]).all()


def test_cards_the_camera_and_the_marker_are_conserved(played):
    rules, records = played
    parks, years = (72, 26) if rules.get("nightfall", True) else (48, 12)
    for _, views, _ in records:
        seats = views["seats"]
        held = [
            seats["parks"] + seats["reserved_count"],
            seats["gear_count"],
            seats["canteen_count"],
            seats["year_count"],
        ]
        total = views["deck_sizes"] + np.stack(held, 2).sum(1)
        total[:, 0] += (views["park_display"] >= 0).sum(1)
        total[:, 1] += (views["gear_display"] >= 0).sum(1)
        assert (total == [parks, 36, 15, years]).all()
        assert (seats["has_camera"].sum(1) == 1).all()
        assert (seats["has_marker"].sum(1) == 1).all()


def test_hikers_never_go_back_within_a_season(played):
    for _, views, _ in played[1]:
        same_season = np.diff(views["season"]) == 0
        assert (np.diff(views["seats"]["hikers"], axis=0)[same_season] >= 0).all()


def test_nobody_ends_a_turn_over_the_limit(played):
    rules, records = played
    for _, views, _ in records:
        has_moved = (views["seats"]["hikers"].sum(2) > 0) | (views["season"] > 1)[:, None]
        held = views["seats"]["tokens"].sum(2) * has_moved
        assert held[views["step"] == Step.WALK].max() <= rules.get("token_limit", 12)


def test_every_game_ends_after_eight_arrivals_each_and_its_score_adds_up(played):
    for outcome, views, _ in played[1]:
        players, rows = views["players"][0], outcome["results"]
        assert not outcome["capped"]
        assert np.bincount(views["seat"][views["step"] == Step.TRAIL_END]).tolist() == [0] + [8] * players
        assert (rows["score"] == rows["park_points"] + rows["photos"] + rows["year_points"] + rows["marker"]).all()
        assert outcome["wins"].sum() == pytest.approx(1)


@pytest.mark.parametrize(("players", "rules"), list(zip((2, 3, 4, 5, 5), RULES, strict=True)))
def test_there_is_always_a_move_and_no_two_share_a_name(players, rules):
    for position in bs.replay("parks", "random", players=players, rules=rules).positions[:-1]:
        moves = position.moves()
        assert 0 < len(moves) == len(set(moves))


def test_hoarders_empty_the_supply():
    lowest = np.min([views["supply"].min(0) for _, views, _ in games(20, 5, {"token_limit": 40}, hoarder)], axis=0)
    assert lowest[: Token.WILDLIFE].tolist() == [0, 0, 0, 0]


@pytest.fixture(scope="module")
def awkward_cards(tmp_path_factory):
    """Weather that brings a bonus, bottles at the sites with a price, many trading canteens, and few parks."""
    folder = tmp_path_factory.mktemp("cards")
    bonuses = [(trigger, bonus) for trigger in ("sun", "water", "wildlife") for bonus in ("water", "forest")]
    tables = {
        "seasons": ["id,weather,kind,trigger,resource", *(f"{a}_{b},WWS,on_gain,{a},{b}" for a, b in bonuses)],
        "canteens": ["id,copies", "exchange,6", "wildlife_or_reserve,4", "water2,2", "wildlife,1", "sun2,2"],
        "gear": [
            "id,sun_cost,copies,kind,site,arg,on_purchase",
            *(f"{site},0,4,site_free_fill,{site},,draw_canteen" for site in ("forest", "lodge", "river", "wildlife")),
        ],
        "parks": (OURS / "parks.csv").read_text(encoding="utf-8").splitlines()[:25],
    }
    for name, lines in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")
    return folder


@pytest.mark.parametrize("lodge", ["two", "up_to_two", "twice"])
@pytest.mark.parametrize("token_limit", [1, 20, 100])
@pytest.mark.parametrize("awkward", [False, True])
def test_a_scarce_supply_never_leaves_a_player_without_a_move(lodge, token_limit, awkward, awkward_cards):
    rules = {"lodge": lodge, "token_limit": token_limit, "opening_advanced_site": True}
    if awkward:
        rules["cards"] = awkward_cards
    lineup = [hoarder(whim=whim) for whim in (0.01, 0.5, 1.0, 2.0, 4.0)]
    assert not bs.simulate("parks", lineup, games=2000, rules=rules).frame.capped.any()


def gear_at_work(views, moves):
    """The gear cards that changed what a move did."""
    rules, me, kind, step = views["rules"][0], views["me"], moves["kind"], views["step"]
    landing = np.maximum.accumulate(np.where(step == Step.WALK, np.arange(len(moves)), 0))
    visits, printed = kind == Kind.VISIT, rules["parks"]["cost"][moves["card"]]
    short = moves["pay"][:, :4] - me["tokens"][:, :4] - moves["gain"][:, :4] > me["tokens"][:, 4:]
    held = np.where(np.arange(me["gear"].shape[1]) < me["gear_count"][:, None], me["gear"], -1)
    for gear in set(held[held >= 0].tolist()):
        card = rules["gear"][gear]
        here = moves["site"][landing] == card["site"]
        match card["kind"]:
            case Gear.PARK_DISCOUNT:
                cheaper = moves["pay"][:, :4] < printed[:, :4] - views["park_discount"]
                works = visits & (cheaper & (card["tokens"][:4] > 0)).any(1)
            case Gear.PARK_SUBSTITUTE:
                works = visits & short.any(1) & (me["substitutes"] == card["substitute"])
            case Gear.SITE_REPLACE:
                works = (kind == Kind.YIELD) & (moves["card"] == gear)
            case Gear.SITE_FREE_FILL:
                works = (kind == Kind.BOTTLE) & here
            case Gear.SITE_PHOTO:
                works = (kind == Kind.PHOTO) & (step == Step.EXTRAS) & here
            case Gear.GEAR_DISCOUNT:  # more than the season and the early discount together
                works = (kind == Kind.BUY) & (
                    rules["gear"]["cost"][moves["card"] % MOST_GEAR] - moves["pay"][:, 0] == 3
                )
            case Gear.EXTRA_VISIT:
                works = visits & (step == Step.PARK_PASS)
            case Gear.CAMPFIRE_REVISIT:
                works = (step == Step.WALK) & (moves["steps"] == 0)
        if (works & (held == gear).any(1)).any():
            yield gear


def seasons_at_work(views, moves):
    rules, kind, me = views["rules"][0], moves["kind"], views["me"]
    season = views["season_cards"][np.arange(len(views)), views["season"] - 1]
    for index in set(season.tolist()):
        card = rules["seasons"][index]
        token = card["token"]
        after = views["seats"]["tokens"][np.minimum(np.arange(len(views)) + 1, len(views) - 1), views["seat"] - 1]
        bonus = (after - me["tokens"] - moves["gain"])[:, token] == 1
        match card["kind"]:
            case Season.PARK_TOKEN:
                works = (kind == Kind.RESERVE) & (moves["gain"][:, token] == 1)
            case Season.ON_GAIN:
                works = (kind == Kind.WALK) & (moves["gain"][:, card["trigger"]] > 0) & bonus
            case Season.ON_CANTEEN_GAIN:
                works = (kind == Kind.CANTEEN) & bonus
            case Season.PARK_DISCOUNT:
                usual = rules["parks"]["cost"][moves["card"], token] - me["park_discount"][:, token]
                works = (kind == Kind.VISIT) & (moves["pay"][:, token] < usual)
            case Season.GEAR_DISCOUNT:
                usual = rules["gear"]["cost"][moves["card"] % MOST_GEAR] - me["gear_discount"]
                works = (kind == Kind.BUY) & (usual - moves["pay"][:, 0] == 2)
        if (works & (season == index)).any():
            yield index


def instants_used(views, moves):
    """The parks whose instants were accepted. An instant belongs to the latest visit."""
    park = None
    for index in np.flatnonzero((moves["kind"] == Kind.VISIT) | (views["step"] == Step.INSTANT)):
        if views["step"][index] == Step.INSTANT and moves["kind"][index] not in (Kind.DONE, Kind.FILL, Kind.BOTTLE):
            yield park
        if moves["kind"][index] == Kind.VISIT:
            park = int(moves["card"][index])


def test_every_card_has_its_effect_in_random_play():
    seen = defaultdict(set)
    for _, views, moves in games(700, 5, {"preset": "rulebook"}):
        for table, kinds in {"parks": [Kind.VISIT], "canteens": [Kind.FILL], "campsites": [Kind.CAMP]}.items():
            seen[table].update(moves["card"][np.isin(moves["kind"], kinds)].tolist())
        seen["sites"].update(moves["site"][moves["kind"] == Kind.WALK].tolist())
        seen["kinds"].update(moves["kind"].tolist())
        seen["instants"].update(instants_used(views, moves))
        if len(seen["gear"]) < len(cards("gear")):
            seen["gear"].update(gear_at_work(views, moves))
        if len(seen["seasons"]) < len(cards("seasons")):
            seen["seasons"].update(seasons_at_work(views, moves))
    for table in ("parks", "gear", "canteens", "seasons", "campsites"):
        assert [card for index, card in enumerate(cards(table)) if index not in seen[table]] == []
    assert seen["instants"] == {index for index, card in enumerate(cards("parks")) if card["instant"]}
    assert seen["sites"] == set(Site) - {Site.TRAILHEAD}
    assert seen["kinds"] == set(Kind)


@pytest.mark.parametrize("nightfall", [True, False])
def test_every_year_card_scores_in_play(nightfall):
    """Random players visit too few parks for some of these cards, and careful ones never keep others."""
    wanted = {index for index, card in enumerate(cards("years")) if (card["set"] == "nightfall") == nightfall}
    rules = {"nightfall": nightfall}
    for outcome, views, _ in chain(games(200, 3, rules), games(2000, 3, rules, "balanced")):
        for seat in np.flatnonzero(outcome["results"]["year_points"]):
            last = np.flatnonzero(views["seat"] == seat + 1)[-1]
            if views["me"]["year_count"][last] == 1 and views["step"][last] != Step.INSTANT:
                wanted.discard(views["years"][last, 0])
        if not wanted:
            break
    assert not wanted
