"""PARKS with Nightfall, put together for the engine."""

from pathlib import Path

from boardsim.games.parks import card_text
from boardsim.games.parks.advantages import advantages
from boardsim.games.parks.card_tables import load_tables
from boardsim.games.parks.events import EVENTS
from boardsim.games.parks.players import strategies
from boardsim.games.parks.players.expert import expert
from boardsim.games.parks.players.learning import LEARNING
from boardsim.games.parks.players.master import master
from boardsim.games.parks.positions import (
    as_text,
    clicks,
    how_to_play,
    move_words,
    notation,
    payments,
    picture,
    turn_words,
)
from boardsim.games.parks.positions.actions import ACTIONS
from boardsim.games.parks.positions.reader import read_position
from boardsim.games.parks.positions.real_table import REAL_TABLE
from boardsim.games.parks.positions.writer import write_position
from boardsim.games.parks.rules import actions, hidden_cards, invariants, offers, scoring, seasons
from boardsim.games.parks.state import LAYOUT
from boardsim.games.parks.term_words import DECISIONS, PRICE, TERMS
from boardsim.kit import Game, Reason

GAME = Game(
    name="parks",
    title="PARKS",
    version=2,
    layout=LAYOUT,
    usual_players=3,
    setup=seasons.setup,
    offer=offers.offer,
    apply=actions.apply,
    result=scoring.result,
    conceal=hidden_cards.conceal,
    sample=hidden_cards.sample,
    secrets=invariants.SECRETS,
    invariants=invariants.INVARIANTS,
    strategies=(
        strategies.random,
        strategies.balanced,
        strategies.sprinter,
        strategies.stroller,
        strategies.photographer,
        strategies.gearhead,
        strategies.camper,
        strategies.reserver,
        expert,
        master,
    ),
    baseline="balanced",
    expert="master",
    budget=6000,
    terms=TERMS,
    decisions=DECISIONS,
    opponents={"balanced": 0.75, "expert": 0.25},
    price=PRICE,
    events=EVENTS,
    advantages=advantages,
    reasons=[
        Reason("year_points", "points from year cards", how="choose the parks and gear that your year cards count"),
        Reason("park_points", "points from parks", how="collect just the tokens that the next parks cost"),
        Reason("photos", "photos", how="turn spare tokens into photos"),
        Reason("gear_bought", "pieces of bought gear", how="buy gear while there is time to use it"),
    ],
    learning=LEARNING,
    actions=ACTIONS,
    texts=as_text.TEXTS,
    cards=card_text.cards,
    questions=Path(__file__).with_name("questions"),
    playbooks=Path(__file__).with_name("playbooks"),
    levels=Path(__file__).with_name("levels.json"),
    pages=Path(__file__).with_name("pages.json"),
    presets={
        "rulebook": {
            "opening_advanced_site": True,
            "lodge": "twice",
            "sixth_campsite": "extra",
            "wildlife_pays_two": False,
        }
    },
    load_tables=load_tables,
    gifts=card_text.gifts,
    notation=notation.move_name,
    say_move=move_words.say_move,
    say_turn=turn_words.say_turn,
    read_position=read_position,
    write_position=write_position,
    describe=as_text.describe,
    legend="[1] is a hiker of seat 1, and > marks the player to move. Prices are before discounts.",
    draws_views=True,
    picture=picture.picture,
    clicks=clicks.clicks,
    prompt=clicks.prompt,
    tell_turn=payments.tell_turn,
    news=clicks.news,
    baskets=payments.BASKETS,
    how_to_play=how_to_play.how_to_play,
    house_rules=how_to_play.HOUSE_RULES,
    score_sheet=how_to_play.score_sheet,
    real_table=REAL_TABLE,
)
