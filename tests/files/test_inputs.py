"""Files as people type and save them give the clean file's result, or a message that names the cause."""

import codecs
import re

import pytest
from support import PIG, refused

import boardsim as bs
from boardsim.analysis.questions.question_file import read_question
from boardsim.analysis.report.plan import Overrides, read_plan
from boardsim.engine.model.python_files import run_file
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import find_rules
from boardsim.files.text import read_text, read_toml
from boardsim.habits.playbook import meaning
from boardsim.players.strategy_strings import find_player

GAME = find_game("yellowstone")
CLEAN = {
    "position": """\
# From the café
game = "yellowstone"
to_move = 1
board = "G2@4 G2@4 B3@5"

[rules]
color_columns = "many"
forced_refill = true

[[player]]
hand = "G3 B4 Y4 G5 R6"
pile = "R1 R7"
score = 7

[[player]]
hand = 6
pile = 3
""",
    "rules": """\
# From the café
preset = "review"
color_columns = "one"
forced_refill = true
end_score = 40
""",
    "question": """\
game = "yellowstone"
title = "Café spoilers?"
with = "spoiler"
without = "cautious"

[settings]
pay = [1, 2]

[conditions]
rules = ["review", { color_columns = "many", forced_refill = true }]

[[why]]
label = "Cards"
measure = "cards_taken"
""",
    "playbook": """\
game = "yellowstone"
base = "eager"

[[habit]]
say = "Café rule"
do = "kind == keep"
when = "pile_size >= 6 and not stacks"
points = "always"

[[habit]]
do = "color in (red, blue)"
points = -1.5
""",
    "experiment": """\
game = "yellowstone"
title = "Café night"
games = 2000
rules = { color_columns = "many", forced_refill = true }
strategies = ["eager", "cautious"]
questions = ["spoil"]
""",
}


def question(path):
    found = read_question(GAME, path)
    players = [player.label for player in (found.subject.with_habit, found.subject.without, found.field)]
    return found.title, players, found.subject.points, [rules.changed for _, rules in found.rules], found.why


def playbook(path):
    found = find_player(GAME, path)
    return [(habit.say, habit.points, *map(meaning, habit.clauses)) for habit in found.habits], found.base.label


def experiment(path):
    plan = read_plan(path, Overrides())
    names = [player.label for player in plan.strategies] + [question.name for question in plan.questions]
    return plan.title, plan.games, plan.setting.rules.changed, names


READERS = {
    "position": lambda path: bs.position(path).to_dict(),
    "rules": lambda path: find_rules(GAME, path).changed,
    "question": question,
    "playbook": playbook,
    "experiment": experiment,
}


@pytest.fixture
def read(tmp_path):
    def reading(kind, content):
        path = tmp_path / f"{kind}.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return READERS[kind](path)

    return reading


def test_the_clean_files_mean_what_they_say(read):
    changed = {"color_columns": "many", "forced_refill": True}
    position = read("position", CLEAN["position"])
    assert (position["board"], position["rules"]) == ("G2@4 G2@4 B3@5", changed)
    assert position["player"][0] == {"hand": "B4 G3 G5 R6 Y4", "pile": "R1 R7", "score": 7}
    rules = {"overflow": "forced", "window": "center", "forced_refill": True, "end_score": 40}
    assert read("rules", CLEAN["rules"]) == rules
    asked = "Café spoilers?", ["spoiler", "cautious", "cautious"], [{"pay": 1}, {"pay": 2}]
    assert read("question", CLEAN["question"])[:3] == asked
    assert read("experiment", CLEAN["experiment"]) == ("Café night", 2000, changed, ["eager", "cautious", "spoil"])


def values(change):
    """Change every quoted value but the prose."""
    return lambda text: re.sub(r'"([^"]*)"', lambda m: m[0] if m[1].startswith("Ca") else f'"{change(m[1])}"', text)


HABITS = {
    "UTF-8 mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "capital keys": lambda text: re.sub(r"\w+(?= =|\]+$)", lambda m: m[0].upper(), text, flags=re.M),
    "capital values": values(str.upper),
    "small values": values(str.lower),
    "True": lambda text: text.replace("true", "True"),
    "spaces in values": values(" {}  ".format),
    "spaces around lines": lambda text: "\n\n" + text.replace("\n", " \t\n  "),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', "\u201c\\1\u201d", text),
    "Markdown fence": lambda text: f"```toml\n{text}```\n",
    "full-width letters": lambda text: text.replace("many", "\uff4d\uff41\uff4e\uff59"),
    "colour": lambda text: text.replace("color_columns", "Colour-columns"),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("kind", CLEAN)
def test_a_file_as_people_save_it(read, kind, habit):
    assert read(kind, HABITS[habit](CLEAN[kind])) == read(kind, CLEAN[kind])


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"G3 B4 Y4 G5 R6"', '"green 3, Blue 4, yellow-4, g 5, RED6"'),
        ('"G3 B4 Y4 G5 R6"', '"G3; B4;Y4 ; G5; R6;"'),
        ('"G3 B4 Y4 G5 R6"', '["G3", "blue 4", "Y4", "G5", "R6"]'),
        ('"G2@4 G2@4 B3@5"', '"green 2 at 4; green 2 @ 4; b3@5"'),
        ("[[player]]", "[[players]]"),
        ("hand = 6", 'hand = "6"'),
        ("score = 7", 'score = "7"'),
    ],
)
def test_cards_as_people_type_them(read, clean, typed):
    assert clean in CLEAN["position"]
    assert read("position", CLEAN["position"].replace(clean, typed)) == read("position", CLEAN["position"])


@pytest.mark.parametrize(
    ("kind", "key"), [(kind, key) for kind in CLEAN for key in sorted({*re.findall(r"(\w+) =", CLEAN[kind])})]
)
def test_a_misspelled_key_is_named_with_its_file(read, kind, key):
    with refused(f"{kind}.toml: .*{key}x"):
        read(kind, re.sub(rf"\b{key} =", f"{key}x =", CLEAN[kind]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "is empty"),
        ("```toml\npreset = review\n```", "at line 2"),
        ("preset = review", "Text needs quotes"),
        ("end_score = 40\nEnd-Score = 50", "end_score is given twice"),
        ("end_score = true", "end_score must be a whole number"),
        (b"PK\x03\x04\x14\x00\x00\x00", "not a text file"),
        ("end_score = 40".encode("utf-16-le"), "UTF-16 without a byte-order mark. Save it in UTF-8"),
        (b"", "is empty"),
        ("#" * 1_000_001, "limit of 1,000,000 bytes"),
        ("a = " + "[" * 16 + "]" * 16, "more than 16 deep"),
        ("a = " + "[" * 100_000 + "]" * 100_000, "more than 16 deep"),
        ("a" + ".a" * 400_000 + " = 1", "more than 16 deep"),
        ("[a" + ".a" * 400_000 + "]", "more than 16 deep"),
        ("end_score = " + "9" * 5000, "not valid TOML"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_file_that_cannot_be_used_names_the_cause(read, content, message):
    with refused(message):
        read("rules", content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "a=1",
        'title = "é"',
        "# Größe\nend_score = 40\n",
        "id,name\nx,Ñandú\n",
        'title = "élève à côté – €5 ± 2"\n',
        "# coding: cp1252\n# Café\n",
    ],
    ids=ascii,
)
def test_a_short_file_keeps_its_accents(tmp_path, text, encoding):
    (tmp_path / "short").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "short") == text


@pytest.mark.parametrize("sign", "✓→★😀ā€…", ids=ascii)
@pytest.mark.parametrize("text", ["{}", 'say = "{}"', 'title = "Stop {} win"\ndo = "stacks"\n'], ids=ascii)
def test_valid_utf8_is_always_utf8(tmp_path, text, sign):
    (tmp_path / "short").write_bytes(text.format(sign).encode())
    assert read_text(tmp_path / "short") == text.format(sign)


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ('WORD = "✓"'.encode(), "✓"),
        ('WORD = "é"'.encode("utf-8-sig"), "é"),
        ('# coding: koi8-r\nWORD = "да"'.encode("koi8-r"), "да"),
        ('# coding: latin-1\r\nWORD = "Ã©"\r\n'.encode("latin-1"), "Ã©"),
    ],
    ids=["plain", "with a mark", "declared", "declared, and valid UTF-8 too"],
)
def test_python_source_is_decoded_as_python_does(tmp_path, source, word):
    (tmp_path / "mine.py").write_bytes(source)
    assert word == run_file(tmp_path / "mine.py").WORD


def test_python_source_that_python_refuses_is_refused(tmp_path):
    (tmp_path / "mine.py").write_bytes('WORD = "café"'.encode("cp1252"))
    with refused("mine.py: SyntaxError.*utf-8"):
        run_file(tmp_path / "mine.py")


@pytest.mark.parametrize(
    "line",
    [
        r'cards = "C:\Users\me\cards"',
        r'cards = "my\cards"',
        r'cards = "D:\"',
        r'cards = "C:\temp\new"',
        r'cards = "C:\\users\tom"',
        r'cards = """..\tables"""',
        r'cards = "\\nas\files"',
        r'cards = "sets\first"',
        r'rules = "house\rules.toml"',
        r'strategies = ["eager", "my bots\best.py:bot"]',
        "cards = \u201cC:\\temp\u201d",
    ],
)
def test_a_windows_path_in_double_quotes_gets_a_hint(tmp_path, line):
    (tmp_path / "sets" / "first").mkdir(parents=True)
    (tmp_path / "a.toml").write_text(f"# Ann's\n{line}\nseed = 1\n", encoding="utf-8")
    with refused("line 2.*write a Windows path as 'C:"):
        read_toml(tmp_path / "a.toml")


def test_a_path_that_escapes_have_changed_gets_the_hint_where_it_leads_nowhere():
    with refused("write a Windows path"):
        bs.position("saved\table.toml")
    with refused("write a Windows path"):
        find_rules(find_game("parks"), {"cards": "my\tables"})


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        (r"'C:\temp\new'", r"C:\temp\new"),
        (r'"C:\\temp\\new"', r"C:\temp\new"),
        (r'"One line\nthen\tanother"', "One line\nthen\tanother"),
        (r'"G3\tB4"  # not "C:\temp"', "G3\tB4"),
        (r"""'say "C:\temp"'""", r'say "C:\temp"'),
    ],
)
def test_other_backslashes_mean_what_toml_says(tmp_path, typed, value):
    (tmp_path / "a.toml").write_text(f"a = {typed}")
    assert read_toml(tmp_path / "a.toml") == {"a": value}


def test_a_file_at_the_size_limit_is_read(read):
    assert read("rules", "end_score = 40 ".ljust(1_000_000, "#")) == {"end_score": 40}


def test_the_limit_on_grid_points(read):
    with refused("limit of 1,000 points"):
        read("question", CLEAN["question"].replace("[1, 2]", f"{[1] * 40}\ncells = {[6] * 40}"))
    with refused("limit of 1,000 points"):
        bs.sweep("yellowstone", "eager", {"max_cost": range(10**15)})


def test_the_limit_on_games(read, command):
    with refused("experiment.toml: games must be at most 10,000,000,000"):
        read("experiment", CLEAN["experiment"].replace("2000", "10_000_000_001"))
    assert "at most 10,000,000,000" in command("run", "yellowstone", "eager", "--games", 10**30).err


@pytest.mark.parametrize("kind", CLEAN)
def test_a_data_file_never_runs_a_games_file(read, tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.py").write_text("open('ran', 'w').close()")
    with refused(r"game\.py"):
        read(kind, 'game = "game.py"\n' + CLEAN[kind].replace('game = "yellowstone"\n', ""))
    assert not (tmp_path / "ran").exists()


def test_a_question_evaluates_no_parameter(read):
    with refused("must be a whole number"):
        read("question", CLEAN["question"].replace('"cautious"', '"eager(max_cost=exit())"'))


def test_a_player_count_that_is_repeated_counts_once(tmp_path):
    (tmp_path / "q.toml").write_text(f'do = "roll"\n[conditions]\nplayers = {[2, 3, 3] * 1000}')
    assert set(bs.ask(PIG, tmp_path / "q.toml", games=5000).frame.column) == {"2 players", "3 players", ""}


@pytest.mark.parametrize("key", ["fields", "baselines", "rules"])
def test_the_limit_on_a_questions_lists(read, key):
    with refused(f"conditions {key} must have at most 100 items"):
        read("question", f'do = "stacks"\n[conditions]\n{key} = {["default"] * 3000}')
