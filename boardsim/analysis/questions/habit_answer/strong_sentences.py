"""Says what the strongest program does about a habit. That is a report on it, and no advice."""

from boardsim.analysis.questions.habit_answer.evidence import Evidence
from boardsim.analysis.questions.habit_answer.moments import StrongPlayMoments
from boardsim.analysis.questions.habit_answer.rule_words import share_words, when
from boardsim.present.results import Text
from boardsim.present.verdicts import say
from boardsim.present.wording import WINS

LEAD = "What the strongest program does."


def strong_play(evidence: Evidence) -> list[Text]:
    moments = evidence.moments
    if moments is None:
        return []
    does = f"opts for {moments.choice.name}" if moments.choice.name else "chooses such a move"
    if moments.share_taken == 0:
        return [Text(f"It never {does}.", LEAD)]
    text = f"It {does} {share_words(moments.share_taken)} of the time"
    if moments.gain is None:
        return [Text(f"{text}. {_most_often(moments)}".strip(), LEAD)]
    text += f", {say('judgment', moments.gain.verdict, cost=WINS.size(moments.gain.gain))}."
    if moments.gain.verdict != "better":
        return [Text(text, LEAD)]
    caution = "These figures depend on the rest of its play, so you would not get them by copying this one habit."
    return [Text(f"{text} {_its_rule(moments)} {caution} {_in_doubt(evidence)}", LEAD)]


def _its_rule(moments: StrongPlayMoments) -> str:
    if not (moments.has_rule and moments.kept):
        return f"No short rule says when: none keeps even a third of those wins. {_most_often(moments)}".strip()
    rule = f"exactly when {when(moments.conditions)}" if moments.conditions else "every time"
    kept = "all" if moments.share_kept >= 0.995 else f"about {moments.share_kept:.0%}"
    figure = "" if kept == "all" else f": {WINS.size(moments.kept.gain)}"
    return f"If it does so {rule}, it keeps {kept} of those wins{figure}."


def _most_often(moments: StrongPlayMoments) -> str:
    inside, outside = moments.shares_taken
    if not moments.conditions or inside <= outside:
        return ""
    shares = f"{share_words(inside)} of the time then, and {share_words(outside)} otherwise"
    return f"It does so most when {when(moments.conditions)} ({shares})."


def _in_doubt(evidence: Evidence) -> str:
    if evidence.advice or evidence.never or len(evidence.subject.choices) > 1:
        return "Keep to the advice above."
    return "When in doubt, don't."
