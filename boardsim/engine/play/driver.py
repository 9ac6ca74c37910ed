"""The one loop that plays every game. Batches run it compiled; a position runs single steps of it in Python.

driver_types.py explains its records: the table, its seats and their slots, the routines, and the batch.
"""

import numpy as np

from boardsim.compiler.primitives import call, clear, clear_play, copy, copy_play, neighbor
from boardsim.compiler.records import Record
from boardsim.engine.model.memory import forget, memory_of
from boardsim.engine.model.random_streams import (
    SEATING,
    SEATS,
    SHUFFLES,
    deal_stream,
    random_below,
    random_bits,
    shuffle,
)

MOST_DECISIONS_IN_A_TURN = 1000


# The rules that every decision needs. `inlined_driver` can put direct calls in their place.


def run_offer(routines: Record, state: Record, menu: Record) -> None:
    call(routines.offer, state, menu)


def run_apply(routines: Record, state: Record, move: Record) -> None:
    call(routines.apply, state, move)


def run_conceal(routines: Record, view: Record) -> None:
    call(routines.conceal, view)


def conceal(routines: Record, view: Record, seat: int) -> None:
    """Turns a copy of the state into what `seat` may know."""
    view.seat = seat + 1
    view.blind = True
    view.random_state = 0
    run_conceal(routines, view)


def determinize(routines: Record, world: Record, random_state: int) -> None:
    """Turns a copy of a view into a full state that fits it."""
    world.blind = False
    world.random_state = random_state
    call(routines.sample, world)


def advance(routines: Record, state: Record, move: Record) -> None:
    """Plays a move, and ends the game if that reaches the turn cap."""
    run_apply(routines, state, move)
    if state.turns >= routines.max_turns and not state.over:
        state.over = state.capped = True


def list_moves(routines: Record, state: Record, menu: Record) -> None:
    menu.count = 0
    run_offer(routines, state, menu)
    if menu.count == 0:
        raise ValueError("the game is not over, but offers no legal move")


def take_seat(table: Record, number: int, player: Record, random_state: int) -> None:
    """Seats a player for a new game, with an empty memory and a stream for its tie-breaks."""
    seat = table.seats[number]
    copy(seat.player, player)
    seat.random_state = random_state
    copy(seat.slots[0].routines, table.routines)
    seat.slots[0].has_looked_ahead = seat.slots[0].has_scratched = False
    seat.slots[0].shortlists = player.shortlists
    forget(memory_of(seat.slots[0].state))
    if not player.ignores_view:
        copy(seat.slots[0].state.rules, table.state.rules)  # anew for each game, in case a strategy wrote to them


def pick(table: Record, seat: Record) -> int:
    """Returns the place in the menu of the seat's move. Being shown a forced one changes no later tie-break."""
    is_forced, random_state = seat.slots[0].menu.count == 1, seat.random_state
    if is_forced and not seat.player.sees_all:
        return 0
    chosen = consult(table, seat)
    if is_forced:
        seat.random_state = random_state
    return chosen


def consult(table: Record, seat: Record) -> int:
    """Has the seat's strategy score the moves on its menu, and returns the place of the best."""
    score_moves(table, seat)
    chosen = best_move(seat.slots[0], seat)
    table.thinking = False
    return chosen


def score_moves(table: Record, seat: Record) -> None:
    slot = seat.slots[0]
    if not seat.player.ignores_view:
        copy_play(slot.state, table.state)
        conceal(table.routines, slot.state, table.state.mover)
    slot.random_state = random_bits(seat)
    table.thinking = True
    call(seat.player.score_moves, slot, seat.player.parameters)


def movers_slot(table: Record) -> Record:
    """Returns the slot to look at when a strategy has failed, which `table.thinking` shows."""
    return table.seats[table.state.mover].slots[0]


def best_move(slot: Record, seat: Record) -> int:
    """Returns the place of the highest score. Ties are broken with the seat's stream."""
    best, runner_up, chosen = -np.inf, -np.inf, 0
    for index in range(slot.menu.count):
        score = slot.scores[index]
        if score != score:
            raise FloatingPointError("a move's score is NaN")
        # Selects, not branches: which move is best is too hard to predict.
        is_better = score > best
        chosen = index if is_better else chosen
        lesser = best if is_better else score
        best = score if is_better else best
        runner_up = lesser if lesser > runner_up else runner_up
    return chosen if runner_up < best else _break_tie(slot, seat, chosen)


def _break_tie(slot: Record, seat: Record, chosen: int) -> int:
    """Returns at random one of the moves that score as much as `chosen`, which is the first of them."""
    best, ties = slot.scores[chosen], 0
    for index in range(slot.menu.count):
        ties += slot.scores[index] == best
    skip = random_below(seat, ties) if ties > 1 else 0
    if ties == slot.menu.count:
        return skip
    while skip:
        chosen += 1
        skip -= slot.scores[chosen] == best
    return chosen


def play_out(table: Record, steps: Record, room: int) -> int:
    """Plays to the end and counts the decisions. The first `room` of them are written to the array at `steps`."""
    state, routines = table.state, table.routines
    for decisions in range(routines.max_turns * MOST_DECISIONS_IN_A_TURN):
        if state.over:
            return decisions
        if table.abandoned:
            raise RuntimeError("the batch was abandoned")
        seat = table.seats[state.mover]
        menu = seat.slots[0].menu
        list_moves(routines, state, menu)
        move = menu.moves[pick(table, seat)]
        if decisions < room:
            step = neighbor(steps, decisions)
            copy(step.state, state)
            conceal(routines, step.state, state.mover)
            copy(step.move, move)
        advance(routines, state, move)
    raise ValueError("the game goes on without counting its turns")


def play_move(table: Record) -> None:
    """Plays one decision, as `play_out` does."""
    if table.abandoned:
        raise RuntimeError("the batch was abandoned")
    seat = table.seats[table.state.mover]
    menu = seat.slots[0].menu
    list_moves(table.routines, table.state, menu)
    advance(table.routines, table.state, menu.moves[pick(table, seat)])


def start(table: Record, players: int, random_state: int) -> None:
    """Sets up a new game for the seated players, under the rules that the table's state already holds."""
    state = table.state
    clear_play(state)
    state.players, state.random_state = players, random_state
    for seat in range(players):
        state.gifts[seat] = table.seats[seat].player.gift
    call(table.routines.setup, state)


def settle(routines: Record, state: Record, outcome: Record) -> None:
    """Fills in how the game ended for each seat. The team with the highest standing wins, and a tie is shared."""
    clear(outcome)
    outcome.turns, outcome.capped = state.turns, state.capped
    for seat in range(state.players):
        call(routines.result, state, seat, outcome.results[seat])
    teams, best, winners = routines.teams or state.players, 0, 0
    for team in range(teams):
        standing = _standing(outcome, team, teams, state.players)
        if team == 0 or standing > best:
            best, winners = standing, 0
        winners += standing == best
    if routines.teams == 1 and best <= 0:  # all have lost together
        return
    for seat in range(state.players):
        outcome.wins[seat] = (_standing(outcome, seat % teams, teams, state.players) == best) / winners


def _standing(outcome: Record, team: int, teams: int, players: int) -> int:
    """Returns the sum of the standings of a team's seats."""
    standing = 0
    while team < players:
        standing += outcome.results[team].standing
        team += teams
    return standing


def arrange(batch: Record, game_id: int, game: Record) -> None:
    """Works out a game's deal, and which entrant has each seat."""
    game.deal, rotation = divmod(game_id, batch.rotations)
    for team in range(batch.teams):
        batch.shuffled[team] = team
    if batch.reseat:
        batch.random_state = deal_stream(batch.seed, game.deal, SEATING)
        shuffle(batch, batch.shuffled[: batch.teams])
    for place in range(batch.players):
        team = place % batch.teams
        game.seating[(place + rotation) % batch.players] = batch.order[place - team + batch.shuffled[team]]


def deal_next(batch: Record) -> Record:
    """Seats the players of the batch's next game, and sets it up."""
    table, game = batch.table, batch.games[batch.finished]
    arrange(batch, batch.first_game + batch.finished, game)
    for seat in range(batch.players):
        random_state = deal_stream(batch.seed, game.deal, SEATS + seat)
        take_seat(table, seat, batch.entrants[game.seating[seat]], random_state)
        table.seats[seat].slots[0].game = batch.finished
    start(table, batch.players, deal_stream(batch.seed, game.deal, SHUFFLES))
    return game


def play_batch(batch: Record, steps: Record) -> None:
    """Plays a batch of games.

    Their decisions go one after another into the array at `steps`, as far as there is room.
    """
    table, logged = batch.table, 0
    while batch.finished < batch.count:
        game = deal_next(batch)
        game.decisions = play_out(table, neighbor(steps, logged), batch.room_for_steps - logged)
        logged = min(logged + game.decisions, batch.room_for_steps)
        settle(table.routines, table.state, game.outcome)
        batch.finished += 1
