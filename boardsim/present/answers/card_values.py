"""Writes the answer about which cards are too cheap, and which too dear."""

from statistics import fmean

from boardsim.engine.model.terms import CardFace
from boardsim.english import capital, count, listing
from boardsim.findings.design import CardValueFindings, Outlier
from boardsim.findings.finding import WIDEST
from boardsim.present.answers.prose import Cell, Entry, Prose
from boardsim.present.answers.sentences import joined
from boardsim.present.results import Text
from boardsim.present.wording import WINS

SHOWN = 3  # of a group's cards, on each side of its average
COLUMN = "against the average card of its kind"


def write_card_values(found: CardValueFindings) -> Prose:
    entries = [Entry("outliers", card.face.id, *card.wins, _cell_for(card)) for card in found.outliers]
    entries += [Entry(face.group, face.id, *worth) for face, worth in found.cards.items()]
    clear = [card for card in found.outliers if card.sign]
    opening = Text(
        f"Of {count(len(found.cards), 'card')}, none was shown to be out of line with its kind.", "None clearly."
    )
    if clear:
        opening = _case_for(clear[0])
    how = (
        f"Figures are for {found.player.label}. They were counted for the cards in the table, which were played again, "
        "and for the rest worked out from the final lead."
    )
    groups = dict.fromkeys(face.group for face in found.cards)
    details = [Text(how, "How."), *map(_case_for, clear[1:]), *(_ranking(found, group) for group in groups)]
    remarks = [
        *map(_verdict, clear[1:]),
        f"Each card was handed at the start to one player, the program {found.player.label}.",
    ]
    return Prose(opening, entries[0], entries, WINS.gains, remarks, details=details)


def _cell_for(card: Outlier) -> Cell | None:
    """A figure that is too wide to show gets no row."""
    wins = card.wins.figure
    return Cell(card.face.title, COLUMN) if wins.sign or wins.half_width <= WIDEST else None


def _verdict(card: Outlier) -> str:
    if card.face.price:
        fault = "too cheap" if card.sign > 0 else "too dear"
    else:
        fault = "too strong" if card.sign > 0 else "too weak"
    if card.wins.figure.sign:
        return f"{card.face.title} is {fault}."
    lead = f"{card.lead.value:+.1f} ± {card.lead.half_width:.1f} points"
    return f"{card.face.title} is {fault} by its holder's final lead ({lead}), though wins do not show it."


def _case_for(card: Outlier) -> Text:
    face, lead = card.face, card.lead
    facts = "; ".join(filter(None, [face.price and f"it costs {face.price}", face.effect]))
    text = (
        f"Held from the start{' and paid for' if face.price else ''}, it {WINS.gives(card.wins.figure)} than the "
        f"average of the {face.group}, and changes its holder's final lead by {lead.value:+.1f} points "
        f"({lead.low:+.1f} to {lead.high:+.1f})."
    )
    return Text(joined(f"{capital(facts)}." if facts else "", text), _verdict(card))


def _ranking(found: CardValueFindings, group: str) -> Text:
    """Names only the cards that are clearly apart from their group's average. The order of the others is luck."""
    gains = {face: worth.figure for face, worth in found.cards.items() if face.group == group}
    usual = fmean(gain.value for gain in gains.values())
    signs = {face: int(gain.low > usual) - int(gain.high < usual) for face, gain in gains.items()}
    signs |= {card.face: card.sign for card in found.outliers}  # so that a card has one verdict
    text = joined(
        _named("Clearly above their average, net of any price", [face for face in gains if signs[face] > 0]),
        _named("Clearly below their average", [face for face in reversed(gains) if signs[face] < 0]),
    )
    margin = 100 * max(gain.half_width for gain in gains.values())
    nothing = f"None is clearly apart from their average, with each measured to ± {margin:.1f}."
    return Text(text or nothing, f"{capital(group)}.")


def _named(side: str, faces: list[CardFace]) -> str:
    return f"{side}: {listing([face.title for face in faces[:SHOWN]])}." if faces else ""
