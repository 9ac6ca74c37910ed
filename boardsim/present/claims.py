"""Puts a guide's claims into words."""

from collections.abc import Mapping

from boardsim.experiment.statistics.intervals import Interval
from boardsim.findings.claims import PlayedClaim
from boardsim.present.results import Grid
from boardsim.present.wording import Wording

FORMS = ("", "gain", "a", "b")  # what may follow a claim's name
NARROW = 0.005  # the margin within which a win rate is given a decimal


def claim_in_words(played: PlayedClaim, form: str) -> str:
    """Returns a side's own figure, the signed `gain`, or for the form "" the size of the difference with its noun."""
    if form in ("a", "b"):
        return _own_figure(played, played.a if form == "a" else played.b)
    signed = _signed(played)
    if form == "gain":
        return signed
    size = signed.lstrip("+-") if played.difference.sign else signed
    words = Wording(played.claim.contest.setting.aim)
    if played.claim.measure:
        return size
    return f"{size} {'wins in 100' if words.aim.is_win else words.noun}"


def _signed(played: PlayedClaim) -> str:
    difference = played.difference
    if not played.claim.measure:
        return Wording(played.claim.contest.setting.aim).with_margin(difference)
    digits = 1 if difference.half_width >= 0.05 else 2
    return f"{difference.value:+z.{digits}f} ± {difference.half_width:.{digits}f}"


def _own_figure(played: PlayedClaim, figure: Interval) -> str:
    words = Wording(played.claim.contest.setting.aim)
    if played.claim.measure:
        return f"{figure.value:z.1f}"
    is_precise = 0 < figure.half_width < NARROW
    return words.figure(figure.value) if is_precise or not words.aim.is_win else words.roughly(figure.value)


def failure_of(name: str, played: PlayedClaim) -> str:
    expect, difference = played.claim.expect, played.difference
    expected = f"{expect[0]:g} to {expect[1]:g}" if isinstance(expect, tuple) else expect
    found = f"{difference.value:+.3g} ({difference.low:+.3g} to {difference.high:+.3g})"
    return f"claims.{name}: expected {expected}, but {played.claim.games:,} games give a difference of {found}."


def table_of_claims(claims: Mapping[str, PlayedClaim]) -> Grid:
    rows = []
    for name, played in claims.items():
        setting, a, b, field = played.claim.contest
        table = f"{setting.players} players, {setting.rules}{',' if setting.teams > 1 else ''}{setting.against(field)}"
        measure = played.claim.measure or Wording(setting.aim).gains
        rows.append([name, str(a), str(b), table, measure, f"{played.claim.games:,}", _signed(played)])
    return Grid(["claim", "A", "B", "table", "measure", "games", "difference"], rows, words=5)
