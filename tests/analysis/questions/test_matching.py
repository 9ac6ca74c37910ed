"""Finding a built-in question from someone's own words. The typed questions here are model-written."""

import os
import re
import subprocess
import sys

import pytest
from support import PIG, posix, refused

import boardsim as bs
from boardsim.analysis.questions.lookup import find_question, phrases_of
from boardsim.analysis.questions.text_matching import stems_of
from boardsim.analysis.questions.typed_words import player_count
from boardsim.analysis.questions.unclear import UnclearQuestion
from boardsim.engine.model.registry import find_game

COVERED = [
    ("parks", "is the river worth it?", "river"),
    ("parks", "buy gear in the last season", "gear-late"),
    ("yellowstone", "what should I play on my first turn", "opening-turn"),
    ("parks", "big parks or small parks", "big-or-small-parks"),
    ("parks", "is the camera good", "camera"),
    ("parks", "how important is the camra", "camera"),
    ("parks", "should I camp", "camp-or-site"),
    ("parks", "when should I use my campfire", "campfire"),
    ("parks", "are canteens any good", "canteens"),
    ("parks", "what's the best gear", "which-gear"),
    ("parks", "which campsite is best", "which-campsite"),
    ("parks", "should I block my opponents", "block-a-site"),
    ("yellowstone", "which column for a new colour", "new-color"),
    ("parks", "is gear worth buying", "gear-early"),
    ("parks", "is the first player marker worth it", "marker"),
    ("parks", "should I take photos", "photos-or-parks"),
    ("parks", "should I reserve a park", "reserve-early"),
    ("parks", "should I rush or stroll", "rush-or-stroll"),
    ("parks", "should I hoard wildlife", "save-wildlife"),
    ("parks", "hey, quick question: should I hoard wildlife? thanks", "save-wildlife"),
    ("parks", "does turn order matter", "seat-order"),
    ("parks", "which hiker should I move", "which-hiker"),
    ("parks", "which year card should I keep", "year-card"),
    ("yellowstone", "how should I open?", "corners-or-loose"),
    ("yellowstone", "should i set the corners at the start", "corners-or-loose"),
    ("yellowstone", "Is counting cards worth it", "count-cards"),
    ("yellowstone", "does a good memory help", "count-cards"),
    ("yellowstone", "should i cuont cards", "count-cards"),
    ("yellowstone", "COUNTING CARDS??", "count-cards"),
    ("yellowstone", "dump cards early?", "dump-early"),
    ("yellowstone", "should I take a penalty on purpose", "dump-early"),
    ("yellowstone", "should I play the 8th card", "eighth-card"),
    ("yellowstone", "is the eighth cell a trap", "eighth-card"),
    ("yellowstone", "should I end the round when I'm winning", "end-the-round"),
    ("yellowstone", "empty the deck if I'm ahead?", "end-the-round"),
    ("yellowstone", "play 1s and 7s first?", "outer-cards"),
    ("yellowstone", "should I get rid of my sevens", "outer-cards"),
    ("yellowstone", "should I draw back up to six?", "recycle-timing"),
    ("yellowstone", "refill my hand", "recycle-timing"),
    ("yellowstone", "is recyling worth it", "recycle-timing"),
    ("yellowstone", "is going first an advantage", "seat-order"),
    ("yellowstone", "does turn order matter", "seat-order"),
    ("yellowstone", "one card or two?", "second-card"),
    ("yellowstone", "should I always play 2 cards", "second-card"),
    ("yellowstone", "should I wreck the grid", "spoil"),
    ("yellowstone", "ruin the board so nobody gets the bonus?", "spoil"),
    ("yellowstone", "should I stack", "stack"),
    ("yellowstone", "is stacking good", "stack"),
]
UNCOVERED = [
    ("yellowstone", "cards"),
    ("yellowstone", "bonus"),
    ("yellowstone", "will it rain?"),
    ("yellowstone", "which colour should I play first?"),
    ("yellowstone", "how do I win"),
    ("yellowstone", "how many players is best"),
    ("yellowstone", "should I play green cards first"),
    ("yellowstone", "should I take photos"),
    ("yellowstone", "should I dump cards or count cards"),
    ("yellowstone", "what should I play on my first turn"),
    ("yellowstone", "how do I stop my sister from picking up her penalty pile"),
    ("parks", "should I reserve a park"),
    ("parks", "is gear worth buying"),
    ("parks", "parks"),
    ("parks", "should I save sun"),
    ("parks", "should I collect water"),
    ("parks", "should I not buy gear early"),
    ("parks", "reserve parks late"),
    ("parks", "does blocking work if everyone still has their campfire lit"),
    ("yellowstone", "worth wrecking the grid if i already have 30 points"),
    ("yellowstone", "should i get rid of 3s and 5s first"),
    ("parks", "buy gear with wildlife"),
    ("parks", "should I buy the Park Pass in the last season"),
    ("yellowstone", "dump cards late"),
    ("yellowstone", "delay the scoring"),
    ("yellowstone", "1s and 7s last"),
    ("yellowstone", "should I hurry the scoring when I am behind"),
    ("yellowstone", "should I never stack"),
    ("yellowstone", "should I stack red cards"),
    ("parks", "when should I fill my canteen"),
    ("parks", "should I trade for wildlife"),
    ("parks", "camera or campfire"),
    ("parks", "should I use the tent"),
]


def answered_or_offered(game, typed):
    """Returns the question that the words are taken as, or else those that are offered."""
    try:
        return [find_question(find_game(game), typed).name]
    except UnclearQuestion as unclear:
        return unclear.nearest


@pytest.mark.parametrize(("game", "typed", "name"), COVERED)
def test_everyday_words_get_their_question_or_an_offer_of_it(game, typed, name):
    assert name in answered_or_offered(game, typed)


@pytest.mark.parametrize(
    ("game", "typed", "name"),
    [
        ("parks", "should I rush or stroll", "rush-or-stroll"),
        ("parks", "hey, quick question: should I hoard wildlife? thanks", "save-wildlife"),
        ("yellowstone", "should I draw back up to six", "recycle-timing"),
        ("yellowstone", "is recyling worth it", "recycle-timing"),
        ("yellowstone", "COUNTING CARDS??", "count-cards"),
    ],
)
def test_a_phrasing_is_answered(game, typed, name):
    assert find_question(find_game(game), typed).name == name


@pytest.mark.parametrize(("game", "typed"), UNCOVERED)
def test_an_uncovered_or_ambiguous_question_is_no_match(game, typed):
    with refused("Not sure which question"):
        find_question(find_game(game), typed)


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("should I recycle with 2 players", 2),
        ("in a three-player game, should I recycle?", 3),
        ("should I recycle against one opponent", 2),
        ("recycle 5p", 5),
        ("should I recycle head to head", 2),
        ("should I recycle with 2 or 3 players", None),
    ],
)
def test_a_player_count_sets_the_table(typed, players):
    question = find_question(find_game("yellowstone"), typed)
    assert (question.name, question.asked_players) == ("recycle-timing", players)


def test_one_rival_is_no_player_count():
    assert player_count("should I block one opponent") == ("should I block one opponent", None)


def test_a_typed_player_count_is_played_or_refused():
    assert bs.ask("yellowstone", "does turn order matter with 2 players", games=4).players == 2
    with refused("for 2 players, but players is 3"):
        bs.ask("yellowstone", "does turn order matter with 2 players", players=3)
    with refused("not 7"):
        bs.ask("yellowstone", "should I stack with 7 players")


@pytest.mark.parametrize(
    ("typed", "title", "do"),
    [
        ("should I buy the tent", "Should I buy the Tent?", 'kind == buy and card in ("tent")'),
        ("is the Park Pass worth buying", "Should I buy the Park Pass?", 'kind == buy and card in ("park_pass")'),
        ("is a journal any good", "Should I buy the Journal?", '("journal_forest", "journal_mountain")'),
        ("should I visit Acadia?", "Should I visit Acadia?", 'kind == visit and card in ("acadia")'),
        ("should I keep the kayaker", "Should I keep the Kayaker?", "year_kept in"),
    ],
)
def test_a_cards_name_asks_about_that_card(typed, title, do):
    question = find_question(find_game("parks"), typed)
    assert question.title == title and do in question.subject.choices[0].habit.do.text


@pytest.mark.parametrize("typed", ["is the tent worth it", "are tents worth it"])
def test_a_word_that_is_a_card_and_a_question_is_refused(typed):
    with refused("could be about the card Tent, or be the question camp-or-site"):
        find_question(find_game("parks"), typed)


@pytest.mark.slow
def test_the_other_side_of_a_question_gets_no_yes_or_no():
    game = find_game("yellowstone")
    assert not find_question(game, "should I play a second card").is_reversed
    answer = bs.ask(game, "should I stop after one card", games=1500, players=2)
    assert "the other side of the question second-card" in " ".join(str(answer).split())
    assert not answer.advice.startswith(("Yes", "No", "Less")) and answer.verdict == "better"


@pytest.mark.parametrize("game", ["parks", "yellowstone"])
def test_no_phrasing_belongs_to_two_questions(game):
    owners = {}
    for name, phrases in phrases_of(find_game(game)).items():
        for text in (*phrases.same, *phrases.other_side):
            assert stems_of(text) and owners.setdefault(stems_of(text), name) == name, text


def test_unclear_words_get_the_nearest_questions_and_terms(command):
    assert set(answered_or_offered("parks", "camera or campfire")[:2]) == {"camera", "campfire"}
    told = command("ask", "yellowstone", "should I try for a bonus when the deck is small").err
    assert re.search(r"1\. .*2\. .*3\. .*--do.*nearest to your words.*\n  (bonus|deck_size):", told, re.S)


@posix
def test_at_a_terminal_a_question_is_picked_by_its_number():
    import pty

    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"1\n")
    words = [sys.executable, "-m", "boardsim", "ask", PIG, "is it long or short, roughly", "--games", "50"]
    done = subprocess.run(words, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, text=True, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert done.stdout.startswith("How long does a game last?")


@pytest.mark.parametrize("typed", ["", " ?! ", "should I", "公园", "x" * 10_000], ids=lambda typed: ascii(typed[:9]))
def test_text_that_asks_nothing_is_no_match(typed):
    assert answered_or_offered("parks", typed) == []
