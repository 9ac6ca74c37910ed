"""Writes the file from which a game's guide, answers and cards are printed at once."""

from pathlib import Path

from boardsim.analysis.playbook import shipped_playbook
from boardsim.analysis.playbook_card.measured import measured_card
from boardsim.analysis.report.answers import answer_section
from boardsim.analysis.report.sections import guide_of
from boardsim.analysis.report.study import Study
from boardsim.analysis.shipped_pages import Page, Pages
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.experiment.experiment import Experiment
from boardsim.files.whole_files import write_file
from boardsim.players.shipped_cards import CARD, POCKET_CARD, card_files
from boardsim.present.cards.figures import figures_of_a_card
from boardsim.present.results import Text


def ship(study: Study, path: Path) -> None:
    sections = guide_of(study)
    answers = {
        answer.question: Page.of(answer.title, [answer_section(number, answer)._replace(heading="")])
        for number, answer in enumerate(study.answers, 1)
        if answer not in study.unsettled
    }
    with cache_scope():
        figures = {name: _figures_by_count(study, name) for name in (CARD, POCKET_CARD)}
    guide = Page.of(study.plan.title, sections) if sections else None
    anchors = dict(study.plan.guide.anchors) if study.plan.guide else {}
    pages = Pages(guide=guide, guide_anchors=anchors, answers=answers, card_figures=figures)
    write_file(path, pages.model_dump_json(indent=1) + "\n")


def _figures_by_count(study: Study, name: str) -> dict[int, list[Text]]:
    """At the report's own table, the figures are those that the report gives."""
    usual, figures = study.plan.setting, {}
    for players in card_files(usual.game, name):
        setting = usual.but(players)
        found = study.card if name == CARD else study.pocket_card
        if players != usual.players or found is None:
            playbook = shipped_playbook(setting, name)
            assert playbook is not None
            found = measured_card(Experiment(setting, "playbook"), playbook, setting.field(None), study.plan.games)
        figures[players] = figures_of_a_card(found)
    return figures
