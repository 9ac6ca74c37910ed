"""Lays a study out as the sections of a report: any guide, the findings for players and for designers, the methods."""

from importlib.metadata import version
from platform import python_version
from typing import TYPE_CHECKING

import pandas as pd

from boardsim.analysis.explanation import Explanation
from boardsim.analysis.report.answers import answer_sections, folded_examples, overview
from boardsim.analysis.report.guide import guide_sections, shown_position
from boardsim.analysis.report.guide_file import shows_the_card
from boardsim.analysis.report.study import Study
from boardsim.analysis.tournament import Tournament
from boardsim.engine.model.rule_options import spell_option
from boardsim.english import count
from boardsim.experiment.strongest import strongest
from boardsim.players.shipped_cards import CARD, POCKET_CARD
from boardsim.present.cards.figures import card_with_figures
from boardsim.present.claims import table_of_claims
from boardsim.present.pages import Fold, Part, Picture, Section
from boardsim.present.plots.grids import score_distributions
from boardsim.present.plots.intervals import figures, ratings
from boardsim.present.plots.style import colors_for
from boardsim.present.results import Steps, Text, Verbatim
from boardsim.present.wording import Wording
from boardsim.present.words import summary_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def sections_of(study: Study, command: str) -> list[Section]:
    opening = guide_of(study) or _opening(study)
    sections = [*opening, *overview(study.answers), *answer_sections(study.answers, study.unsettled)]
    card = Section("card", "A card to take to the table", card_with_figures(study.card))
    if not study.guide:
        sections.insert(len(opening), card)
    elif not shows_the_card(study.guide.guide):
        sections.append(card)
    if study.turns:
        turns = [
            part for seen, steps in study.turns for part in (shown_position(seen, "A turn by the card"), Steps(steps))
        ]
        sections.append(Section("turns", "The card at work", turns))
    sections.append(Section("strategies", "The strategies in this report", _strategies(study)))
    if study.explanation:
        sections.append(Section("strong-play", "What strong players do differently", _strong_play(study.explanation)))
    return [
        *sections,
        Section("ranking", "Ranking", _ranking(study)),
        Section("methods", "Methods", _methods(study, command)),
    ]


def guide_of(study: Study) -> list[Section]:
    """Returns the experiment's own text, or no sections if it has none."""
    if not study.guide:
        return []
    cards = {CARD: study.card} | ({POCKET_CARD: study.pocket_card} if study.pocket_card else {})
    return guide_sections(study.guide, cards)


def _opening(study: Study) -> list[Section]:
    return [Section("opening", "", [study.explanation.in_brief()])] if study.explanation else []


def ratings_figure(study: Study) -> "Figure":
    words = Wording(study.plan.setting.aim)
    if not study.tournament:
        rows = [{"strategy": name, **words.columns(rate)} for name, rate in study.rates.items()]
        return figures(pd.DataFrame(rows), None, "Each strategy in every seat", _colors(study), words)
    return ratings(study.tournament.ratings, "Ratings", _colors(study), words)


def _colors(study: Study) -> dict[str, str]:
    return colors_for(strategy.label for strategy in study.plan.strategies)


def _strategies(study: Study) -> list[Part]:
    """Introduces the ordinary and the strong player, and under a fold every other strategy that the report names."""
    setting = study.plan.setting
    main = {"The ordinary player": setting.player(setting.game.baseline)}
    if strong := strongest(setting):
        main["The strong player"] = strong
    parts: list[Part] = [Text(summary_of(player), f"{role} is {player.label}.") for role, player in main.items()]

    named = list(study.plan.strategies)
    for question in study.plan.questions:
        named += [question.field, *question.fields, *question.baselines]
    introduced = {player.label for player in main.values()}
    others = {player.label: summary_of(player) for player in named if player.label not in introduced}
    if others:
        descriptions = [Text(text or "It has no description.", f"{name}:") for name, text in others.items()]
        parts.append(Fold("The others", descriptions))
    return parts


def _strong_play(explanation: Explanation) -> list[Part]:
    return [*explanation.account(), *folded_examples("Examples", explanation.captioned_examples())]


def _ranking(study: Study) -> list[Part]:
    tournament = study.tournament
    if not tournament:
        return [
            Picture(ratings_figure(study), "Each strategy's figure, with its interval"),
            Fold("Scores", [_scores(study)]),
        ]
    matchups = Picture(tournament.plot(), "Each strategy alone against a field of each other")
    return [
        Picture(ratings_figure(study), "Ratings with intervals"),
        *_on_the_strongest(study, tournament),
        Fold("The ratings as a table", tournament.ranking_blocks()),
        Fold("Match-ups", [matchups, *tournament.invasion_blocks()]),
        Fold("Scores", [_scores(study)]),
    ]


def _on_the_strongest(study: Study, tournament: Tournament) -> list[Text]:
    """Returns a remark if the ratings put another strategy above the game's strongest."""
    strong = strongest(study.plan.setting)
    rated = tournament.ratings.set_index("strategy")
    if strong is None or strong.label not in rated.index[1:]:
        return []
    top = rated.index[0]
    name = strong.label
    if rated.low[top] <= rated.high[name]:
        return [Text(f"These games cannot tell the ratings of {top} and {name} apart.")]
    return [Text(f"At this table {top} is rated above {name}, which is the game's strongest only as a rule.")]


def _scores(study: Study) -> Picture:
    game = study.plan.setting.game
    best_first = study.tournament.ratings.strategy if study.tournament else study.rates
    scores = {name: study.scores[name] for name in best_first}
    label = f"Final score ({'low' if game.low_score_wins else 'high'} wins)"
    field = study.plan.field.label if study.plan.field else game.baseline
    title = f"Each alone against {field}" if study.tournament else "Each in every seat"
    return Picture(score_distributions(scores, _colors(study), label, title), f"Final scores. {title}")


def _methods(study: Study, command: str) -> list[Part]:
    setting = study.plan.setting
    versions = ", ".join(f"{name} {version(name)}" for name in ("boardsim", "numba", "numpy"))
    options = ", ".join(f"{name}={spell_option(value)}" for name, value in setting.rules.options.items())
    origin = "The card is the one that comes with the game, measured again."
    if study.searched:
        origin = f"The card was found in {count(study.searched, 'game')}; the command playbook searches for longer."
    claims = [Fold("The guide's claims", [table_of_claims(study.guide.claims)])] if study.guide else []
    return [
        Text(
            "A strategy plays each deal from every seat. Whatever was picked as the best was played again on fresh "
            f"deals, and only that figure is given. Intervals and margins are 95%. {origin}"
        ),
        *claims,
        Text("This command writes the report again:"),
        Verbatim(command),
        Text(f"{setting.seed}, which fixes every deal.", "Seed:"),
        Text(f"version {setting.game.version}; {options or 'no options'}.", "Rules:"),
        Text(f"{versions}, Python {python_version()}.", "Versions:"),
    ]
