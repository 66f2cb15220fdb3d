"""A form for each edit of one concept. `apply` makes the edit and says what it did."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy, pgettext_lazy

from foke_core.forest.editing import edits
from foke_core.forest.editing.values import Place
from foke_core.forest.values import Source
from foke_core.formats.maps.values import LONGEST_NAME, LONGEST_TEXT
from foke_lti.courses.map import actions, ties
from foke_lti.courses.map.changes import editing
from foke_lti.courses.map.outline import Item, Outline
from foke_lti.courses.models import Question
from foke_lti.courses.views.inputs import ids_in

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_QUESTIONS = 200  # offered in a split


class NameField(forms.CharField):
    def __init__(self, label: "StrOrPromise") -> None:
        widget = forms.TextInput({"autofocus": True})
        super().__init__(label=label, max_length=LONGEST_NAME, widget=widget)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class DefinitionField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=gettext_lazy("Definition"),
            max_length=LONGEST_TEXT,
            required=False,
            widget=forms.Textarea({"rows": 4}),
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class OtherConcept(forms.CharField):
    """A key, which the edit itself checks. Templates draw the menu, as a widget is slow to."""

    def __init__(self) -> None:
        super().__init__(required=False)


class Edit(forms.Form):
    verb: "StrOrPromise"

    def __init__(self, outline: Outline, item: Item, data: QueryDict | None) -> None:
        self.outline, self.item, self.course = outline, item, outline.state.course
        self.destination = item.address
        super().__init__(data, initial=self.start())
        self.sent = data or QueryDict()

    def start(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    def apply(self) -> str: ...

    @property
    def other_key(self) -> str:
        return self.cleaned_data["other"]

    def end_at(self, key: str | None, otherwise: str) -> None:
        other = self.outline.items.get(key or "")
        self.destination = other.address if other else otherwise


class Rename(Edit):
    verb = gettext_lazy("Save")
    name, definition = NameField(gettext_lazy("Name")), DefinitionField()

    def start(self) -> dict[str, Any]:
        return {"name": self.item.name, "definition": self.item.node.definition}

    def apply(self) -> str:
        with editing(self.course) as change:
            change.summary = edits.describe(change.map, self.item.key, **self.cleaned_data)
        return change.summary


class Move(Edit):
    verb = gettext_lazy("Move")
    other = OtherConcept()

    def start(self) -> dict[str, Any]:
        return {"other": self.item.node.parent}

    def apply(self) -> str:
        with editing(self.course) as change:
            change.summary = edits.move(change.map, self.item.key, self.other_key or None)
        return change.summary


class Merge(Edit):
    verb = gettext_lazy("Merge")
    other = OtherConcept()

    def apply(self) -> str:
        self.end_at(self.other_key, self.destination)
        return actions.merge(self.course, self.item.key, self.other_key or self.item.key)


class Split(Edit):
    verb = gettext_lazy("Split")
    name = NameField(gettext_lazy("Name of the new concept"))

    def questions(self) -> list[tuple[Question, bool]]:
        rows = self.course.questions.filter(tags__concept=self.item.id).select_related("version")
        picked = ids_in(self.sent, "question")
        return [(row, row.id in picked) for row in rows.order_by("id")[:MOST_QUESTIONS]]

    def passages(self) -> list[tuple[Place, str, bool]]:
        sent = self.sent.getlist("passage")
        return [(x, value_of(x), value_of(x) in sent) for x in self.item.node.sources]

    def apply(self) -> str:
        places = [place for place, _, picked in self.passages() if picked]
        name, questions = self.cleaned_data["name"], ids_in(self.sent, "question")
        return actions.split(self.course, self.item.key, name, places, questions)


class Delete(Edit):
    verb = gettext_lazy("Delete")
    with_parts = forms.BooleanField(required=False)
    other = OtherConcept()

    def start(self) -> dict[str, Any]:
        return {"other": self.item.node.parent, "with_parts": True}

    def uses(self) -> dict[str, Any]:
        items = self.item.whole
        questions = self.course.questions.filter(tags__concept__in=[item.id for item in items])
        keys = {item.key for item in items}
        return {
            "confirmed": questions.filter(confirmed=True).distinct().count(),
            "work": sorted({title for key, title in ties.set_work(self.course) if key in keys}),
        }

    def apply(self) -> str:
        self.end_at(self.item.node.parent, self.outline.address)
        with_parts, heir = self.cleaned_data["with_parts"], self.other_key or None
        return actions.delete(self.course, self.item.key, with_parts=with_parts, heir=heir)


class AddLink(Edit):
    verb = pgettext_lazy("verb", "Link")
    how = forms.ChoiceField(
        choices=[
            ("needs", gettext_lazy("builds on")),
            ("leads", gettext_lazy("is needed for")),
            ("related", gettext_lazy("is related to")),
        ]
    )
    other = OtherConcept()
    reason = forms.CharField(
        label=gettext_lazy("Why (optional)"), max_length=LONGEST_NAME, required=False
    )

    def apply(self) -> str:
        how, reason = self.cleaned_data["how"], self.cleaned_data["reason"]
        first, second = self.item.key, self.other_key or self.item.key
        if how == "needs":
            first, second = second, first
        with editing(self.course) as change:
            if how == "related":
                change.summary = edits.link(change.map, "related", first, second)
            else:
                change.summary = edits.link(change.map, "prerequisite", first, second, reason)
        return change.summary


class ChooseMaterial(Edit):
    verb = gettext_lazy("Save")

    def passages(self) -> list[tuple[Place, str, bool]]:
        return [(place, value_of(place), True) for place in self.item.node.sources]

    def lessons(self) -> list[tuple[str, list[tuple[str, str]]]]:
        headings = self.outline.state.headings
        return [
            (title, [(f"{i} {name}", text) for i, text in enumerate(headings[name])])
            for name, title in self.course.lessons.values_list("name", "title")
            if name in headings
        ]

    def apply(self) -> str:
        sent = (value.partition(" ") for value in self.sent.getlist("passage"))
        sources = [
            Source(lesson=lesson, section=int(number))
            for number, _, lesson in sent
            if number.isdecimal() and len(number) < 9
        ]
        with editing(self.course) as change:
            places = change.material.places(sources)
            change.summary = edits.set_sources(change.map, self.item.key, places)
        return change.summary


class Add(forms.Form):
    name, definition, other = NameField(gettext_lazy("Name")), DefinitionField(), OtherConcept()


def value_of(place: Place) -> str:
    return f"{place.section} {place.lesson}"


EDITS: dict[str, type[Edit]] = {
    "rename": Rename,
    "move": Move,
    "merge": Merge,
    "split": Split,
    "delete": Delete,
    "link": AddLink,
    "material": ChooseMaterial,
}
