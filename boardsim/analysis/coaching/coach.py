"""The coach. One judge gives its hints and its grades, and rollouts its reasons."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.move_ranking import HORIZON
from boardsim.analysis.positions.move_reasons import gains
from boardsim.analysis.positions.move_rollouts import Company, MoveRollouts
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import Turn, single_move
from boardsim.compiler.records import as_bytes
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.strategy import Player
from boardsim.english import capital, listing
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import Interval
from boardsim.experiment.strongest import strongest
from boardsim.present.wording import WINS

SMALL, LARGE = 0.03, 0.07  # losses of the chance to win. The bands are those of the Scrabble program Macondo.
WORTH_TELLING, HOPELESS = 0.01, 0.05
JUDGING, COMPARING = 0.5, 1.0  # in budgets: for all the moves of a game without a network, and for two moves
FEWEST_WORLDS, MOST_WORLDS = 400, 2000


class Grade(NamedTuple):
    """`chance` is that of the `best` move, and `lost` how much less the move has."""

    move: Move
    best: Move
    chance: float
    lost: float

    @property
    def band(self) -> Literal["right", "slip", "mistake"]:
        return "right" if self.lost < SMALL else "slip" if self.lost <= LARGE else "mistake"

    def __str__(self) -> str:
        if self.chance < HOPELESS:
            return "The game is as good as lost, so no move changes your chance much."
        if self.band == "right":
            return "That is the best move." if self.lost == 0 else "That is about as good as the best move."
        return f"The coach thinks that gives up about {100 * self.lost:.0f} points of your chance to win."


class Comparison(NamedTuple):
    """Holds what the better of two moves gains in `worlds` rollouts, and what it `leads_to` that the other does not."""

    gain: Interval
    worlds: int
    leads_to: str

    def reason(self, *, with_gain: bool) -> str:
        """A hint leaves the gain out, as it has given the judge's figures for the same thing."""
        opening = f"In {self.worlds:,} simulations from here"
        if self.gain.sign <= 0:
            found = "the other does better" if self.gain.sign else "the two cannot be told apart"
            return f"{opening}, though, {found}. So the coach may be wrong here."
        wins = WINS.gives(self.gain) if with_gain else "wins more often"
        return f"{opening}, the better move {f'leads to {self.leads_to}, and ' * bool(self.leads_to)}{wins}."


class Coach:
    """Judges by what the mover knows, for a strong player who goes on from there against the `opponents`."""

    def __init__(self, setting: Setting, opponents: Player) -> None:
        setting.check_can_lose("The coach")
        game, self._setting, self._kept = setting.game, setting, dict[Hashable, object]()
        expert, baseline = setting.player(game.expert or game.baseline), setting.player(game.baseline)
        is_strong = game.is_strong(opponents)
        self._network = expert.own_judge and expert.own_judge(strong=is_strong)
        if self._network:  # it knows only these two companies
            self._company = Company(expert, expert if is_strong else baseline)
        else:
            self._company = Company(strongest(setting) or baseline, opponents)

    def chances(self, here: Position) -> dict[Move, float]:
        if self._network:
            return here.scores(self._network)
        played = self._rollouts(here, {move: as_bytes(move.as_record) for move in here.moves()}, JUDGING)
        return {move: played.mean(move) for move in here.moves()}

    def grade(self, here: Position, move: Move) -> Grade:
        chances = self.chances(here)
        best = max([move, *chances], key=chances.__getitem__)
        return Grade(move, best, chances[best], chances[best] - chances[move])

    def hint(self, here: Position, instead_of: Move | None = None) -> tuple[Move, str]:
        """Returns the best move, and why it beats `instead_of`. That is by default the next that is clearly worse."""
        chances = self.chances(here)
        best = max(chances, key=chances.__getitem__)
        worse = [move for move in chances if chances[best] - chances[move] >= WORTH_TELLING]
        usual = here.choose(self._setting.player(self._setting.game.baseline))
        other = instead_of or (usual if usual in worse else max(worse, key=chances.__getitem__, default=None))
        opening = f"{self.told(here, best)}. With strong play, your chance to win is then about {chances[best]:.0%}"
        if other is None or other == best:
            return best, f"{opening}{', and no other move is a point worse' * (len(chances) > 1 and not worse)}."
        words, why = self._turn(here, other).words, self.compare(here, best, other).reason(with_gain=False)
        return best, f"{opening}, against {chances[other]:.0%} if you {words}. {why}"

    def told(self, here: Position, move: Move) -> str:
        """Returns a move in words, with what it costs and brings."""
        turn = self._turn(here, move)
        effects = listing(turn.facts()) if any(each.term.effect for each in turn.terms) else ""
        return capital(f"{turn.words}, which {effects}" if effects else turn.words)

    def compare(self, here: Position, better: Move, worse: Move, claims: int = 1) -> Comparison:
        """Plays both moves on in the same worlds. The position is one of `claims` that are tried."""
        one, other = self._turn(here, better), self._turn(here, worse)
        played = self._rollouts(here, {each.ending: each.records for each in (one, other)}, COMPARING)
        full, short = (None, played) if self._network else (played, None)
        leads_to = gains(self._setting.game.reasons, full, short, one, other)
        return Comparison(played.gain(one.ending, other.ending, claims=claims), played.worlds, leads_to)

    def _turn(self, here: Position, move: Move) -> Turn:
        with cache_scope(self._kept):  # finding the terms' machine code would take longer than the move does
            return single_move(here, move, self._setting.player("random"))

    def _rollouts(self, here: Position, turns: dict, share: float) -> MoveRollouts:
        setting, measures = self._setting, [each.measure for each in self._setting.game.reasons]
        fewest = setting.fewer_if_interpreted(FEWEST_WORLDS, *self._company)
        worlds = min(max(setting.budget(None, *self._company, share=share) // len(turns), fewest), MOST_WORLDS)
        experiment, horizon = Experiment(setting, "coach"), HORIZON if self._network else 0
        return MoveRollouts(experiment, here, self._company, turns, worlds, measures=measures, horizon=horizon)
