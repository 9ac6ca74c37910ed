"""The judge: one figure for a move wherever it is asked for, for the table that is really there, and its reasons."""

import dataclasses
import itertools
import pickle
import re

import pytest
from support import PIG, ROOT, refused
from web_support import Server, record_of, with_a_blunder

import boardsim as bs
from boardsim.analysis.coaching.coach import hint, judge_of
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.analysis.positions.judge import judge
from boardsim.engine.model.registry import find_game

RECORDS = ROOT / "tests" / "data" / "judged"
EIGHT_CELLS = "B3@3 B4@3 B5@3 G3@4 G4@4 G5@4 R3@5 R4@5"


def played(name):
    record = read_record(RECORDS / f"{name}.json")
    return PlayedGame(find_game(record.game), record, name)


def forget_all_verdicts(monkeypatch):
    monkeypatch.setattr(judge, "_judges", judge._Latest(judge.MOST_JUDGES))


def wins_lost_in(text):
    return re.search(r"about \d+ wins in 100 \(\d+ to \d+\)", " ".join(text.split())).group()


# ---- one figure


@pytest.mark.slow
def test_every_screen_and_command_has_one_figure_for_a_move_in_any_order(tmp_path, monkeypatch):
    """Each order begins in a new process, so that each way of asking is once the first to judge the move."""
    record, planted = with_a_blunder("yellowstone")
    blunder = record.moves[planted]
    before = record.model_copy(update={"moves": record.moves[:planted], "winners": None})
    after = record.model_copy(update={"moves": record.moves[: planted + 1], "winners": None})

    def from_the_hint(server):
        return wins_lost_in(server.call("hint", name="before", number=planted, instead_of=blunder)["figures"])

    def from_the_warning(server):
        tried = {"moves": [blunder], "coach": True, "insist": False, "is_confirmed": True}
        return server.call("move", name="before", version=server.state("before")["version"], **tried)["doubt"]

    def from_the_retry(server):
        return wins_lost_in(server.call("grade", name="after", number=planted, move=blunder)["text"])

    def from_the_review(server):
        steps = server.until_done("review", name="after")["steps"]
        return wins_lost_in(next(step["verdict"] for step in steps if step["mark"] and step["number"] == planted))

    ways, figures = [from_the_hint, from_the_warning, from_the_retry, from_the_review], set()
    for first in range(len(ways)):
        with Server(tmp_path / str(first)) as server:
            server.add("before", before)
            server.add("after", after)
            figures |= {ask(server) for ask in ways[first:] + ways[:first]}

    here = PlayedGame(find_game("yellowstone"), before, "before").now
    exact = set()

    def from_advise():
        return tuple(bs.advise(here).frame.set_index("move").loc[blunder, ["loss", "loss_low", "loss_high"]])

    def from_grade():
        verdict = here.grade(blunder)
        figures.add(verdict.cost)
        return verdict.lost, verdict.low, verdict.high

    for order in itertools.permutations([from_advise, from_grade]):
        forget_all_verdicts(monkeypatch)
        exact |= {ask() for ask in order}
    assert len(figures) == 1 and len(exact) == 1


def test_a_verdict_depends_on_no_secret_and_on_no_number_of_cores(monkeypatch):
    here = bs.replay("yellowstone", "cautious").positions[32]
    other_secrets = type(here)(here.stepper, here.stepper.determinize(here.stepper.conceal(here.state), 5), 0)
    verdicts = [here.grade(move) for move in here.moves()]
    forget_all_verdicts(monkeypatch)
    assert [other_secrets.grade(move) for move in reversed(here.moves())] == verdicts[::-1]
    losses = bs.advise(here, jobs=1).frame.set_index("move").loss
    assert [losses[str(verdict.move)] for verdict in verdicts] == [verdict.lost for verdict in verdicts]


def test_the_hint_loses_nothing_and_no_move_is_better():
    game = played("yellowstone-a")
    for here in list(game.own_decisions().values())[::9]:
        told = hint(judge_of(game).judge(here))
        verdicts = {move: here.grade(move, field=game.opponents) for move in here.moves()}
        assert (verdicts[told.move].lost, verdicts[told.move].band) == (0, "right")
        assert all(verdict.best == told.move and verdict.lost >= 0 for verdict in verdicts.values())
        assert len(re.findall(r"\.(?: |$)", told.text)) <= 2 and "%" not in told.text


def test_a_verdict_can_be_pickled_with_its_reason():
    verdict = ninth_cell().grade("G4@4")
    copied = pickle.loads(pickle.dumps(verdict))
    assert (copied.lost, copied.reason) == (verdict.lost, verdict.reason)


# ---- what is right


def ninth_cell(rival_score=11):
    """The next draw brings the last scoring. The bonus ends the game at 29, and the stack at 32."""
    me, rival = {"hand": "R5 G4", "pile": 20, "score": 12}, {"hand": 6, "pile": 19, "score": rival_score}
    table = {"deck": 1, "player": [me, rival], "rules": {"max_rounds": 1}, "board": EIGHT_CELLS, "played": 1}
    return bs.position({"game": "yellowstone"} | table)


def test_a_move_that_throws_the_game_away_is_a_mistake_with_an_event_for_its_reason():
    verdict = ninth_cell().grade("G4@4")
    assert (verdict.best, verdict.band, verdict.chance) == ("R5@5", "mistake", pytest.approx(1, abs=0.01))
    assert "you earn a bonus this turn" in verdict.reason


def test_in_a_game_as_good_as_won_five_needless_cards_are_not_right():
    """The yellow 7 takes five cards, and all the others are free."""
    players = [{"hand": "Y7 G4 R3 B4 R4 G3", "score": 0}, *[{"hand": 6, "pile": 7, "score": 34}] * 3]
    here = bs.position({"game": "yellowstone", "board": "G2@4 G3@4 B3@5 B2@5 R2@3", "player": players})
    costly = next(move for move in here.moves() if move.cost == 5)
    verdict = here.grade(costly)
    assert (verdict.best.cost, verdict.band) == (0, "slip") and "as good as won" in str(verdict)


def test_mirrored_moves_are_equally_good():
    here = bs.position({"game": "yellowstone", "board": "G4@4", "player": [{"hand": "R4"}, {"hand": 6}]})
    verdicts = [here.grade(move) for move in ("R4@3", "R4@5")]
    assert [verdict.band for verdict in verdicts] == ["right", "right"]
    assert any("equally good" in str(verdict) for verdict in verdicts)


def test_a_game_without_a_network_is_judged_against_its_real_rivals():
    """With 99 in the bank and the pot, a rival who has 99 too wins next turn unless it rolls a 1, or never holds."""
    here = bs.position({"game": "pig", "pot": 10, "player": [{"score": 89}, {"score": 99}]}, game=PIG)
    never_holds = bs.strategy("pig")(lambda view, move: 1.0 * move.roll)
    assert here.grade("hold").band == "mistake"
    assert here.grade("hold", field=never_holds).lost < 0.03
    assert here.grade("hold", rivals=[never_holds]) == here.grade("hold", field=never_holds)


def test_rivals_must_fill_the_other_seats():
    with refused("each other seat: 3, not 2"):
        bs.new_game("yellowstone").grade(bs.new_game("yellowstone").moves()[0], rivals=["cautious", "eager"])


def test_a_game_of_ones_own_can_name_an_event():
    def you_win_now(start, now):
        return now.over and now.turns <= start.turns + 1

    game = dataclasses.replace(find_game(PIG), events=[bs.kit.Event(you_win_now, "you win this turn")])
    here = bs.position({"game": "pig", "pot": 10, "player": [{"score": 89}, {"score": 99}]}, game=game)
    assert re.fullmatch(
        r"That way you win this turn: [89] times in 10, but never after your move\.", here.grade("hold").reason
    )


def test_the_base_stands_in_for_a_rival_that_is_too_slow(tmp_path):
    record = record_of("yellowstone", opponents="search(base=master)")
    here = bs.new_game("yellowstone")
    assert here.grade(here.moves()[0], field="search(base=master)") == here.grade(here.moves()[0], field="master")
    with Server(tmp_path) as server:
        assert "Master stands in" in server.state(server.add("slow", record))["title"]


def test_advice_in_a_game_with_secrets_says_how_they_were_dealt():
    said = " ".join(str(bs.advise(ninth_cell(), rollouts=20)).split())
    assert "hidden cards dealt at random" in said
    pig = bs.advise({"game": "pig", "pot": 10, "player": [{}, {}]}, game=PIG, rollouts=20)
    assert "hidden" not in str(pig)


# ---- positions whose truth is known from long runs of whole games


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "decision", "truth", "margin"),
    [("not-lost", -1, 0.42, 0.12), ("no-recycling", 0, 0.71, 0.07)],
)
def test_the_chance_is_for_the_rivals_and_the_rules_at_the_table(name, decision, truth, margin):
    game = played(name)
    here = list(game.own_decisions().values())[decision]
    assert judge_of(game).judge(here).chance.value == pytest.approx(truth, abs=margin)


@pytest.mark.slow
def test_the_opening_chances_against_expert_average_to_what_master_wins():
    """The network alone takes `expert` for a strong rival, and says 36%."""
    openings = [bs.new_game("parks", players=3, seed=seed) for seed in range(8)]
    chances = [here.grade(here.moves()[0], field="expert").chance for here in openings]
    run = bs.simulate("parks", ["master", "expert"], players=3, games=1500).frame
    assert sum(chances) / 8 == pytest.approx(run.query("strategy == 'master' and seat == 1").win.mean(), abs=0.08)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "move", "bands"),
    [
        ("parks-a", "walk 0-2 mountain", {"right", "slip"}),
        ("yellowstone-a", "B5@7", {"right"}),
        ("parks-b", "give water forest", {"slip", "mistake"}),
    ],
)
def test_a_move_that_the_network_alone_misjudges(name, move, bands):
    game = played(name)
    assert game.now.grade(move, field=game.opponents).band in bands
