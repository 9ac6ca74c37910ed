"""The types of all that the server tells the page. `make generated` writes them out for its JavaScript too.

A field that is called `html` or `picture` is escaped already. All other text is plain.
"""

from typing import Any, Literal

from typing_extensions import TypedDict  # pydantic cannot check typing's before Python 3.12


class Empty(TypedDict):
    pass


class Named(TypedDict):
    name: str


class Progress(TypedDict):
    """Stands in for a reply that is still being worked out. It goes from 0 to 1, and the page asks again."""

    progress: float


class Passage(TypedDict):
    heading: str
    text: str


# ---- a position


class MoveOffer(TypedDict):
    name: str
    words: str
    parts: list[str]
    badge: str
    note: str
    cost: float | None
    takes: list[str]


class Screen(TypedDict):
    picture: str
    prompt: str
    moves: list[MoveOffer]


class Item(TypedDict):
    key: str
    words: str


class Filling(TypedDict):
    """One way to fill a basket."""

    moves: list[str]
    words: str
    items: list[Item]


class Basket(TypedDict):
    """Has the sensible filling first."""

    fillings: list[Filling]


class Hint(TypedDict):
    hint: str
    figures: str
    moves: list[str]
    picture: str


class Grade(TypedDict):
    band: str
    text: str


# ---- a game


class LogEntry(TypedDict):
    """`seat` is 0 for news, such as a scoring."""

    seat: int
    who: str
    words: str


class Trace(TypedDict):
    seat: int
    part: str


class Ending(TypedDict):
    headline: str
    html: str


class GameState(TypedDict):
    version: str
    at: int
    seat: int
    mover: int
    title: str
    goal: str
    screen: Screen
    basket: Basket | None
    traces: list[Trace]
    log_start: int
    log: list[LogEntry]
    waiting: str
    can_undo: bool
    has_coach: bool
    is_handed_over: bool
    was_behind: bool
    ending: Ending | None


class OpenedGame(TypedDict):
    state: GameState
    rules: list[Passage]


class Moved(TypedDict):
    """Has a `state` if the move was made. Otherwise it has the coach's `doubt`, or a `basket` to confirm."""

    state: GameState | None
    grade: Grade | None
    doubt: str
    basket: Basket | None


# ---- the first screen


class OpponentChoice(TypedDict):
    name: str
    title: str
    about: str
    level: int
    wins: dict[str, float]
    turns: dict[str, list[int]]
    is_slow: bool


class Choice(TypedDict):
    value: Any
    words: str


class OptionChoice(TypedDict):
    name: str
    label: str
    choices: list[Choice]


class GameChoices(TypedDict):
    name: str
    title: str
    rules: list[Passage]
    players: list[int]
    usual: int
    teams: int | None
    baseline: str
    opponents: list[OpponentChoice]
    options: list[OptionChoice]
    presets: list[Choice]
    has_table: bool
    has_guide: bool
    has_cards: bool


class SavedGame(TypedDict):
    """A damaged record has only its `name` and an `error`."""

    name: str
    error: str
    own_name: str
    about: str
    started: str
    result: str
    ending: str
    has_an_aim: bool


class SavedTable(TypedDict):
    name: str
    about: str
    error: str


class Games(TypedDict):
    games: list[GameChoices]


class Home(TypedDict):
    saved: list[SavedGame]
    tables: list[SavedTable]
    folder: str
    error: str


# ---- learning


class Step(TypedDict):
    """One row of a review's list: a decision of the person's, or else a stretch without one, whose `mark` is ""."""

    number: int
    turn: int
    who: str
    words: str
    mark: Literal["", "find", "best", "right", "slip", "mistake"]
    verdict: str
    chance: float | None
    chance_words: str


class Reviewed(TypedDict):
    game: str
    html: str
    prospect: str
    is_a_chance: bool
    steps: list[Step]
    mistakes: list[int]
    file: str


class Puzzle(TypedDict):
    screen: Screen
    title: str
    played: str


class ThemeRow(TypedDict):
    key: str
    words: str
    question: str
    guide_anchor: str
    figures: list[str]


class Learned(TypedDict):
    html: str
    header: list[str]
    key: str
    weaknesses: list[ThemeRow]
    themes: list[Choice]
    unreviewed: int


class DrillPosition(TypedDict):
    name: str
    number: int
    is_fresh: bool
    is_answered: bool


class Drill(TypedDict):
    position: DrillPosition | None
    theme: str
    tried: int
    solved: int


# ---- a real table


class FormButton(TypedDict):
    label: str
    key: list[str | int]
    value: Any
    is_on: bool | None
    name: str


class FormRow(TypedDict):
    section: str
    label: str
    buttons: list[FormButton]
    shown: str
    choices: list[FormButton]
    columns: int


class MoveRow(TypedDict):
    """Some of a rival's moves, each with a short label."""

    heading: str
    moves: list[Choice]


class TableScreen(TypedDict):
    table: dict[str, Any]
    seat: int
    mover: int
    players: int
    rows: list[FormRow]
    problem: str
    note: str
    screen: Screen
    move_rows: list[MoveRow]
    can_undo: bool


class OpenedTable(TypedDict):
    name: str
    note: str


class CardQuestion(TypedDict):
    question: str
    cards: list[Choice]


class Advice(TypedDict):
    html: str
    more: str
    best: str
    picture: str


class File(TypedDict):
    name: str
    text: str


# ---- asking, and reading


class QuestionRow(TypedDict):
    name: str
    title: str
    words: str


class TermChoice(TypedDict):
    """Something that a habit can say. One that `is_number` takes a sign and a value too."""

    term: str
    words: str
    of_move: bool
    is_number: bool


class Questions(TypedDict):
    questions: list[QuestionRow]
    terms: list[TermChoice]


class BuiltHabit(TypedDict):
    sentence: str
    do: str
    when: str
    question_file: File
    playbook_file: File


class Page(TypedDict):
    title: str
    html: str


class Asked(TypedDict):
    """Has the answer's `page`, or else for how many `seconds` its games have been played.

    `meanwhile` is then the shipped answer, if only the number of players differs. Its table has the other counts too.
    """

    page: Page | None
    meanwhile: Page | None
    seconds: int
