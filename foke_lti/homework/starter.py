"""The rubric that is offered for an essay that has none yet."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from foke_core.content.rubric import Criterion, Level


def _criterion(name: str, description: str, *levels: str) -> Criterion:
    names = (
        pgettext("level", "Strong"),
        pgettext("level", "Sound"),
        pgettext("level", "Partial"),
        pgettext("level", "Missing"),
    )
    listed = zip((3, 2, 1, 0), names, levels, strict=True)
    made = [Level(points=points, name=word, description=text) for points, word, text in listed]
    return Criterion(name=name, description=description, levels=made)


def starter_rubric() -> list[Criterion]:
    return [
        _criterion(
            pgettext("criterion", "Argument"),
            _("Answers the question with a clear claim."),
            _("A precise claim, kept up throughout"),
            _("A clear claim"),
            _("A vague or shifting claim"),
            _("No claim"),
        ),
        _criterion(
            pgettext("criterion", "Evidence"),
            _("Supports the claim with reasons and examples."),
            _("Specific evidence, each piece explained"),
            _("Relevant evidence"),
            _("General statements"),
            _("No support"),
        ),
        _criterion(
            pgettext("criterion", "Organisation"),
            _("Paragraphs and links lead the reader through."),
            _("Each paragraph builds on the last"),
            _("A sensible order"),
            _("Hard to follow in places"),
            _("No order"),
        ),
    ]
