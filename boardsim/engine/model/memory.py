"""A seat's memory: what its strategies keep from one decision of a game to the next.

It lies just after the view in each slot, so a strategy finds it from its view, and a look-ahead has a copy. Each
strategy that asks gets an entry of its own: a key, a length, and its fields.
"""

import numpy as np

from boardsim.compiler.primitives import address_of, neighbor, recast, seldom
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD

MOST_BYTES = 4096  # for one strategy
_HEAD = 2  # words before an entry's fields
# `role` tells apart two copies of one strategy in a seat, such as a base and its advisor.
MEMORY = np.dtype([("used", WORD), ("role", WORD), ("words", WORD, 4 * (MOST_BYTES // 8 + _HEAD))], align=True)
_FIRST_WORD = 16  # its offset


def memory_of(view: Record) -> Record:
    return recast(neighbor(view, 1), MEMORY)


def forget(memory: Record) -> None:
    memory.used = memory.role = 0


def copy_memory(target: Record, source: Record) -> None:
    target.used, target.role = source.used, source.role
    for index in range(source.used):
        target.words[index] = source.words[index]


def recall(view: Record, key: int, words: int) -> int:
    """Returns the address of a strategy's fields, which are zeros the first time."""
    memory, start = memory_of(view), 0
    while start < memory.used and memory.words[start] != key + memory.role:
        start += _HEAD + memory.words[start + 1]
    if start == memory.used:
        _add_entry(memory, key + memory.role, words)
    return address_of(memory) + _FIRST_WORD + 8 * (start + _HEAD)


@seldom
def _add_entry(memory: Record, key: int, words: int) -> None:
    start = memory.used
    if start + _HEAD + words > len(memory.words):
        raise ValueError("the strategies of one seat have more memory between them than it can hold")
    memory.words[start], memory.words[start + 1], memory.used = key, words, start + _HEAD + words
    for index in range(start + _HEAD, memory.used):
        memory.words[index] = 0
