"""Agreement with the public engine ddsotos/yellowstone_sandbox."""

import json

import pytest
from support import ROOT

import boardsim as bs

STEPS = ROOT.parent / "shared" / "data" / "yellowstone" / "steps.jsonl"


def bunch(*texts):
    return sorted(" ".join(texts).split())


@pytest.mark.slow
@pytest.mark.skipif(not STEPS.exists(), reason="the recorded steps are not part of the repository")
def test_every_recorded_step():
    for number, line in enumerate(STEPS.read_text().splitlines(), 1):
        step = json.loads(line)
        position, where = bs.position(step["position"]), f"line {number}"
        assert {str(move): move.cost for move in position.moves()} == step["moves"], where
        assert str(position.choose("cautious")) == step["cautious"], where
        assert comparable(position.play(step["play"]).to_dict(), step) == comparable(step["after"], step), where


def comparable(after, step):
    scores = [player["score"] for player in after["player"]]
    if after.get("winners"):
        return scores, after["winners"]
    cards = [
        (len(bunch(player["hand"])), bunch(player["hand"], player["pile"]))
        if step["play"] == "recycle" and seat == step["position"]["to_move"]
        else (bunch(player["hand"]), bunch(player["pile"]))
        for seat, player in enumerate(after["player"], 1)
    ]
    deck = bunch(after["deck"]) if "round_end" in step["tags"] else after["deck"]
    return scores, cards, deck, bunch(after["board"]), after["to_move"], after["played"]


@pytest.mark.parametrize(
    ("players", "figures"),
    [
        (4, {"turns": (73.9, 0.6), "rounds": (3.81, 0.03), "score": (22.64, 0.14)}),
        (5, {"turns": (78.6, 0.7), "rounds": (5.14, 0.05), "score": (20.03, 0.15)}),
    ],
)
def test_whole_games(players, figures):
    frame = bs.simulate("yellowstone", "cautious", players=players, games=20_000).frame
    for column, (mean, error) in figures.items():
        assert frame[column].mean() == pytest.approx(mean, abs=3 * error)
