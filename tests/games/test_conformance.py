import dataclasses
import json
import runpy

import pytest
from support import PIG, ROOT

from boardsim import testing
from boardsim.engine.model.registry import find_game
from boardsim.games.yellowstone.rules import card_counting
from boardsim.games.yellowstone.state import DECK

GAMES = {
    "yellowstone": ("yellowstone", None),
    "yellowstone-variant": ("yellowstone", {"preset": "review", "recycle": "latest", "finish_draw": True}),
    "parks": ("parks", None),
    "parks-variant": ("parks", {"preset": "rulebook", "nightfall": False, "token_limit": 5}),
    "pig": (PIG, None),
}
PINNED = [(path.stem, case) for path in sorted(ROOT.glob("seeds/*.json")) for case in json.loads(path.read_text())]


@pytest.mark.parametrize("check", testing.CHECKS)
@pytest.mark.parametrize("name", GAMES)
def test_conforms(name, check):
    check(*GAMES[name])


def test_the_suite_notices_a_leak():
    def leaky(state):
        top_card = state.deck[state.sizes[DECK] - 1]
        card_counting.conceal(state)
        state.board_size = top_card

    with pytest.raises(AssertionError, match="A secret shows"):
        testing.secrets_stay_secret(dataclasses.replace(find_game("yellowstone"), conceal=leaky))


@pytest.mark.parametrize(("game", "case"), PINNED, ids=[f"{game}-{case['seed']}" for game, case in PINNED])
def test_pinned_seeds(game, case):
    assert runpy.run_path(str(ROOT / "seeds" / "pin.py"))["outcome"](game, case) == case["outcome"]
