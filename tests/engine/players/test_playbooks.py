"""Playbooks as strategies, and the expressions in them."""

import pickle

import pandas as pd
import pytest
from support import PIG, refused
from toys import HARBOR

import boardsim as bs
from boardsim.analysis.setting import lineup_match
from boardsim.engine.play.match import Match
from boardsim.games import parks, yellowstone
from boardsim.games.yellowstone import terms


@pytest.fixture
def playbook(tmp_path):
    def write(*habits, top=""):
        """Each habit is its `do` and its `points`, and maybe its `when`."""
        lines = [top]
        for do, points, *when in habits:
            lines += ["[[habit]]", f"do = {do!r}", f"points = {points!r}", *(f"when = {each!r}" for each in when)]
        (tmp_path / "mine.toml").write_text("\n".join(lines))
        return tmp_path / "mine.toml"

    return write


def games_of(game, player, field, **setting):
    frame = bs.simulate(game, [player, field], **{"games": 200} | setting).frame
    return frame.drop(columns="strategy")


def assert_same_games(game, one, other, field, **setting):
    pd.testing.assert_frame_equal(games_of(game, one, field, **setting), games_of(game, other, field, **setting))


def test_cautious_that_dislikes_stopping_is_eager(playbook):
    assert_same_games("yellowstone", playbook(("kind == stop", -1)), "eager", "recycler", players=4, games=1000)


def test_a_habit_means_what_the_same_terms_do_in_python(playbook):
    @bs.strategy("yellowstone")
    def twin(view, move):
        awkward = terms.misfits(view, move) * 2 >= view.hand_size or move.number in (1, 7)
        is_time = 3 < view.deck_size // view.players <= 8 and not terms.lead(view) < -2
        return yellowstone.eager(view, move) + 1.5 * (awkward and is_time)

    when = "3 < deck_size // players <= 8 and not lead < -2"
    path = playbook(("misfits * 2 >= hand_size or number in (1, 7)", 1.5, when), top='base = "eager"')
    assert_same_games("yellowstone", path, twin, "cautious", players=4)


def test_cards_go_by_their_names_in_playbooks_and_in_python(playbook):
    @bs.strategy("parks")
    def twin(view, move):
        return parks.balanced(view, move) + 9.0 * (parks.terms.card(view, move) == parks.Card.BIG_BEND)

    assert_same_games("parks", playbook(('card == "Big Bend"', 9)), twin, "balanced", players=3, games=60)
    assert not games_of("parks", twin, "random", games=60).equals(games_of("parks", "balanced", "random", games=60))


def test_always_and_never_outweigh_any_score(playbook):
    def voyages(*habits):
        frame = bs.simulate(HARBOR, [playbook(*habits, top='base = "skipper"')], games=50).frame
        return set(frame.voyages)

    assert voyages(("sail", "always"), ("sail", -1e6)) == {4}
    assert voyages(("sail", "never"), ("sail", "always")) == {0}
    assert voyages(("sail or not sail", "never")) == voyages(("sail", 0))  # nothing else is legal


def test_a_users_game_has_terms_without_any_work(playbook):
    path = playbook(("not roll", "always", "pot >= 10"))
    assert_same_games(PIG, path, "holder(at=10)", "random")


def test_a_playbook_works_in_every_command(playbook, command, tmp_path):
    path = playbook(("not roll", 2, "pot >= 10"))
    few = ["--games", 40]
    for line in (
        ["run", PIG, path, "holder", *few, "--save", tmp_path / "run"],
        ["run", PIG, path, "holder", "--games", 80, "--save", tmp_path / "run"],
        ["show", tmp_path / "run"],
        ["compare", PIG, path, "holder", *few],
        ["compare", PIG, f"search(base={path}, rollouts=2)", path, "--games", 2],
        ["sweep", PIG, path, "--over", "points_1=0,2", *few],
        ["tournament", PIG, path, "holder", *few],
        ["tune", PIG, path, "--generations", 1, *few],
        ["replay", PIG, path],
        ["ask", PIG, "--do", "roll", "--base", path, *few],
    ):
        printed = command(*line)
        assert (printed.status, printed.err) == (0, ""), line
        assert "mine" in printed.out


def test_a_saved_run_refuses_a_playbook_that_has_changed(playbook, tmp_path):
    bs.simulate(PIG, [playbook(("roll", 2, "pot < 30")), "holder"], games=20, save=tmp_path / "run")
    with refused("mine"):
        bs.simulate(PIG, [playbook(("roll", 2, "pot < 31")), "holder"], games=40, save=tmp_path / "run")


def test_a_playbook_travels_without_its_file(playbook):
    path = playbook(("misfits > 2", 1))
    match = lineup_match("yellowstone", [path, "cautious"], 3, None, 0)
    packed, games = pickle.dumps(match), match.play(0, 20)
    path.unlink()
    assert (pickle.loads(packed).play(0, 20)["outcome"]["wins"] == games["outcome"]["wins"]).all()


@pytest.mark.parametrize(
    ("game", "do", "message"),
    [
        ("yellowstone", "pile_sise > 2", "Unknown term 'pile_sise'. Did you mean 'pile_size'"),
        ("yellowstone", "kind == stpo", "kind cannot be 'stpo'. Did you mean 'stop'"),
        ("yellowstone", "kind > 1", "kind goes by words"),
        ("yellowstone", "stacks + 1 > 0", "stacks is true or false"),
        ("yellowstone", "misfits(view) > 1", "is a call.*Did you mean 'misfits'"),
        ("yellowstone", "view.deck_size > 1", "has an attribute.*Did you mean 'deck_size'"),
        ("yellowstone", "__import__('os').system('x')", "is a call"),
        ("yellowstone", " or ".join(["stacks"] * 60), "over the limit of 500"),
        ("yellowstone", "cost / 0 > 1", "divides by zero"),
        ("parks", "card == big_bent", "There is no card 'big_bent'. Did you mean 'big_bend'"),
    ],
)
def test_a_mistake_names_file_key_and_nearest_word_before_any_game(playbook, monkeypatch, game, do, message):
    monkeypatch.setattr(Match, "_run", None)
    with refused(f"mine.toml: habit 1 do: .*{message}"):
        bs.simulate(game, [playbook((do, 1)), "random"], games=10)


def test_a_division_by_zero_in_play_is_a_clear_error_unless_it_is_guarded(playbook):
    with refused("mine.toml: habit 1 when: '10 / score > 1' divides by zero"):
        bs.simulate(PIG, [playbook(("roll", 1, "10 / score > 1")), "holder"], games=10)
    assert bs.simulate(PIG, [playbook(("roll", 1, "score > 0 and 10 / score > 1")), "holder"], games=10).games == 10
