"""Playbooks as strategies, and the expressions in them."""

import pickle
import random

import pandas as pd
import pytest
from support import PIG, refused
from toys import HARBOR

import boardsim as bs
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.match import Match
from boardsim.experiment.setting import lineup_match
from boardsim.games import parks, yellowstone
from boardsim.games.yellowstone import terms
from boardsim.habits.sentences import instruction
from boardsim.players.strategy_strings import find_player


@pytest.fixture
def playbook(tmp_path):
    def write(*habits, top="", name="mine.toml"):
        """Each habit is its `do` and its `points`, and maybe its `when`."""
        lines = [top]
        for do, points, *when in habits:
            lines += ["[[habit]]", f"do = {do!r}", f"points = {points!r}", *(f"when = {each!r}" for each in when)]
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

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


@pytest.mark.parametrize("seed", range(6))
def test_a_clause_means_the_same_in_a_lookup_table_as_worked_out(playbook, seed):
    """A sum keeps a clause out of the tables, and so does a place past their last habit."""
    draw = random.Random(seed)
    limits = {"cost": 9, "number": 8, "misfits": 4, "avoidable_cost": 5, "hand_size": 6}

    def clause():
        term = draw.choice(list(limits))
        signs, values = draw.sample(["==", "!=", "<", "<=", ">", ">="], 2), [-3, 60, 70, *range(limits[term])]
        tests = [f"{term}$ {sign} {draw.choice(values)}" for sign in signs]
        return draw.choice([tests[0], f"not {tests[0]}", f"({tests[0]} or {tests[1]})", "stacks", "not on_edge"])

    habits = [
        (f"cost$ < 99 and {clause()} and {clause()}", draw.choice([-1, 0.5, 2])) for _ in range(70 if seed else 4)
    ]
    tabled, summed = (
        playbook(*((do.replace("$", more), points) for do, points in habits), name=f"{len(more)}.toml")
        for more in ("", " + 0")
    )
    assert_same_games("yellowstone", tabled, summed, "cautious", players=4, games=40)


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
        *(
            ("yellowstone", f"number {text}", "could be a range .* 2 <= number <= 6")
            for text in ("in (2-6)", "in [2–6]", "in 2-6", "not in (1, 6 - 2)", "== 2-6", "!= 2—6")
        ),
        *(("yellowstone", f"number in {text}", "Write a range as in") for text in ("2..6", "(2 to 6)")),
        *(("yellowstone", f"number in {text}", "whole number, so it is never") for text in ("(1.7)", "(1/7)")),
        *(("parks", text, "card goes by names") for text in ("card == 3", "card in (1, 2)", "3 < card", "card > 0")),
        ("parks", "card + 1 > 2", "card goes by words"),
        *(("yellowstone", f"cost < {text}", "is too large") for text in ("9" * 400, "1e999")),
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


@pytest.mark.parametrize(
    "habit",
    [
        ("roll and 10 / score > 1", 2, "score > 0"),
        ("roll and score > 0", 2, "10 / score > 1"),
        ("roll and 10 // score > 0 and 10 / score > 1", 2, "score / players > 0"),
        ("roll and 10 / score > 1 and score > 0", 2),
    ],
)
def test_any_condition_of_a_habit_guards_its_divisions(playbook, habit):
    assert_same_games(PIG, playbook(habit), playbook(("roll", 2, "0 < score < 10"), name="plain.toml"), "holder")


@pytest.mark.parametrize(
    ("game", "typed", "plain"),
    [
        ("yellowstone", "cost / 10 > 1.5e-1", "cost >= 2"),
        ("yellowstone", "number == 8-1 or number in (2E0,)", "number in (2, 7)"),
        (
            "parks",
            'card in ("Haleakalā", "Hawai\u02bbi Volcanoes", "WRANGELL–ST. ELIAS")',
            "card in (haleakala, hawaii_volcanoes, wrangell_st_elias)",
        ),
        ("parks", "card == Haleakala\u0304", "card == haleakala"),
        ("parks", "card >= 0", "card not in (none, top)"),
    ],
)
def test_an_expression_as_people_type_it(playbook, game, typed, plain):
    field = find_game(game).baseline
    assert_same_games(game, playbook((typed, 9)), playbook((plain, 9), name="plain.toml"), field, games=60)


def test_a_parameter_of_400_digits_is_a_clear_error():
    with refused("at must be a whole number"):
        bs.simulate(PIG, f"holder(at={'9' * 400})")


@pytest.mark.parametrize("seed", range(25))
def test_a_playbook_in_layers_plays_as_its_lines_would_in_one_file(playbook, seed):
    draw = random.Random(seed)
    moves = ["kind == stop", "kind == place", "cost >= 1", "cost == 0", "number in (1, 7)", "stacks", "kind == keep"]
    situations = [(), ("hand_size <= 3",), ("deck_size > 12",), ("pile_size >= 2",)]

    def habit():
        return (
            draw.choice(moves),
            draw.choice(["always", "never", "always", "never", -1.5, 2]),
            *draw.choice(situations),
        )

    layers, base = [[habit() for _ in range(draw.randint(1, 3))] for _ in range(draw.randint(2, 4))], "eager"
    for number, habits in enumerate(layers):
        base = playbook(*habits, top=f"base = '{base}'", name=f"{number}.toml")
    flat = playbook(*(each for habits in layers for each in habits), ("cost == 0", "never"), top='base = "eager"')
    assert_same_games("yellowstone", f"habit(do='cost == 0', points=never, base={base})", flat, "cautious", games=40)


def test_an_answer_bars_a_habit_that_its_base_always_follows(playbook, tmp_path):
    """Barred from sailing, the base still never waves, and so plays just as `homebody` does."""
    base = playbook(("sail", "always", "weather >= 6"))
    answer = bs.ask(HARBOR, do="sail", base=base, games=4000)
    plain = bs.compare(HARBOR, base, "homebody", games=40_000)
    never = answer.frame.query("group == 'never'").iloc[0]
    assert never.low < -plain.difference < never.high
    assert_same_games(HARBOR, f"habit(do='sail', points=never, base={base})", "homebody", "skipper")


@pytest.mark.parametrize(
    ("game", "habit", "sentence"),
    [
        (
            "yellowstone",
            ("(stacks or cost == 0) and number > 2",),
            'Add 1 if you choose a move that fits "(stacks or cost == 0) and number > 2".',
        ),
        (
            "yellowstone",
            ("stacks or cost == 0 and number > 2",),
            'Add 1 if you choose a move that fits "stacks or cost == 0 and number > 2".',
        ),
        ("yellowstone", ("number % 2 == 0",), 'Add 1 if you choose a move that fits "number % 2 == 0".'),
        ("yellowstone", ("stacks == widest",), 'Add 1 if you choose a move that fits "stacks == widest".'),
        (
            "yellowstone",
            ("kind == stop", "deck_size >= 4 * players"),
            'When "deck_size >= 4 * players" holds, add 1 if you {stop}.',
        ),
        (
            "yellowstone",
            ("stacks", "not (round == 1 and score > 3)"),
            'When "not (round == 1 and score > 3)" holds, add 1 if you choose a move that goes on its twin.',
        ),
        (
            "yellowstone",
            ("stacks or cost == 0", "number > 2"),
            'Add 1 if you choose a move that is numbered at least 3 and fits "stacks or cost == 0".',
        ),
        (
            "yellowstone",
            ("kind == place and (stacks or cost == 0)",),
            "Add 1 if you place a card that goes on its twin or costs no cards.",
        ),
        (
            "yellowstone",
            ("number not in (1, 7)", "2 <= round <= 3"),
            "When it is round 2 to 3, add 1 if you choose a move that is numbered other than 1 or 7.",
        ),
        (
            "parks",
            ("card in (tent, park_pass) and steps < 2",),
            "Add 1 if you choose a move that is about Tent or Park Pass and goes at most 1 step.",
        ),
    ],
)
def test_a_sentence_says_what_the_habit_means_or_quotes_it(playbook, game, habit, sentence):
    (read,) = find_player(find_game(game), playbook((habit[0], 1, *habit[1:]))).habits
    assert instruction(read) == sentence.format(stop="stop after one card")


def test_two_limits_on_a_term_are_said_as_a_range():
    (habit,) = find_player(yellowstone.GAME, "habit(do='number <= 6 and number >= 2', points=1)").habits
    assert instruction(habit) == "Add 1 if you choose a move that is numbered from 2 to 6."
