"""Shows a person's weaknesses over all their games, and runs the drill. docs/playing.md has its file's format."""

import secrets
from datetime import UTC, datetime, timedelta

import pydantic

from boardsim.analysis.coaching.fresh_positions import FRESH, find_fresh
from boardsim.analysis.coaching.themes import Theme, themes_of
from boardsim.analysis.coaching.weaknesses import Weaknesses
from boardsim.analysis.shipped_pages import pages_of
from boardsim.engine.model.game import Game
from boardsim.errors import unknown
from boardsim.experiment.setting import Setting
from boardsim.web.replies import Drill, DrillPosition, Learned, Progress, ThemeRow
from boardsim.web.reviews import Job, Reviews
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import html
from boardsim.web.stored_files import Stored, read_or_begin

BACK_AFTER = 3  # other positions, after which one that was missed comes back
REST = 3  # days for which a solved position rests. Each further time in a row triples that.


class _Seen(pydantic.BaseModel):
    """Holds how one position has gone. It is due again after so many tries in all, and from that time."""

    name: str
    number: int
    themes: list[str] = []
    streak: int = pydantic.Field(default=0, ge=0)
    due_after_tries: int = 0
    due: pydantic.AwareDatetime | None = None


class _OfAGame(pydantic.BaseModel):
    tried: int = 0
    solved: int = 0
    theme: str = ""
    current: str | None = None
    is_answered: bool = False
    positions: dict[str, _Seen] = {}


class _DrillFile(Stored):
    games: dict[str, _OfAGame] = pydantic.Field(default_factory=dict)


class Practice:
    """Answers the calls that go through all of a person's games. Only one thread may use it."""

    def __init__(self, saved: SavedGames, reviews: Reviews) -> None:
        self._saved = saved
        self._reviews = reviews
        self._path = saved.data / "drill.json"
        self._searches: dict[tuple[str, str], Job[tuple[str, int] | None]] = {}

    def weaknesses(self, game: str) -> Learned | Progress:
        found = self._saved.game(game)
        if progress := self._reviews.catch_up(found):
            return progress
        games = [decisions for _, decisions in reversed(self._reviews.reviewed(found).values())]
        setting = Setting.of(found, None, None, 0).aiming(self._saved.aims.get(game), may_have_none=True)
        learned, anchors = Weaknesses(setting, games), pages_of(found).guide_anchors
        rows = [
            ThemeRow(
                key=costed.theme.key,
                words=costed.theme.words,
                question=costed.theme.question,
                guide_anchor=anchors.get(costed.theme.question or costed.theme.key, ""),
                figures=learned.cells(costed),
            )
            for costed in learned.weak
        ]
        return {
            "html": html(learned.summary()),
            "header": ["You", *([learned.next_level.title] if learned.next_level else [])],
            "key": learned.key(),
            "weaknesses": rows,
            "themes": [{"value": key, "words": theme.words} for key, theme in themes_of(found).items()],
            "unreviewed": self._reviews.unreviewed(found),
        }

    def drill(self, game: str, theme: str, after: str | None) -> Drill | Progress:
        """Returns the position that the drill is at. It goes on to the next if that is the one that it is `after`."""
        found, themes = self._saved.game(game), themes_of(self._saved.game(game))
        if theme and theme not in themes:
            raise unknown("theme", theme, themes)
        own = self._own_mistakes(found)
        with self._saved.locked():
            file = read_or_begin(_DrillFile, self._path)
            state = file.games.setdefault(game, _OfAGame())
            for key, seen in own.items():
                state.positions.setdefault(key, seen).name = seen.name  # a record may have been renamed
            playable = [key for key, seen in state.positions.items() if key in own or seen.name.startswith(FRESH)]
            here = state.positions.get(state.current or "")
            if (
                not here
                or state.current not in playable
                or theme != state.theme
                or after == f"{here.name}/{here.number}"
            ):
                following = self._next(found, themes.get(theme), state, playable)
                if isinstance(following, dict):
                    return following
                state.theme, state.current, state.is_answered = theme, following, False
                file.write(self._path)
        return _shown(state, themes[theme].words if theme else "")

    def answer(self, game: str, name: str, number: int, *, is_solved: bool) -> Drill:
        """Notes how the first try at the drill's position went."""
        with self._saved.locked():
            file = read_or_begin(_DrillFile, self._path)
            state = file.games.get(game, _OfAGame())
            seen = state.positions.get(state.current or "")
            if seen and (seen.name, seen.number) == (name, number) and not state.is_answered:
                state.is_answered, state.tried, state.solved = True, state.tried + 1, state.solved + is_solved
                seen.streak = seen.streak + 1 if is_solved else 0
                seen.due_after_tries = 0 if is_solved else state.tried + BACK_AFTER
                seen.due = datetime.now(UTC) + timedelta(days=REST ** min(seen.streak, 6)) if is_solved else None
                file.write(self._path)
        return _shown(state, "")

    def _own_mistakes(self, game: Game) -> dict[str, _Seen]:
        """Returns the mistakes of the reviewed games, the costliest first."""
        themes, mistakes = themes_of(game).values(), []
        for name, (listed, decisions) in self._reviews.reviewed(game).items():
            for decision in decisions:
                if decision.is_mistake:
                    keys = [theme.key for theme in themes if decision.goes_wrong_by(theme)]
                    seen = _Seen(name=name, number=decision.number, themes=keys)
                    mistakes.append((decision.lost, f"{listed.play_digest}/{decision.number}", seen))
        return {key: seen for _, key, seen in sorted(mistakes, key=lambda mistake: -mistake[0])}

    def _next(self, game: Game, theme: Theme | None, state: _OfAGame, playable: list[str]) -> str | Progress | None:
        """Takes what was missed and is due; else one's own mistakes and fresh positions by turns."""
        now = datetime.now(UTC)

        def is_due(key: str) -> bool:
            seen = state.positions[key]
            is_rested = seen.due_after_tries <= state.tried and (seen.due is None or seen.due <= now)
            return is_rested and key != state.current and (theme is None or theme.key in seen.themes)

        due = list(filter(is_due, playable))
        missed = [key for key in due if state.positions[key].due_after_tries]
        was_own = state.current is not None and not state.current.startswith(FRESH)
        if missed or (due and not was_own):
            return (missed or due)[0]
        fresh = self._fresh(game, theme)
        if not isinstance(fresh, tuple):
            return fresh or next(iter(due), None)
        key = f"{fresh[0]}/{fresh[1]}"
        state.positions[key] = _Seen(name=fresh[0], number=fresh[1], themes=[theme.key] if theme else [])
        return key

    def _fresh(self, game: Game, theme: Theme | None) -> tuple[str, int] | Progress | None:
        asked = game.name, theme.key if theme else ""
        if asked not in self._searches:
            seed = secrets.randbelow(10**12)
            self._searches[asked] = Job(self._reviews.worker, lambda advance: find_fresh(game, theme, seed, advance))
        if not self._searches[asked].outcome.done():
            return {"progress": self._searches[asked].progress}
        return self._searches.pop(asked).outcome.result()


def _shown(state: _OfAGame, theme: str) -> Drill:
    position = None
    if seen := state.positions.get(state.current or ""):
        is_fresh = seen.name.startswith(FRESH)
        position = DrillPosition(name=seen.name, number=seen.number, is_fresh=is_fresh, is_answered=state.is_answered)
    return {"position": position, "theme": theme, "tried": state.tried, "solved": state.solved}
