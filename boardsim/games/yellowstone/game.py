"""Yellowstone Park, put together for the engine."""

from pathlib import Path

from boardsim.games.yellowstone import baselines, drawing, habits, memory, network, notation, positions, rules, sampling
from boardsim.games.yellowstone.state import LAYOUT, Options
from boardsim.kit import Game

GAME = Game(
    name="yellowstone",
    title="Yellowstone Park",
    layout=LAYOUT,
    usual_players=4,
    low_score_wins=True,
    setup=rules.setup,
    offer=rules.offer,
    apply=rules.apply,
    result=rules.result,
    conceal=memory.conceal,
    sample=sampling.sample,
    strategies=(
        baselines.random,
        baselines.cautious,
        baselines.eager,
        habits.dumper,
        habits.recycler,
        habits.cornerer,
        habits.loose,
        habits.spoiler,
        habits.blocker,
        habits.counter,
        network.expert,
    ),
    baseline="cautious",
    expert="expert",
    budget=60_000,
    expert_cost=15,
    questions=Path(__file__).with_name("questions"),
    options=Options,
    presets={"review": {"overflow": "forced", "window": "center", "color_columns": "many"}},
    notation=notation.move_name,
    spelling=notation.spelling,
    read_position=positions.read_position,
    write_position=positions.write_position,
    describe=drawing.describe,
    draw=drawing.draw,
)
