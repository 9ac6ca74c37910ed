"""Reviews saved games in the background, for the review's screen, the weaknesses and the drill."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Generic, TypeVar

from boardsim.analysis.coaching.judged import Judged, judged_decisions
from boardsim.analysis.coaching.records import GameRecord, PlayedGame
from boardsim.engine.model.game import Game
from boardsim.errors import BoardsimError
from boardsim.experiment.progress import Advance
from boardsim.web.game_list import GameList, ListedGame
from boardsim.web.replies import Progress
from boardsim.web.saved_games import SavedGames
from boardsim.web.stored_reviews import StoredReviews
from boardsim.web.workers import Worker

REVIEWED_AT_A_TIME = 3  # each takes several seconds, and the page waits for them
Outcome = TypeVar("Outcome")


class Job(Generic[Outcome]):
    """Is one piece of work in the background. `progress` goes from 0 to 1."""

    def __init__(self, worker: Worker, work: Callable[[Advance], Outcome]) -> None:
        self.progress = 0.0
        self.outcome: Future[Outcome] = worker.start(lambda: work(self._advance))

    def _advance(self, share: float) -> None:
        self.progress = min(self.progress + share, 0.99)


class Reviews:
    def __init__(self, saved: SavedGames, game_list: GameList) -> None:
        self._saved = saved
        self._game_list = game_list
        self._stored = StoredReviews(saved)
        self.worker = Worker()
        self._jobs: dict[str, Job[None]] = {}
        self._awaited: list[Job[None]] = []

    def of_one(self, played: PlayedGame, path: Path) -> list[Judged] | Progress:
        game, record = played.setting.game, played.record
        decisions = self._stored.get(game, record.play_digest)
        if decisions is not None:
            return decisions
        job = self._job_for(game, record, path)
        if job.outcome.done():
            job.outcome.result()  # which raises whatever stopped the job
        return {"progress": job.progress}

    def catch_up(self, game: Game) -> Progress | None:
        """Reviews the newest few of a game's records that lack one, and returns None once that is done."""
        if not self._awaited:
            self._awaited = self._review_the_newest(game)
        shares = [1.0 if job.outcome.done() else job.progress for job in self._awaited]
        if min(shares, default=1.0) < 1:
            return {"progress": sum(shares) / len(shares)}
        self._awaited = []
        return None

    def reviewed(self, game: Game) -> dict[str, tuple[ListedGame, list[Judged]]]:
        """Returns the finished games that have a review, by name, the newest first."""
        found = {}
        for name, listed in self._finished_games(game).items():
            if (decisions := self._stored.get(game, listed.play_digest)) is not None:
                found[name] = listed, decisions
        return found

    def unreviewed(self, game: Game) -> int:
        return sum(map(self._is_untried, self._finished_games(game).values()))

    def _finished_games(self, game: Game) -> dict[str, ListedGame]:
        """Copies of one game count once."""
        by_play: dict[str, tuple[str, ListedGame]] = {}
        for name, entry in self._game_list.read().items():
            if isinstance(entry, ListedGame) and entry.game is game and entry.result and entry.has_an_aim:
                by_play.setdefault(entry.play_digest, (name, entry))
        return dict(by_play.values())

    def _is_untried(self, listed: ListedGame) -> bool:
        """Says whether a game has no review, and none has been started or has failed."""
        return listed.play_digest not in self._jobs and self._stored.get(listed.game, listed.play_digest) is None

    def _review_the_newest(self, game: Game) -> list[Job[None]]:
        """Starts reviews of the newest games that lack one, and returns all the jobs that are running."""
        for name, listed in self._finished_games(game).items():
            if len(self._running_jobs()) >= REVIEWED_AT_A_TIME:
                break
            if self._is_untried(listed):
                try:
                    path = self._saved.path(name)
                    self._job_for(*self._saved.record(path), path)
                except BoardsimError:  # it has changed since it was listed
                    continue
        return self._running_jobs()

    def _running_jobs(self) -> list[Job[None]]:
        return [job for job in list(self._jobs.values()) if not job.outcome.done()]

    def _job_for(self, game: Game, record: GameRecord, path: Path) -> Job[None]:
        """Returns the job that reviews a record, and starts it if there is none."""
        play_digest = record.play_digest
        if play_digest not in self._jobs:
            own_record = record.model_copy(deep=True)  # an open game's record may go on

            def work(advance: Advance) -> None:
                self._stored.keep(game, play_digest, judged_decisions(PlayedGame(game, own_record, path), advance))

            self._jobs[play_digest] = Job(self.worker, work)
        return self._jobs[play_digest]
