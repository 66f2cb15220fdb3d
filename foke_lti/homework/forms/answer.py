"""The forms in which a student writes, assesses their own work and appeals."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from foke_core.assessment.values import MAX_TEXT, OVERALL
from foke_core.content.errors import BadFile
from foke_lti.homework import files
from foke_lti.homework.forms.setting import AS_CODE
from foke_lti.homework.handing_in import File
from foke_lti.homework.models import CONFIDENCE, Homework
from foke_lti.learning.fields import Passage

Kind = Homework.Kind
LONGEST_ANSWER = 10_000
BOXES: dict[str, tuple[Any, int, int]] = {
    Kind.SHORT_ANSWER: (_("Your answer"), LONGEST_ANSWER, 7),
    Kind.ESSAY: (_("Your essay"), MAX_TEXT, 14),
    Kind.CODE: (_("Your code"), MAX_TEXT, 10),
}
REFLECTIONS: dict[str, Any] = {
    Kind.SHORT_ANSWER: _("Which part are you least sure of?"),
    Kind.ESSAY: _("What is strongest in it, and what would you improve next?"),
    Kind.CODE: _("What is your plan, and which input might break it?"),
}
LONGEST_REFLECTION = 2000


class AnswerForm(forms.Form):
    file = forms.FileField(label=_("Or upload a file instead"), required=False)

    def __init__(self, data: Any, uploads: Any, homework: Homework, draft: Any) -> None:
        super().__init__(data, uploads)
        self.kind, said = homework.kind, draft.self_assessment
        self.starter, self.file_text = homework.starter.strip(), ""
        label, self.longest, rows = BOXES[homework.kind]
        self.fields["text"] = text = Passage(
            label=label, max_length=self.longest, rows=rows, required=False, initial=draft.text
        )
        text.widget.attrs |= AS_CODE if homework.kind == Kind.CODE else {}
        kinds = files.suffixes(homework.kind)
        self.fields["file"].widget.attrs["accept"] = ",".join(kinds)
        self.fields["file"].help_text = ", ".join(kinds)

        scales: dict[str, list[tuple[str, Any]]] = {
            each.name: [(f"{level.points:g} {level.name}",) * 2 for level in each.levels]
            for each in homework.criteria
        } or {OVERALL: list(CONFIDENCE.items())}
        self.levels = {f"self{number}": name for number, name in enumerate(scales)}
        for field, name in self.levels.items():
            self.fields[field] = forms.CharField(
                label=_("How sure are you?") if name == OVERALL else name,
                required=False,
                max_length=LONGEST_REFLECTION,
                initial=said.get("levels", {}).get(name),
                widget=forms.Select(choices=[("", _("Choose…")), *scales[name]]),
            )
        self.fields["reflection"] = Passage(
            label=REFLECTIONS[homework.kind],
            max_length=LONGEST_REFLECTION,
            required=False,
            rows=2,
            initial=said.get("reflection"),
        )

    def self_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.levels, "reflection")]

    def typed(self, name: str, longest: int) -> str:
        """As it came, valid or not: a draft keeps even what cannot be handed in."""
        return str(self.data.get(name, ""))[:longest].replace("\r\n", "\n").replace("\0", "")

    def draft(self, longest: int) -> str:
        """What was typed; or if nothing was, the file's text, so that it can be revised here."""
        text = self.typed("text", longest)
        return (self.file_text or text) if text.strip() in ("", self.starter) else text

    @property
    def self_assessment(self) -> dict[str, Any]:
        chosen = {name: self.typed(f, LONGEST_REFLECTION) for f, name in self.levels.items()}
        said = {
            "levels": {name: level for name, level in chosen.items() if level},
            "reflection": self.typed("reflection", 2 * LONGEST_REFLECTION).strip(),
        }
        return {name: value for name, value in said.items() if value}

    def clean_file(self) -> list[File]:
        if not (upload := self.cleaned_data["file"]):
            return []
        try:
            files.check_file(self.kind, upload.name, upload.size)
            name, data = upload.name, upload.read()
            text = "" if files.is_document(name) else files.text_of(name, data)
            files.check_length(len(text), self.longest)
        except BadFile as error:
            raise forms.ValidationError(str(error)) from None
        self.file_text = text
        return [(name, data)]

    def clean(self) -> None:
        if self.cleaned_data.get("file"):
            self.cleaned_data["text"] = ""
        elif not self.errors and self.cleaned_data["text"] in ("", self.starter):
            self.add_error("text", _("Write something, or choose a file."))


class AppealForm(forms.Form):
    reason = Passage(
        label=_("What should your teacher look at again, and why?"), max_length=3000, rows=3
    )
