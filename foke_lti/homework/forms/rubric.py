"""Writing a rubric, and linking its criteria to concepts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from foke_core.content.rubric import Criterion, Level
from foke_lti.courses.models import Concept
from foke_lti.courses.trees import by_tree
from foke_lti.learning.fields import Passage

MOST_CRITERIA, MOST_LEVELS = 30, 20
_LEVEL = re.compile(
    r"(\d{1,4}(?:[.,]\d{1,2})?)(?:\s*(?:points?|puntos?|pts?)\b)?[\s:.)=-]+(\S.*)", re.I
)


def _written(level: Level) -> str:
    words = ": ".join(filter(None, [level.name, level.description])) or gettext("Level")
    return f"{level.points:g} {' '.join(words.split())}"


class CriterionForm(forms.Form):
    name = forms.CharField(label=_("Criterion"), max_length=500, required=False)
    description = Passage(label=_("What it asks for"), max_length=2000, required=False, rows=2)
    levels = Passage(label=_("Levels"), max_length=20_000, required=False, rows=5)

    def __init__(self, *args: Any, choices: list[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Those that it has, and room for one more.
        linked = self.initial.get("concepts", [])
        for number, id in enumerate([*linked, None]):
            self.fields[f"concept{number}"] = forms.TypedChoiceField(
                label=_("Another concept") if number else _("Concept that it shows"),
                choices=[("", pgettext("concept", "None")), *choices],
                coerce=int,
                required=False,
                initial=id,
            )

    def has_changed(self) -> bool:
        return True

    def clean_levels(self) -> list[Level]:
        levels = []
        for line in filter(None, map(str.strip, self.cleaned_data["levels"].splitlines())):
            if not (found := _LEVEL.fullmatch(line)):
                raise forms.ValidationError(
                    _("Begin “{line}” with its points: 3 Strong: …").format(line=line[:40])
                )
            name, _colon, description = found[2].partition(": ")
            points = float(found[1].replace(",", "."))
            levels.append(Level(points=points, name=name, description=description))
        return sorted(levels, key=lambda level: -level.points)

    def clean(self) -> None:
        name, levels = self.cleaned_data.get("name"), self.cleaned_data.get("levels")
        if name and levels is not None and not 2 <= len({v.points for v in levels}) <= MOST_LEVELS:
            self.add_error(
                "levels",
                _("Give from 2 to {most} levels with different points.").format(most=MOST_LEVELS),
            )


class _Criteria(forms.BaseFormSet):
    def clean(self) -> None:
        names = [name for form in self.forms if (name := form.cleaned_data.get("name"))]
        if len(set(names)) < len(names):
            raise forms.ValidationError(_("Two criteria have the same name."))

    def read(self) -> tuple[list[Criterion], dict[str, list[int]]]:
        rows = [form.cleaned_data for form in self.forms if form.cleaned_data["name"]]
        concepts = {
            row["name"]: [id for name, id in row.items() if name.startswith("concept") and id]
            for row in rows
        }
        return [Criterion.model_validate(row) for row in rows], concepts


def rubric_form(
    data: Any,
    criteria: Sequence[Criterion],
    linked: Mapping[str, list[Concept]],
    concepts: Sequence[Concept],
) -> Any:
    initial = [
        {
            "name": each.name,
            "description": each.description,
            "levels": "\n".join(map(_written, each.levels)),
            "concepts": [concept.id for concept in linked.get(each.name, [])],
        }
        for each in criteria
    ]
    choices = [
        (tree.root.name, [(each.id, each.name) for each in tree.concepts])
        for tree in by_tree(concepts)
    ]
    factory = forms.formset_factory(
        CriterionForm,
        _Criteria,
        max_num=MOST_CRITERIA,
        absolute_max=MOST_CRITERIA,
        validate_max=True,
    )
    return factory(data, initial=initial, form_kwargs={"choices": choices})


def usable(criteria: Sequence[Criterion]) -> list[Criterion]:
    """An LMS allows criteria that are worth nothing, penalties, and two of one name."""
    found: dict[str, Criterion] = {}
    for each in criteria[:MOST_CRITERIA]:
        name = " ".join(each.name.split())[:490] or gettext("Criterion")
        name = f"{name} ({len(found) + 1})" if name in found else name
        levels = sorted((v for v in each.levels if v.points >= 0), key=lambda v: -v.points)
        if levels and levels[0].points > 0:
            levels += [Level(points=0, name=gettext("Not met"))] * (
                levels[0].points == levels[-1].points
            )
            found[name] = each.model_copy(update={"name": name, "levels": levels})
    return list(found.values())
