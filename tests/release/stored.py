"""What users can have stored with release 5a9e3e5, and what each file gives.

That release ran `python tests/release/stored.py` once, to make the runs, the weights and `gives.json`.
"""

import json
from pathlib import Path

import boardsim as bs
from boardsim.analysis.catalog import Cards

FOLDER = Path(__file__).with_name("5a9e3e5")
GAMES = {"yellowstone": "yellowstone", "parks": "parks", "pig": str(FOLDER / "pig.py")}
BASELINES = {"yellowstone": "cautious", "parks": "balanced", "pig": "holder"}
LINEUPS = {"yellowstone": ["eager", "cautious"], "parks": ["random", "balanced"], "pig": ["holder(at=15)", "holder"]}
PLAYBOOKS = ["yellowstone", "yellowstone-found", "parks", "pig"]
QUESTIONS = ["habit", "pair"]


def sums(run):
    """For each strategy, in the order of the line-up."""
    frame = run.frame.drop(columns=["game_id", "deal"])
    return frame.groupby("strategy", observed=True).sum().round(6).to_dict("records")


def saved_run(name):
    run = bs.load(FOLDER / "runs" / name)
    rates = run.summary()[["strategy", "win_rate", "mean_score"]].round(9).to_dict("records")
    return {"games": run.games, "players": run.players, "seed": run.seed, "rates": rates, "sums": sums(run)}


def position(name, game=None):
    return bs.position(FOLDER / "positions" / f"{name}.toml", game=game or GAMES[name])


def position_reading(name):
    here = position(name)
    return {"table": here.to_dict() | {"game": name}, "moves": [str(move) for move in here.moves()]}


def weights(name, game=None):
    path = FOLDER / "weights" / f"{name}.npz"
    run = bs.simulate(game or GAMES[name], [path, "random"], games=200)
    scores = {str(move): score for move, score in position(name, game).scores(path).items()}
    return {"scores": scores, **run.summary()[["win_rate", "low", "high"]].iloc[0].to_dict()}


def playbook(name):
    game = name.partition("-")[0]
    lineup = [FOLDER / "playbooks" / f"{name}.toml", BASELINES[game]]
    return sums(bs.simulate(GAMES[game], lineup, players=3, games=60))


def question(name):
    answer = bs.ask("yellowstone", FOLDER / "questions" / f"{name}.toml", players=2, games=600)
    return {key: getattr(answer, key) for key in ("question", "title", "verdict", "difference", "low", "high")}


def workbook():
    rules = {"cards": FOLDER / "cards"}
    cards = [each for each in Cards("parks", rules).to_dict()["cards"] if each["group"] in ("parks", "canteens")]
    return {"cards": cards, "sums": sums(bs.simulate("parks", "random", games=30, rules=rules))}


def record():
    for name, game in GAMES.items():
        bs.simulate(game, LINEUPS[name], players=3, games=60, seed=7, save=FOLDER / "runs" / name)
        bs.learn(game, games=3000, out=FOLDER / "weights" / f"{name}.npz")
    parts = {saved_run: GAMES, weights: GAMES, position_reading: GAMES, playbook: PLAYBOOKS, question: QUESTIONS}
    gives = {f"{read.__name__} {name}": read(name) for read, names in parts.items() for name in names}
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in (gives | {"workbook": workbook()}).items()]
    (FOLDER / "gives.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record()
