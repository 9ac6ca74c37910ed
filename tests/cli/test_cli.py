import re
import shlex

import pytest
from support import python

import boardsim as bs


def test_run_prints_rates_with_intervals(command):
    done = command("run", "yellowstone", "eager", "cautious", "--players", 4, "--games", 400)
    row = bs.simulate("yellowstone", ["eager", "cautious"], players=4, games=400).summary().iloc[0]
    assert (done.status, done.err) == (0, "")
    assert f"{row.win_rate:.1%}  {row.low:.1%} to {row.high:.1%}" in done.out


def test_run_json(command):
    printed = command(
        "run", "yellowstone", "eager", "--games", 9, "--rules", "review", "--rule", "window=shift", "--json"
    ).json()
    assert list(printed) == ["game", "rules", "players", "games", "seed", "capped", "strategies"]
    assert list(printed["strategies"][0]) == ["strategy", "win_rate", "low", "high", "mean_score"]
    assert (printed["players"], printed["rules"]["overflow"], printed["rules"]["window"]) == (4, "forced", "shift")


@pytest.mark.parametrize(
    ("line", "words", "key"),
    [
        ("compare yellowstone random cautious --games 400", "random is worse than cautious", "verdict"),
        ("replay yellowstone eager random --game-id 1", "Turn 1, seat 1 (random)", "moves"),
        ("list", "Yellowstone Park", "games"),
        ("list yellowstone", "eager(max_cost=1, min_deck=0)", "options"),
    ],
)
def test_commands_print_text_or_json(command, line, words, key):
    assert words in command(*line.split()).out
    assert key in command(*line.split(), "--json").json()


def test_plot(command, tmp_path):
    assert (
        command("run", "yellowstone", "eager", "random", "--games", 9, "--plot", tmp_path / "new" / "a.svg").status == 0
    )
    assert "<svg" in (tmp_path / "new" / "a.svg").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run yelowstone eager", "Did you mean 'yellowstone'"),
        ("run yellowstone eagre", "Did you mean 'eager'"),
        ("run yellowstone eager(maxcost=1)", "Did you mean 'max_cost'"),
        ("run yellowstone eager(2)", "NAME=VALUE"),
        ("run yellowstone eager(max_cost=1", "Cannot read the strategy"),
        ("run yellowstone eager(max_cost=exit())", "must be a whole number, not 'exit()'"),
        ("run yellowstone eager(max_cost=-1)", "from 0 to 18"),
        ("run yellowstone missing.py:x", "Cannot read missing.py"),
        ("run yellowstone eager --rule overflw=free", "Did you mean 'overflow'"),
        ("run yellowstone eager --rule overflow=force", "Did you mean 'forced'"),
        ("run yellowstone eager --rule overflow", "NAME=VALUE"),
        ("run yellowstone eager --rule end_score=five", "end_score must be a whole number"),
        ("run yellowstone eager --rule end_score=5", "must be below end_score"),
        ("run yellowstone eager --rules reveiw", "Did you mean 'review'"),
        ("run yellowstone eager --players 6", "2 to 5 players, not 6"),
        ("run yellowstone eager eager eager --players 2", "3 strategies do not fit"),
        ("run yellowstone eager --games 0", "games must be at least 1"),
        ("run yellowstone eager --games many", "--games"),
        ("run yellowstone eager --jobs 0", "jobs must be at least 1"),
        ("run yellowstone eager --seed -1", "seed must be at least 0"),
        ("run yellowstone eager --plot a.pgn", "Did you mean 'png'"),
        ("run yellowstone eager --player 3", "--players"),
        ("compare yellowstone eager cautious --margin 2", "margin is a fraction"),
        ("replay yellowstone eager --game-id -1", "game_id must be at least 0"),
        ("ask yellowstone --plot a.png", "needs a question"),
        ("rnu", "run"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(command, line, message):
    done = command(*shlex.split(line))
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_help_loads_nothing_heavy():
    imported = python("-X", "importtime", "-m", "boardsim", "--help")
    assert "compare" in imported.stdout
    assert not any(name in imported.stderr for name in ("numba", "numpy", "pandas", "pydantic"))


@pytest.mark.parametrize(
    "usage",
    [
        "run [OPTIONS] GAME STRATEGY...",
        "show [OPTIONS] DIR",
        "compare [OPTIONS] GAME A B",
        "replay [OPTIONS] GAME STRATEGY...",
        "list [OPTIONS] [GAME]",
        "ask [OPTIONS] GAME [QUESTION]",
        "advise [OPTIONS] FILE",
        "report [OPTIONS] GAME_OR_FILE",
        "sweep [OPTIONS] GAME STRATEGY",
        "tournament [OPTIONS] GAME [STRATEGY...]",
        "tune [OPTIONS] GAME STRATEGY",
    ],
)
def test_help_shows_arguments_plainly(command, usage):
    name, _, *arguments = usage.split()
    done = command(name, "--help")
    assert (done.status, done.out.splitlines()[0]) == (0, f"Usage: boardsim {usage}")
    assert all(re.search(rf"^  {re.escape(each)}  +\w", done.out, re.M) for each in arguments)
    assert not re.search(r"[<{\\]", done.out)


def test_version(command):
    assert command("--version").out == f"boardsim {bs.__version__}\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ask yellowstone stack --field spoiler --field cautious", "--field takes one value"),
        ("run yellowstone cautious --games 5 --games=6", "--games takes one value"),
        ("run yellowstone cautious --rule end_score=20 --rule end_score=30", "--rule names end_score twice"),
        ("tune yellowstone eager --parameter max_cost --parameter max_cost=1:2", "--parameter names max_cost twice"),
    ],
)
def test_what_takes_one_value_cannot_be_given_twice(command, line, message):
    done = command(*line.split())
    assert done.status == 2 and message in done.err
