"""Puts counts and lists into English."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """Returns "1 game", or "2,000 games"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    """Returns "a", "a and b", or "a, b and c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def numbered(noun: str, numbers: Sequence[object]) -> str:
    """Returns "seat 1", or "seats 1 and 3"."""
    if len(numbers) > 1:
        noun += "s"
    return f"{noun} {listing([str(number) for number in numbers])}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]
