"""The designer's questions, against exact and planted truths."""

import re

import numpy as np
import pytest
from exact_pig import first_player_chance, mean_turns
from support import PIG, ROOT, refused
from toys import HARBOR, TURNS_EACH

import boardsim as bs
from boardsim import kit
from boardsim.experiment.setting import lineup_match


def rows(answer, group):
    return answer.frame[answer.frame.group == group]


def test_pigs_length_and_first_seat_are_the_exact_ones():
    length, seats = (bs.ask(PIG, name, games=60_000) for name in ("length", "seat-order"))
    assert length.low < mean_turns() < length.high < length.low + 0.15
    assert seats.low < first_player_chance() - 0.5 < seats.high < seats.low + 0.01
    assert rows(seats, "seats").difference.sum() == pytest.approx(0)


def test_capped_games_are_counted():
    answer = bs.ask(kit.variant(HARBOR, name="cut_short", max_turns=5), "how long is a game?", games=50)
    assert (answer.question, answer.difference, rows(answer, "capped").difference.item()) == ("length", 5, 1)


def test_a_game_of_pure_chance_shows_no_skill():
    answer = bs.ask(HARBOR, "luck-or-skill", rules={"sailing_counts": False}, games=4000)
    assert "better" not in set(rows(answer, "skill").verdict)
    assert answer.advice.startswith("Luck: no skill was found.")


def test_a_game_without_chance_shows_no_luck():
    answer = bs.ask(HARBOR, "luck-or-skill", field="skipper", rules={"fixed_weather": True, "dice": 1}, games=4000)
    assert answer.low == 0 <= answer.high < 0.07
    assert answer.advice.startswith("Skill pays. ")


def test_a_deal_that_no_choice_can_change_explains_everything():
    def deal_scores(state):
        for seat in range(state.players):
            state.scores[seat] = 100 * kit.random_below(state, 10**6)

    answer = bs.ask(kit.variant(HARBOR, name="dealt", setup=deal_scores), "luck-or-skill", games=500)
    assert answer.difference == 1


def test_comebacks_in_a_race_of_coin_tosses():
    """With a die of two faces, each round moves the gap by -1, 0 or 1. All its paths can be counted."""
    steps = np.array(np.meshgrid(*[[-1, 0, 0, 1]] * TURNS_EACH)).reshape(TURNS_EACH, -1).T
    gaps = steps.cumsum(axis=1)
    leader_wins = [(1 + (np.sign(gaps[:, stage]) * np.sign(gaps[:, -1])).mean()) / 2 for stage in range(3)]
    changes = np.mean([np.count_nonzero(np.diff(np.sign(path[path != 0]))) for path in gaps])
    found = bs.ask(HARBOR, "comebacks", rules={"dice": 2}, games=20_000).frame
    exact = [*leader_wins, changes, np.abs(gaps[:, -1]).mean()]
    assert ((found.low < exact) & (exact < found.high)).all()
    assert (found.high - found.low).max() < 0.04


def test_following_the_lead_changes_no_game():
    match = lineup_match("yellowstone", "cautious", None, None, 0)
    followed, plain = match.play_and_follow(range(300))[0]["outcome"], match.play(0, 300)["outcome"]
    assert (followed["results"] == plain["results"]).all() and (followed["turns"] == plain["turns"]).all()


def test_strong_players_are_asked_too_and_a_disagreement_is_told():
    """At a fixed weather of 3 a turn, the second seat meets 9 and 5 and 3 and 1, and the first 0, 6, 2 and 8."""
    game = kit.variant(HARBOR, name="with_expert", expert="skipper")
    answer = bs.ask(game, "seat-order", rules={"fixed_weather": True, "dice": 1}, games=200)
    assert rows(answer, "seats").difference.tolist() == [0, 0]
    assert rows(answer, "strong").difference.tolist() == [-0.5, 0.5]
    assert re.search(r"Strong players .* differ in seat 1 and seat 2", " ".join(str(answer).split()))


@pytest.mark.slow
def test_a_card_that_is_plainly_too_cheap_comes_first(tmp_path):
    parks = (ROOT / "boardsim" / "games" / "parks" / "cards" / "parks.csv").read_text().splitlines()
    header = parks[0].split(",")
    place = next(index for index, line in enumerate(parks) if line.startswith("arches,"))
    cells = dict(zip(header, parks[place].split(","), strict=True)) | {"points": "15"}
    parks[place] = ",".join(cells.values())
    (tmp_path / "parks.csv").write_text("\n".join(parks))
    gear = (ROOT / "boardsim" / "games" / "parks" / "cards" / "gear.csv").read_text()
    (tmp_path / "gear.csv").write_text(gear.replace("\npark_pass,", "\n#park_pass,"))  # which is as much of a bargain
    answer = bs.ask("parks", "card-values", rules={"cards": tmp_path}, games=90)
    assert (answer.frame.label[0], answer.verdict) == ("arches", "better")
    assert answer.advice.startswith("Arches is too cheap.")
    # Its holder cannot win more than every game, and with any other park wins about a third of them.
    assert 0.2 < answer.difference < 0.75 and answer.frame.high[answer.frame.label == "arches"].max() <= 1
    sizes = answer.frame.groupby("group").size()
    assert sizes[["gear", "canteens", "years"]].tolist() == [29, 5, 15]
    assert sizes["parks"] > 40
    assert rows(answer, "years").difference.mean() > 0.05


def test_a_game_without_gifts_has_no_card_values():
    with refused("Not sure which question"):
        bs.ask(PIG, "card-values")


def test_a_sweep_of_another_measure():
    turns = bs.sweep(HARBOR, "homebody", {"players": [2, 3]}, measure="Turns", games=30).frame
    assert turns.turns.tolist() == [2 * TURNS_EACH, 3 * TURNS_EACH]
    voyages = bs.sweep(HARBOR, "skipper", {"dice": [1]}, measure="voyages", games=4000).frame.iloc[0]
    assert voyages.low < 0.4 * TURNS_EACH < voyages.high
    seat = bs.sweep(PIG, "holder", {"goal": [100]}, measure="first-seat", games=40_000).frame.iloc[0]
    assert seat.low < first_player_chance() - 0.5 < seat.high
    with refused("Did you mean 'turns'"):
        bs.sweep(PIG, "holder", {"goal": [100]}, measure="turn")


def test_the_cards_are_listed(command):
    cards = command("list", "parks", "--cards", "--json").json()["cards"]
    assert {"id": "arches", "title": "Arches", "price": "2 sun, 1 mountain", "effect": "2 points"}.items() <= next(
        each for each in cards if each["id"] == "arches"
    ).items()
    assert "no table of cards" in command("list", "yellowstone", "--cards").err
