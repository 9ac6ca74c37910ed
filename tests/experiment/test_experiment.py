"""Streams of deals, races and confirmations, on a game whose best strategy is known."""

from functools import partial
from itertools import combinations

import pytest
from toys import HARBOR, TURNS_EACH

from boardsim.engine.model.cache_scope import remembered
from boardsim.experiment.confirm import confirm
from boardsim.experiment.criterion import PLAIN, STEADIED
from boardsim.experiment.deals import stream
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.race import Round, race
from boardsim.experiment.recording import Recording
from boardsim.experiment.setting import MOST_GAMES, Setting
from boardsim.experiment.tasks import Task, tally_games
from boardsim.players.override import Override
from boardsim.players.recorder import DecisionRecorder

SETTING = Setting.of(HARBOR, 2, None, 0)


def sailing_from(weather):
    return SETTING.player(f"habit(do='sail', when='weather >= {weather}', points=always)")


def lineup(weather, setting=SETTING):
    return setting.match(sailing_from(weather), "skipper")


def test_no_two_purposes_share_a_deal_or_have_a_plain_runs():
    streams = [
        range(MOST_GAMES),
        *(stream(name, purpose) for name in ("ask", "tune") for purpose in ("search", "confirmation")),
    ]
    assert all(one.stop <= other.start or other.stop <= one.start for one, other in combinations(streams, 2))


def test_an_experiment_never_hands_out_a_deal_twice():
    experiment = Experiment(SETTING, "test")
    deals = [*experiment.deals("search", 5), *experiment.deals("confirmation", 5), *experiment.deals("search", 5)]
    assert len(set(deals)) == 15
    assert [*Experiment(SETTING, "test").deals("search", 5)] == deals[:5]


def test_what_a_tally_remembers_is_worked_out_once_for_all_its_batches():
    batches, preparations = [], []

    def tally(task, deals):
        batches.append(deals)
        remembered("setup", lambda: preparations.append(deals))
        return tally_games(task, deals)

    Experiment(Setting.of(HARBOR, 2, None, 0, jobs=1), "test").play([Task([lineup(3)], range(50), tally)])
    assert len(batches) > 1
    assert preparations == batches[:1]


@pytest.mark.parametrize(
    ("aim", "criterion", "best"),
    [
        (None, PLAIN, 6),
        (None, STEADIED, 6),
        ("most score", PLAIN, 6),
        ("most voyages", PLAIN, 0),
        ("fewest voyages", PLAIN, 9),
    ],
)
def test_a_race_finds_the_best_for_its_criterion(aim, criterion, best):
    experiment = Experiment(SETTING.aiming(aim), "test")
    aimed = partial(lineup, setting=experiment.setting)
    assert race(experiment, range(10), aimed, [Round(500, 4), Round(8000, 1)], criterion=criterion) == [best]
    assert experiment.games == 2 * (10 * 500 + 4 * 8000)


def test_a_confirmation_covers_the_truth():
    (played,) = confirm(Experiment(SETTING, "test"), ([lineup(7)], 5000))
    assert played.sample("voyages").mean == pytest.approx(0.3 * TURNS_EACH, abs=0.04)


def test_the_recorder_notes_the_terms_and_the_scores_of_the_best_moves_on_each_side_of_a_habit():
    base, advisor, habit = SETTING.player("homebody"), SETTING.player("skipper"), sailing_from(3).habits[0]
    terms = [HARBOR.quantities[name] for name in ("weather", "sail", "wave")]
    recorder = DecisionRecorder(base, terms, advisors=[advisor], habit=habit)
    noted = Recording(SETTING.match(recorder, base), range(50))
    weather, sail, wave = noted.terms.T
    assert (weather.min(), wave.max(), len(weather)) == (3, 0, 2 * len(noted))
    assert (noted.fits == sail).all() and (noted.opinions[:, 0] == -sail).all()
    assert (noted.opinions[:, 1] == sail * (weather - 5.5) - (weather - 5.5).clip(0)).all()


def test_an_override_hands_over_only_the_moves_that_fit():
    base, other = SETTING.player("homebody"), SETTING.player("skipper")
    overridden = Override(base, other, [], one_way=sailing_from(8).habits)
    one, same = (
        SETTING.match(player, other).play(0, 200)["outcome"]["wins"] for player in (overridden, sailing_from(8))
    )
    assert (one == same).all()
