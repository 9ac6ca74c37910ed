"""The driver's own records, shaped to fit a game's.

routines   the addresses of the game's compiled rules
player     the address of a strategy's machine code, and of its parameters
slot       a view, with its legal moves and their scores
seat       a player, with one slot for the decision and one for each depth of look-ahead
table      the true state, with its seats. Each thread has one.
step       one decision as it is logged: the mover's view, and the move
outcome    how a game ended for each seat
game       a deal, its seating and its outcome
batch      a table, with the line-up and room for the games that it is to play
"""

from weakref import WeakKeyDictionary

import numpy as np

from boardsim.engine.model.game_parts.rules import RULE_FUNCTIONS
from boardsim.engine.model.layout import FLAG, INT, WORD, Layout, struct
from boardsim.engine.model.memory import MEMORY

DEEPEST_LOOK_AHEAD = 6
GAMES_AT_ONCE = 1024
SCRATCH_BYTES = 8192
ROUTINES = np.dtype([(name, WORD) for name in (*RULE_FUNCTIONS, "max_turns", "teams")])  # `teams` is 0 for none
# A player is not asked when there is only one move, unless it `sees_all`.
PLAYER = np.dtype(
    [(name, WORD) for name in ("score_moves", "parameters", "gift", "ignores_view", "sees_all", "shortlists")]
)


class DriverTypes:
    def __init__(self, layout: Layout) -> None:
        max_moves, max_players = layout.max_moves, layout.max_players
        self.slot = struct(
            state=layout.state,
            room_for_memory=(np.uint8, MEMORY.itemsize),  # see `memory_of`
            routines=ROUTINES,
            depth=WORD,
            has_looked_ahead=FLAG,  # in this game, so the next slot has the rules
            has_scratched=FLAG,  # in this game, so the scratch pad is no longer from another
            shortlists=FLAG,  # nothing reads the scores but the choice of the best
            game=WORD,  # its place in the batch, for a player that takes notes
            random_state=WORD,
            menu=layout.menu,
            shown=(layout.move, max_moves),  # the strategy's own copy of the menu's moves
            scores=(np.float64, max_moves),
            is_pruned=(np.int8, max_moves),  # set only while a pruner's player thinks
            scratch=(np.uint8, SCRATCH_BYTES),
        )
        self.seat = struct(player=PLAYER, random_state=WORD, slots=(self.slot, DEEPEST_LOOK_AHEAD + 1))
        self.table = struct(
            routines=ROUTINES, thinking=FLAG, abandoned=FLAG, state=layout.state, seats=(self.seat, max_players)
        )
        self.step = struct(state=layout.state, move=layout.move)
        self.outcome = struct(turns=INT, capped=FLAG, wins=(float, max_players), results=(layout.result, max_players))
        self.game = struct(deal=WORD, seating=(INT, max_players), decisions=INT, outcome=self.outcome)
        self.batch = struct(
            table=self.table,
            seed=WORD,
            players=WORD,
            teams=WORD,  # as many as the players, if each plays for themselves
            entrants=(PLAYER, max_players),
            order=(WORD, max_players),
            rotations=WORD,
            reseat=FLAG,
            random_state=WORD,
            shuffled=(WORD, max_players),
            first_game=WORD,
            count=WORD,
            finished=WORD,
            games=(self.game, GAMES_AT_ONCE),
            room_for_steps=WORD,
            spare_step=self.step,
        )

    def log(self, room: int) -> np.dtype:
        return np.dtype([("steps", self.step, room)])


_driver_types: WeakKeyDictionary[Layout, DriverTypes] = WeakKeyDictionary()


def driver_types(layout: Layout) -> DriverTypes:
    if layout not in _driver_types:
        _driver_types.setdefault(layout, DriverTypes(layout))  # of two threads, the first decides
    return _driver_types[layout]
