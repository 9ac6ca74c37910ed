"""Plays several playbooks on one base through the same deals, sharing each game for as long as they choose alike.

The games form a tree, with a branch wherever the choices part. A branch starts from a copy of the state and of every
seat's random stream, so each playbook's games are exactly those that it would have played alone.
"""

from collections.abc import Callable, Sequence

import numpy as np

from boardsim.compiler.machine_code import INTERPRETING
from boardsim.compiler.primitives import address_of, copy, copy_play, lowest_bit, recast
from boardsim.compiler.records import Record, new
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import WORD, Layout, struct
from boardsim.engine.model.strategy import Player, Strategy
from boardsim.engine.play import driver
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver_types import PLAYER, driver_types
from boardsim.engine.play.match import Match
from boardsim.engine.play.seated import Seated
from boardsim.habits.playbook import Playbook
from boardsim.habits.scoring import apply_lines, playbook_workspace

MOST_TOGETHER = 62  # a bit for each


def _tree_type(layout: Layout) -> np.dtype:
    """`workspaces` and `batches` are each member's, by address. A member without a workspace is the base itself."""
    branch = struct(state=layout.state, streams=(WORD, layout.max_players), members=WORD, decisions=WORD)
    return struct(
        base=PLAYER,
        count=WORD,
        workspaces=(WORD, MOST_TOGETHER),
        batches=(WORD, MOST_TOGETHER),
        game=driver_types(layout).game,
        waiting=WORD,
        branches=(branch, MOST_TOGETHER),
        scores=(float, layout.max_moves),
    )


def _branch_off(table: Record, tree: Record, members: int, decisions: int) -> Record:
    branch = tree.branches[tree.waiting]
    tree.waiting += 1
    copy_play(branch.state, table.state)
    for seat in range(table.state.players):
        branch.streams[seat] = table.seats[seat].random_state
    branch.members, branch.decisions = members, decisions
    return branch


def _tree_player(layout: Layout) -> Callable[[Record, Record], None]:
    workspace_type, batch_type = playbook_workspace(layout), driver_types(layout).batch

    def choose(table: Record, seat: Record, tree: Record, members: int) -> tuple[int, int]:
        """Returns the first member's choice, and the members that share it. The seat's stream goes on as theirs."""
        slot = seat.slots[0]
        driver.score_moves(table, seat)
        for index in range(slot.menu.count):
            tree.scores[index] = slot.scores[index]
        seat_stream, slot_stream = seat.random_state, slot.random_state
        first_choice = first_stream = alike = 0
        while members:
            member = lowest_bit(members)
            members &= members - 1
            for index in range(slot.menu.count):
                slot.scores[index] = tree.scores[index]
            seat.random_state, slot.random_state = seat_stream, slot_stream
            if tree.workspaces[member]:
                apply_lines(slot, recast(tree.workspaces[member], workspace_type))
            choice = driver.best_move(slot, seat)
            if not alike:
                first_choice, first_stream = choice, seat.random_state
            alike |= (choice == first_choice and seat.random_state == first_stream) << member
        seat.random_state = first_stream
        return first_choice, alike

    def play_branch(table: Record, tree: Record, hero: int) -> tuple[int, int]:
        """Plays the latest branch to its end. Returns the members that are still together, and the decisions."""
        tree.waiting -= 1
        branch, state, routines = tree.branches[tree.waiting], table.state, table.routines
        members = branch.members
        copy_play(state, branch.state)
        for number in range(state.players):
            table.seats[number].random_state = branch.streams[number]
        for decisions in range(branch.decisions, routines.max_turns * driver.MOST_DECISIONS_IN_A_TURN):
            if state.over or table.abandoned:
                return members, decisions
            seat = table.seats[state.mover]
            menu, chosen, stream = seat.slots[0].menu, 0, seat.random_state
            driver.list_moves(routines, state, menu)
            if menu.count > 1 and state.mover != hero:
                chosen = driver.consult(table, seat)
            elif menu.count > 1:
                chosen, alike = choose(table, seat, tree, members)
                if alike != members:
                    _branch_off(table, tree, members & ~alike, decisions).streams[hero] = stream
                members = alike
            driver.advance(routines, state, menu.moves[chosen])
        raise ValueError("the game goes on without counting its turns")

    def play_together(batch: Record, tree: Record) -> None:
        table = batch.table
        while batch.finished < batch.count:
            game, hero = tree.game, 0
            copy(game, driver.deal_next(batch))
            while game.seating[hero]:
                hero += 1
            driver.take_seat(table, hero, tree.base, table.seats[hero].random_state)
            _branch_off(table, tree, (1 << tree.count) - 1, 0)
            while tree.waiting:
                members, game.decisions = play_branch(table, tree, hero)
                if table.abandoned:
                    raise RuntimeError("the batch was abandoned")
                driver.settle(table.routines, table.state, game.outcome)
                while members:
                    copy(recast(tree.batches[lowest_bit(members)], batch_type).games[batch.finished], game)
                    members &= members - 1
            batch.finished += 1

    return play_together


def _base_of(player: Player) -> Player:
    return player.flattened()[0] if isinstance(player, Playbook) else player


def _can_share(match: Match) -> bool:
    """A user's code might carry something from one branch into the next, so only our own strategies qualify."""
    bases = [_base_of(each) for each in match.entrants]
    is_ours = all(isinstance(each, Strategy) and not each.dependencies.users_functions for each in bases)
    return is_ours and match.order == [0] + [1] * (match.players - 1) and match.players > 1


def _groups(matches: Sequence[Match]) -> list[list[Match]]:
    """Returns the sets of matches that differ only in the lines of their first player."""
    kinds: dict[object, list[Match]] = {}
    for match in filter(_can_share, dict.fromkeys(matches)):
        players = [each.dependencies.digest for each in (_base_of(match.entrants[0]), match.entrants[1])]
        kinds.setdefault((match.game, match.rules.digest, match.seed, match.players, *players), []).append(match)
    groups = [
        each[start : start + MOST_TOGETHER] for each in kinds.values() for start in range(0, len(each), MOST_TOGETHER)
    ]
    return [each for each in groups if len(each) > 1 and any(isinstance(one.entrants[0], Playbook) for one in each)]


class SharedGames:
    """Plays some matches, together where that is exact."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self._matches, self._groups = matches, _groups(matches) if len(matches) > 1 and not INTERPRETING else []
        self._addresses = {group[0].game: _compiled(group[0].game) for group in self._groups}

    def play(self, deals: range) -> list[np.ndarray]:
        """Returns each match's games."""
        games: dict[Match, np.ndarray] = {}
        for group in self._groups:
            games |= zip(group, self._play_together(group, deals), strict=False)
        return [games[each] if each in games else each.play(deals.start, deals.stop) for each in self._matches]

    def _play_together(self, group: list[Match], deals: range) -> list[np.ndarray]:
        """Returns nothing if a game fails, so that its match fails again alone, and says why."""
        game, tree = group[0].game, new(_tree_type(group[0].game.layout))
        tree.count = len(group)

        def join(place: int, batch: Record, seated: Seated) -> None:
            tree.batches[place] = address_of(batch)
            if isinstance(group[place].entrants[0], Playbook):
                tree.workspaces[place] = address_of(seated.parameters)
                copy(tree.base, seated.parameters.base)
                tree.base.ignores_view = tree.base.shortlists = False

        return Match.play_as_one(group, deals, self._addresses[game], tree, join)


def _compiled(game: Game) -> int:
    types = [driver_types(game.layout).batch, _tree_type(game.layout)]
    return remembered(
        ("tree", game), lambda: compiled_game(game).compile(_tree_player(game.layout), types, quietly=True)
    )
