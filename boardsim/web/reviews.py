"""Reviews saved games in the background, for the review's screen and for the drill."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

from boardsim.analysis.coaching.records import GameRecord, PlayedGame
from boardsim.analysis.coaching.review import Review, judged_decisions
from boardsim.engine.model.game import Game
from boardsim.errors import BoardsimError
from boardsim.present.svg import pieces_of
from boardsim.web.game_list import GameList, ListedGame
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import Reply, html, picture
from boardsim.web.stored_reviews import StoredReviews
from boardsim.web.workers import Worker

NEW_REVIEWS_IN_A_DRILL = 3  # each takes several seconds, and the drill waits for them


@dataclass
class _Job:
    """One review that is being worked out. `progress` goes from 0 to 1."""

    outcome: "Future[None]" = field(init=False)
    progress: float = 0.0

    def advance(self, share: float) -> None:
        self.progress = min(self.progress + share, 0.99)


class Reviews:
    """Answers the calls for a review and for the drill.

    While reviews are being worked out, a reply has only their `progress`, from 0 to 1, and the page asks again.
    """

    def __init__(self, saved: SavedGames, game_list: GameList) -> None:
        self._saved = saved
        self._game_list = game_list
        self._stored = StoredReviews(saved)
        self._worker = Worker()
        self._jobs: dict[str, _Job] = {}
        self._awaited_by_drill: list[_Job] = []

    def review(self, name: str) -> Reply:
        played = self._saved.read(name)
        path = self._saved.path(name)
        game = played.setting.game
        record = played.record
        decisions = self._stored.get(game, record.play_digest)
        if decisions is None:
            job = self._job_for(game, record, path)
            if job.outcome.done():
                job.outcome.result()  # which raises whatever stopped the job
            return {"progress": job.progress}
        found = Review(played, decisions)
        mistakes = [
            {"number": mistake.number, "caption": html([caption]), "picture": picture(seen)}
            for mistake, (caption, seen) in zip(found.mistakes, found.shown_mistakes(), strict=True)
        ]
        graph = "".join(pieces_of(found.graph()))
        return {
            "summary": html(found.summary()),
            "graph": graph,
            "mistakes": mistakes,
            "slips": html(found.shown_slips()),
            "file": str(path),
        }

    def drill(self) -> Reply:
        """Returns the mistakes of all reviewed games, the costliest first.

        Before that, it reviews the newest few games that have no review yet.
        """
        if not self._awaited_by_drill:
            self._awaited_by_drill = self._review_the_newest()
        shares = [1.0 if job.outcome.done() else job.progress for job in self._awaited_by_drill]
        if min(shares, default=1.0) < 1:
            return {"progress": sum(shares) / len(shares)}
        self._awaited_by_drill = []

        finished = self._finished_games()
        mistakes = []
        for name, listed in finished.items():
            decisions = self._stored.get(listed.game, listed.play_digest) or []
            mistakes += [(decision.lost, name, decision.number) for decision in decisions if decision.is_mistake]
        positions = [{"name": name, "number": number} for _, name, number in sorted(mistakes, reverse=True)]
        unreviewed = [listed for listed in finished.values() if self._is_untried(listed)]
        return {"positions": positions, "unreviewed": len(unreviewed)}

    def _finished_games(self) -> dict[str, ListedGame]:
        """Returns the finished games by name, the newest first. Copies of one game count once."""
        by_play: dict[str, tuple[str, ListedGame]] = {}
        for name, entry in self._game_list.read().items():
            if isinstance(entry, ListedGame) and entry.ending and entry.has_an_aim:
                by_play.setdefault(entry.play_digest, (name, entry))
        return dict(by_play.values())

    def _is_untried(self, listed: ListedGame) -> bool:
        """Says whether a game has no review, and none has been started or has failed."""
        return listed.play_digest not in self._jobs and self._stored.get(listed.game, listed.play_digest) is None

    def _review_the_newest(self) -> list[_Job]:
        """Starts reviews of the newest games that lack one, and returns all the jobs that are running."""
        for name, listed in self._finished_games().items():
            if len(self._running_jobs()) >= NEW_REVIEWS_IN_A_DRILL:
                break
            if self._is_untried(listed):
                try:
                    path = self._saved.path(name)
                    self._job_for(*self._saved.record(path), path)
                except BoardsimError:  # it has changed since it was listed
                    continue
        return self._running_jobs()

    def _running_jobs(self) -> list[_Job]:
        return [job for job in list(self._jobs.values()) if not job.outcome.done()]

    def _job_for(self, game: Game, record: GameRecord, path: Path) -> _Job:
        """Returns the job that reviews a record, and starts it if there is none."""
        play_digest = record.play_digest
        if play_digest not in self._jobs:
            job = _Job()
            own_record = record.model_copy(deep=True)  # an open game's record may go on

            def work() -> None:
                self._stored.keep(game, play_digest, judged_decisions(PlayedGame(game, own_record, path), job.advance))

            job.outcome = self._worker.start(work)
            self._jobs[play_digest] = job
        return self._jobs[play_digest]
