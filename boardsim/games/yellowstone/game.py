"""Yellowstone Park, put together for the engine."""

from pathlib import Path

from boardsim.games.yellowstone.events import EVENTS
from boardsim.games.yellowstone.players import baselines, cautious_variations
from boardsim.games.yellowstone.players.expert import expert
from boardsim.games.yellowstone.players.learning import LEARNING
from boardsim.games.yellowstone.players.master import master
from boardsim.games.yellowstone.positions import as_text, clicks, how_to_play, notation, picture
from boardsim.games.yellowstone.positions.actions import ACTIONS
from boardsim.games.yellowstone.positions.position_file import read_position, write_position
from boardsim.games.yellowstone.positions.real_table import REAL_TABLE
from boardsim.games.yellowstone.rules import card_counting, invariants, sampling, turns
from boardsim.games.yellowstone.state import LAYOUT
from boardsim.games.yellowstone.term_words import DECISIONS, PRICE, TERMS
from boardsim.kit import Game, Reason, RuleReading

GAME = Game(
    name="yellowstone",
    title="Yellowstone Park",
    layout=LAYOUT,
    usual_players=4,
    low_score_wins=True,
    setup=turns.setup,
    offer=turns.offer,
    apply=turns.apply,
    result=turns.result,
    conceal=card_counting.conceal,
    sample=sampling.sample,
    secrets=invariants.SECRETS,
    invariants=invariants.INVARIANTS,
    strategies=(
        baselines.random,
        baselines.cautious,
        baselines.eager,
        cautious_variations.dumper,
        cautious_variations.recycler,
        cautious_variations.cornerer,
        cautious_variations.loose,
        cautious_variations.spoiler,
        cautious_variations.blocker,
        cautious_variations.counter,
        expert,
        master,
    ),
    baseline="cautious",
    expert="master",
    budget=60_000,
    terms=TERMS,
    decisions=DECISIONS,
    opponents={"cautious": 0.9, "expert": 0.1},
    price=PRICE,
    events=EVENTS,
    reasons=[
        Reason("recycles", "recycles", how="play your hand out without drawing, and recycle your pile"),
        Reason(
            "cards_caught",
            "cards caught by a scoring",
            is_good=False,
            how="be rid of your pile before the scoring",
        ),
        Reason("cards_taken", "penalty cards taken", is_good=False, how="keep cards that will be cheap to place"),
        Reason("bonuses", "bonus points", how="keep cards that can fill the eighth and ninth cells"),
    ],
    learning=LEARNING,
    horizon=5,
    actions=ACTIONS,
    texts=as_text.TEXTS,
    questions=Path(__file__).with_name("questions"),
    playbooks=Path(__file__).with_name("playbooks"),
    levels=Path(__file__).with_name("levels.json"),
    pages=Path(__file__).with_name("pages.json"),
    presets={"review": {"overflow": "forced", "window": "center", "color_columns": "many"}},
    readings=[
        RuleReading({"forced_refill": True}, (2, 3), "if the rules make you draw after two cards (forced_refill)")
    ],
    notation=notation.move_name,
    say_move=notation.say_move,
    spelling=notation.spelling,
    read_position=read_position,
    write_position=write_position,
    describe=as_text.describe,
    legend="B, G, R and Y are the colors, * is a stack of two, and > marks the player to move.",
    draws_views=True,
    picture=picture.picture,
    clicks=clicks.clicks,
    prompt=clicks.prompt,
    announce=clicks.announce,
    news=clicks.news,
    how_to_play=how_to_play.how_to_play,
    house_rules=how_to_play.HOUSE_RULES,
    score_sheet=how_to_play.score_sheet,
    real_table=REAL_TABLE,
)
