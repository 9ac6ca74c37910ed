"""Says what a strategy card wins, and what each of its lines is worth."""

from boardsim.english import count, listing
from boardsim.findings.card import CardFindings
from boardsim.present.cards.printed import named_lines, printed_card
from boardsim.present.results import Block, Grid, Text
from boardsim.present.wording import Wording
from boardsim.present.words import if_followed, summary_of


def card_with_figures(found: CardFindings) -> list[Block]:
    playbook = found.playbook
    if not playbook.lines:
        alone = f"No simple line was found that does better than the strategy {playbook.base.label} does alone."
        return [Text(f"{alone} {summary_of(playbook.base)}".strip())]
    return [*figures_of_a_card(found), *printed_card(found.setting.game, playbook)]


def figures_of_a_card(found: CardFindings) -> list[Text]:
    return [_headline(found), *_among_followers(found)]


def _headline(found: CardFindings) -> Text:
    setting, words = found.setting, Wording(found.setting.aim)
    name, baseline = found.yardstick.label, setting.game.baseline
    field, card, yardstick = found.at_home
    who = "an ordinary player" if name == baseline else f"{name} alone"
    table = count(setting.players, "player")
    if setting.players > setting.teams:
        who = "an ordinary team" if name == baseline else f"a team of {name}"
        table += ", and all of a team following it"
    lead = f"With {table}, this card {words.achieves(card)}{' of games' if setting.aim.is_win else ''}"
    if setting.teams > 1:
        lead += f" against {'ordinary players' if field.label == baseline else field.label}"
    sentences = [f"There {who} {words.achieves(yardstick)}."]
    if strong := found.among_strong:
        figures = f"{words.achieves(strong.card)}, and {who} {words.achieves(strong.yardstick).removeprefix('wins ')}"
        sentences.append(f"Against strong players ({strong.field.label}), the card {figures}.")
    return Text(" ".join(sentences), f"{lead}.")


def _among_followers(found: CardFindings) -> list[Text]:
    if not found.adapted:
        return []
    words, rivals = Wording(found.setting.aim), found.setting.teams - 1
    cases = [f"{words.with_margin(gain)} {if_followed(number, rivals)}" for number, gain in found.adapted.items()]
    text = f"In {words.gains}, following the card in place of {found.yardstick.label} gives {listing(cases)}."
    losing = [number for number, gain in found.adapted.items() if gain.sign < 0]
    return [Text(text, f"The card loses {if_followed(losing[0], rivals)}." if losing else "")]


def worth_table(found: CardFindings) -> list[Block]:
    """Returns a table of what each line is worth. It is no part of the card."""
    if not found.worths:
        return []
    setting, words, lines = found.setting, Wording(found.setting.aim), found.playbook.lines
    worths = [(name, found.worths[lines.index(line)]) for name, line in named_lines(found.playbook)]
    worths.sort(key=lambda pair: -pair[1].value)
    rows = [[name, words.with_margin(worth)] for name, worth in worths]
    lost = "wins in 100 games" if setting.aim.is_win else words.gains
    against = setting.against(found.at_home.field)
    key = f"These are the {lost} that the card loses without each line{',' if against else ''}{against}."
    return [Text(f"{key} Margins are 95%.", "What the lines are worth."), Grid(["line", "worth"], rows)]
