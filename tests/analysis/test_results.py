"""What every result offers. Each kind is made once, since that takes far longer than checking it."""

import copy
import json
import pickle
import re

import pytest
from pandas.testing import assert_frame_equal
from release.surface import RELEASE, key_paths, recorded
from support import PIG, ROOT

import boardsim as bs
from boardsim.games.yellowstone import eager

POSITION = RELEASE / "positions" / "yellowstone-typed.toml"


@bs.strategy("yellowstone")
def mine(view, move, max_cost=1, min_deck=0):
    return eager(view, move, max_cost, min_deck)


MAKERS = {
    "simulate": lambda folder: bs.simulate("yellowstone", [mine, "cautious"], games=8, save=folder / "run"),
    "compare": lambda folder: bs.compare("yellowstone", mine, "cautious", games=8),
    "sweep": lambda folder: bs.sweep("yellowstone", mine, {"max_cost": [1, 2]}, games=8),
    "tournament": lambda folder: bs.tournament("yellowstone", ["eager", "cautious"], games=8),
    "ask": lambda folder: bs.ask("yellowstone", "spoil", games=8),
    "explain": lambda folder: bs.explain(PIG, "holder", "random", games=10),
    "playbook": lambda folder: bs.playbook(PIG, games=10),
    "report": lambda folder: bs.report(RELEASE / "experiment.toml", folder / "report.md"),
    "tune": lambda folder: bs.tune("yellowstone", mine, games=8, generations=1),
    "learn": lambda folder: bs.learn(PIG, games=100),
    "position": lambda folder: bs.position(POSITION),
    "advise": lambda folder: bs.advise(POSITION, rollouts=2),
    "review": lambda folder: bs.review(ROOT / "tests" / "data" / "record-format-1-yellowstone.json"),
    "replay": lambda folder: bs.replay("yellowstone", "cautious", rules={"max_rounds": 1}),
}
TABLE = (ROOT / "docs" / "getting-started.md").read_text().partition("| From | Attributes |")[2]
LISTED = {name: re.findall(r"\w+", cell) for name, cell in re.findall(r"^\| `(\w+)`.*? \| (.*) \|$", TABLE, re.M)}


def test_the_manual_lists_every_kind():
    assert LISTED.keys() == MAKERS.keys()


@pytest.mark.parametrize("kind", MAKERS)
def test_a_result_has_all_that_was_promised_and_can_be_copied(kind, tmp_path):
    result = MAKERS[kind](tmp_path)
    then = recorded("attributes").get(kind, {"attributes": [], "frame": []})
    assert {"frame", "plot", "to_dict", *LISTED[kind], *then["attributes"]} - {*dir(result)} == set()
    assert {*then["frame"]} - {*result.frame} == set()
    if kind == "tune":
        assert {"name", "game", "label", "summary", "values", "function"} <= {*dir(result.best)}
    if kind == "report":
        (keys,) = [keys for line, keys in recorded("json-keys").items() if line.startswith(kind)]
        assert {*keys} - key_paths(json.loads(json.dumps(result.to_dict()))) == set()
    for twin in (copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert (twin.to_dict(), str(twin)) == (result.to_dict(), str(result))
        assert_frame_equal(twin.frame, result.frame)
