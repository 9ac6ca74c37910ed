"""Plays several playbooks on one base through the same deals, sharing each game for as long as they choose alike.

The games form a tree, with a branch wherever the choices part. A branch starts from a copy of the state and of every
seat's random stream, so each playbook's games are exactly those that it would have played alone.

The playbooks that are played together are the tree's *members*, and the seat that they share is the *hero's*. A set of
members is a number with a bit for each.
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

# The most members of one tree. A set of them must fit in a signed 64-bit word, so it cannot be raised much.
MOST_TOGETHER = 62


def _tree_type(layout: Layout) -> np.dtype:
    """Lays out the memory for playing one group of matches together."""
    branch = struct(
        state=layout.state,
        streams=(WORD, layout.max_players),  # each seat's random state
        members=WORD,  # the set of those that play on from here
        decisions=WORD,  # how many the game has had so far
    )
    return struct(
        base=PLAYER,
        member_count=WORD,
        workspaces=(WORD, MOST_TOGETHER),  # the address of each member's; 0 for a member that is the base itself
        batches=(WORD, MOST_TOGETHER),  # the address of the batch that takes each member's finished games
        game=driver_types(layout).game,  # the record of the game that is being played
        branch_count=WORD,
        branches=(branch, MOST_TOGETHER),  # a stack of those that are still to be played
        base_scores=(float, layout.max_moves),
    )


def _push_branch(table: Record, tree: Record, members: int, decisions: int) -> Record:
    """Saves the game as it stands, for some members to go on from later, and returns the new branch."""
    branch = tree.branches[tree.branch_count]
    tree.branch_count += 1
    copy_play(branch.state, table.state)
    for seat in range(table.state.players):
        branch.streams[seat] = table.seats[seat].random_state
    branch.members = members
    branch.decisions = decisions
    return branch


def _pop_branch(table: Record, tree: Record) -> Record:
    """Takes the latest branch off the stack, puts its game on the table, and returns it."""
    tree.branch_count -= 1
    branch = tree.branches[tree.branch_count]
    copy_play(table.state, branch.state)
    for seat in range(table.state.players):
        table.seats[seat].random_state = branch.streams[seat]
    return branch


def _without_first(members: int) -> int:
    """Returns a set of members without its lowest bit."""
    return members & (members - 1)


def _move_chooser(layout: Layout) -> Callable[[Record, Record, Record, int], tuple[int, int]]:
    """Returns the function, ready to compile for a game, that asks the members for their moves."""
    workspace_type = playbook_workspace(layout)

    def choose(table: Record, seat: Record, tree: Record, members: int) -> tuple[int, int]:
        """Returns the first member's move, and the set of members that agree with it.

        The base scores the moves only once. To agree, a member must also leave the seat's random stream in the same
        state, as breaking a tie draws on it. The seat's stream is left in that state.
        """
        slot = seat.slots[0]
        driver.score_moves(table, seat)
        for index in range(slot.menu.count):
            tree.base_scores[index] = slot.scores[index]
        seat_stream = seat.random_state
        slot_stream = slot.random_state
        first_choice = first_stream = agreeing = 0
        while members:
            member = lowest_bit(members)
            members = _without_first(members)
            # Each member starts from just what the base left.
            for index in range(slot.menu.count):
                slot.scores[index] = tree.base_scores[index]
            seat.random_state = seat_stream
            slot.random_state = slot_stream
            if tree.workspaces[member]:
                apply_lines(slot, recast(tree.workspaces[member], workspace_type))
            choice = driver.best_move(slot, seat)
            if not agreeing:  # this is the first member
                first_choice = choice
                first_stream = seat.random_state
            if choice == first_choice and seat.random_state == first_stream:
                agreeing |= 1 << member
        seat.random_state = first_stream
        return first_choice, agreeing

    return choose


def _branch_player(layout: Layout) -> Callable[[Record, Record, int], tuple[int, int]]:
    """Returns the function, ready to compile for a game, that plays one branch."""
    choose = _move_chooser(layout)

    def play_branch(table: Record, tree: Record, hero: int) -> tuple[int, int]:
        """Plays the latest branch to the end of the game. Members that disagree on the way get a new branch.

        Returns the set of members that stayed to the end, and the number of decisions in their game.
        """
        branch = _pop_branch(table, tree)
        members = branch.members
        state = table.state
        routines = table.routines
        for decisions in range(branch.decisions, routines.max_turns * driver.MOST_DECISIONS_IN_A_TURN):
            if state.over or table.abandoned:
                return members, decisions
            seat = table.seats[state.mover]
            menu = seat.slots[0].menu
            stream_before = seat.random_state
            driver.list_moves(routines, state, menu)
            if menu.count <= 1:
                chosen = 0
            elif state.mover != hero:
                chosen = driver.consult(table, seat)
            else:
                chosen, agreeing = choose(table, seat, tree, members)
                if agreeing != members:
                    new_branch = _push_branch(table, tree, members & ~agreeing, decisions)
                    new_branch.streams[hero] = stream_before  # they will make this decision again
                members = agreeing
            driver.advance(routines, state, menu.moves[chosen])
        raise ValueError("the game goes on without counting its turns")

    return play_branch


def _tree_player(layout: Layout) -> Callable[[Record, Record], None]:
    """Returns the function, ready to compile for a game, that takes the place of the driver's `play_batch`."""
    play_branch = _branch_player(layout)
    batch_type = driver_types(layout).batch

    def play_together(batch: Record, tree: Record) -> None:
        """Plays every branch of each of a batch's games, and writes each result into the batches of its members."""
        table = batch.table
        game = tree.game
        while batch.finished < batch.count:
            copy(game, driver.deal_next(batch))
            hero = 0
            while game.seating[hero] != 0:  # finds the seat of the first entrant
                hero += 1
            driver.take_seat(table, hero, tree.base, table.seats[hero].random_state)
            all_members = (1 << tree.member_count) - 1
            _push_branch(table, tree, all_members, 0)
            while tree.branch_count:
                members, game.decisions = play_branch(table, tree, hero)
                if table.abandoned:
                    raise RuntimeError("the batch was abandoned")
                driver.settle(table.routines, table.state, game.outcome)
                while members:
                    members_batch = recast(tree.batches[lowest_bit(members)], batch_type)
                    copy(members_batch.games[batch.finished], game)
                    members = _without_first(members)
            batch.finished += 1

    return play_together


def _compile_tree_player(game: Game) -> int:
    """Returns the address of the machine code that plays a game's trees. It is compiled only once."""
    types = [driver_types(game.layout).batch, _tree_type(game.layout)]
    return remembered(
        ("tree", game), lambda: compiled_game(game).compile(_tree_player(game.layout), types, quietly=True)
    )


def _base_of(player: Player) -> Player:
    """Returns the strategy under all of a playbook's layers, or the player itself if it is no playbook."""
    return player.flattened().base if isinstance(player, Playbook) else player


def _can_share(match: Match) -> bool:
    """Says whether a match has one player among copies of another, and runs only boardsim's own strategies.

    A user's code might carry something from one branch into the next.
    """
    bases = [_base_of(entrant) for entrant in match.entrants]
    is_built_in = all(isinstance(base, Strategy) and not base.dependencies.users_functions for base in bases)
    is_one_against_a_field = match.players > 1 and match.order == [0] + [1] * (match.players - 1)
    return is_built_in and is_one_against_a_field and not match.reseats


def _groups(matches: Sequence[Match]) -> list[list[Match]]:
    """Returns the groups of matches that can be played as one tree, as only their first player's lines differ."""
    matches_by_setup: dict[object, list[Match]] = {}
    for match in dict.fromkeys(matches):
        if _can_share(match):
            base_digest = _base_of(match.entrants[0]).dependencies.digest
            field_digest = match.entrants[1].dependencies.digest
            setup = (match.game, match.rules.digest, match.seed, match.players, base_digest, field_digest)
            matches_by_setup.setdefault(setup, []).append(match)
    groups = []
    for alike in matches_by_setup.values():
        for start in range(0, len(alike), MOST_TOGETHER):
            group = alike[start : start + MOST_TOGETHER]
            if len(group) > 1 and any(isinstance(match.entrants[0], Playbook) for match in group):
                groups.append(group)
    return groups


class SharedGames:
    """Plays some matches: together where that gives exactly the same games, and otherwise each alone."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self._matches = matches
        self._groups = _groups(matches) if len(matches) > 1 and not INTERPRETING else []
        self._addresses = {group[0].game: _compile_tree_player(group[0].game) for group in self._groups}

    def play(self, deals: range) -> list[np.ndarray]:
        """Returns each match's games on these deals."""
        shared: dict[Match, np.ndarray] = {}
        for group in self._groups:
            if games := self._play_together(group, deals):
                shared.update(zip(group, games, strict=True))
        return [shared[match] if match in shared else match.play(deals.start, deals.stop) for match in self._matches]

    def _play_together(self, group: list[Match], deals: range) -> list[np.ndarray]:
        """Plays a group as one tree, and returns each match's games.

        If a game fails, it returns an empty list. The matches are then played alone, so that the one at fault says why.
        """
        game = group[0].game
        tree = new(_tree_type(game.layout))
        tree.member_count = len(group)

        def add_member(member: int, batch: Record, seated: Seated) -> None:
            tree.batches[member] = address_of(batch)
            if isinstance(group[member].entrants[0], Playbook):
                tree.workspaces[member] = address_of(seated.parameters)
                copy(tree.base, seated.parameters.base)
                # The lines need the view and every move's score, even if the base alone would not.
                tree.base.ignores_view = False
                tree.base.shortlists = False

        return Match.play_as_one(group, deals, self._addresses[game], tree, add_member)
