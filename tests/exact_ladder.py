"""Ladder, solved by counting. The gaps between the cards on the rungs are filled apart from one another."""

from functools import cache
from math import comb, perm

RUNGS, CARDS = 5, 20


def chance(reach=None):
    """The chance to win of `spacer` with this reach, or of perfect play."""

    @cache
    def orders(cards, rungs):
        """In how many orders some of a gap's cards can come, and fill its rungs."""
        total = 0 if rungs else 1
        for lower in range(cards if rungs else 0):
            higher, places = cards - 1 - lower, range(rungs)
            ways = [comb(rungs - 1, n) * orders(lower, n) * orders(higher, rungs - 1 - n) for n in places]
            if reach is None:
                total += max(ways)
            else:
                misses = [abs(reach * ((lower - higher) / cards) * rungs - (2 * n - rungs + 1)) for n in places]
                liked = [ways[n] for n in places if misses[n] == min(misses)]
                total += sum(liked) / len(liked)
        return total

    return orders(CARDS, RUNGS) / perm(CARDS, RUNGS)
