"""Game records, the coach and the review."""

import json

import pytest
from support import PIG, ROOT, refused
from web_support import record_of, with_a_blunder

import boardsim as bs
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.engine.model.registry import find_game


def saved(record, tmp_path):
    record.write(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_a_planted_blunder_is_found_and_masters_own_moves_are_seldom_mistakes(game, tmp_path, command):
    record, planted = with_a_blunder(game)
    review = bs.review(saved(record, tmp_path))
    frame = review.frame
    (blunder,) = [mistake for mistake in review.mistakes if mistake.number == planted]
    assert blunder.move == record.moves[planted] != blunder.best
    assert (
        len(review.mistakes) - 1 < 0.05 * len(frame) and review.mistakes[0].lost == frame.lost[frame.is_mistake].max()
    )
    result = (1 in record.winners) / len(record.winners)
    assert frame.chance[0] - frame.lost.sum() + frame.luck.sum() == pytest.approx(result)
    printed = command("review", tmp_path / "game.json", "--plot", tmp_path / "graph.png")
    assert printed.out.strip() == str(review) and (tmp_path / "graph.png").exists()


def test_holding_one_short_of_the_goal_is_a_mistake_in_pig(tmp_path):
    """With a goal of 12, nobody is ever far from it. The first decision holds, whatever the pot."""
    record = record_of(
        PIG, seed=1, choose=lambda here, count: here.moves()[-1] if count == 2 else here.choose("holder"), goal=12
    )
    review = bs.review(saved(record, tmp_path), game=PIG)
    assert [(mistake.move, mistake.best) for mistake in review.mistakes] == [("hold", "roll")]
    assert "You chose: hold. Better: roll." in " ".join(str(review).split())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"moves": ["G9@1"]}, "damaged at move 1"),
        ({"moves": 3}, "damaged.* moves must be a list, not 3"),
        ({"moves": ["stop", 3]}, "damaged.* moves 2 must be text"),
        ({"seed": -1}, "damaged.* seed must be greater than or equal to 0"),
        ({"started": "\ud800"}, "damaged.* 'started'.* half of a character"),
        ({"seat": 9}, "no seat 9"),
        ({"winners": [1]}, "do not lead to the winners"),
        ({"format": 3}, "format 3.*Upgrade"),
        ({"rules_version": 0}, "version 0 of the rules"),
        ({"game": "pig.py"}, "cannot have pig.py run"),
        ({"opponents": "mine.py:mine"}, "opponents"),
        ({"game": "parks", "rules_version": 2, "opponents": "balanced", "rules": {"cards": "."}}, "could name a file"),
    ],
)
def test_a_bad_record_is_refused(change, message, tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(record_of("yellowstone").model_dump() | change))
    with refused(message):
        bs.review(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It is empty"),
        ("[]", "It must be one JSON object"),
        ('{"format": 1', "Line 1, column 13: it stops before"),
        ('{\n "moves": ["stop",\n ]}', "Line 2, column 18: JSON allows no comma before ]"),
        ("{\n // mine\n}", "Line 2, column 2: JSON has no comments"),
        ('{"moves": [], "moves": []}', "The key 'moves' is given twice"),
        ('{"format": 1}', "game is missing"),
        ("[" * 100_000, "It nests"),
    ],
    ids=len,
)
def test_a_file_that_is_no_record(content, cause, tmp_path):
    (tmp_path / "bad.json").write_text(content)
    with refused(f"damaged, or is not a game record. {cause}"):
        bs.review(tmp_path / "bad.json")


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_a_stored_record_of_format_1_plays_to_its_end(game):
    record = read_record(ROOT / "tests" / "data" / f"record-format-1-{game}.json")
    assert PlayedGame(find_game(game), record, game).now.winners == record.winners != []
