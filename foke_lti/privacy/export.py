"""A person's data as a zip file: a JSON file for each kind of record, and the files they sent."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import SET_NULL, Model, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.models import Course, Member
from foke_lti.homework.assignments import shown_to
from foke_lti.homework.models import Attachment
from foke_lti.integration.copying.rows import references
from foke_lti.privacy.graph import held, path_to, personal_models
from foke_lti.privacy.inventory import OF_OTHERS, PERSONAL

# What a reference to a part of the course is written as, in place of its id.
NAMES = {
    "courses.Course": "context__title",
    "courses.Group": "name",
    "courses.Concept": "name",
    "courses.Question": "name",
    "learning.Link": "title",
    "homework.Homework": "link__title",
    "tutor.Tutor": "name",
    "lms.Column": "label",
}
# Fields that a student's pages do not show in these rows.
_OPEN_FEEDBACK = Q(homework__early_feedback=True, homework__link__is_open=True, mark=None)
_MASKED = {
    "learning.Evidence": (Q(question__is_open=False), ["question", "score", "given"]),
    "homework.Submission": (~_OPEN_FEEDBACK, ["feedback", "wording"]),
}


def export(members: Sequence[Member], *, complete: bool) -> IO[bytes]:
    """Unless it is `complete`, it holds only what the student's own pages could show them."""
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        listed = []
        for model in personal_models():
            if records := list(_records(archive, model, members, complete)):
                listed.append((name := f"{model._meta.label}.json", len(records), _about(model)))
                _write(archive, name, records)
        if complete and (acts := list(_acts(members))):
            _write(archive, "acts.json", acts)
        page = {"listed": listed, "complete": complete, "at": timezone.now()}
        archive.writestr("README.txt", render_to_string("privacy/readme.txt", page))
    file.seek(0)
    return file


def _about(model: type[Model]) -> str:
    return _(PERSONAL[model._meta.label].category)


def _write(archive: ZipFile, name: str, records: list[dict[str, Any]]) -> None:
    archive.writestr(name, json.dumps(records, cls=DjangoJSONEncoder, indent=1, ensure_ascii=False))


def _records(
    archive: ZipFile, model: type[Model], members: Sequence[Member], complete: bool
) -> Iterator[dict[str, Any]]:
    label, rows = model._meta.label, held(model, members)
    fields, own = _fields(model), PERSONAL[label].own.split()
    masked: set[int] = set()
    mask: list[str] = []
    if not complete:
        if not own:
            return
        fields = {name: lookup for name, lookup in fields.items() if name in own}
        rows = _known_to_student(rows, members)
        where, mask = _MASKED.get(label, (Q(pk__in=[]), []))
        masked = set(rows.filter(where).values_list("pk", flat=True))
    # Such as today's mastery, which the row works out.
    derived = [name for name in own if isinstance(getattr(model, name), property)]
    objects = rows.in_bulk() if derived else {}
    for pk, *values in rows.values_list("pk", *fields.values()).iterator(chunk_size=20):
        record = {"id": pk} | dict(zip(fields, values, strict=True))
        record |= {name: getattr(objects.get(pk), name, None) for name in derived}
        if model is Attachment:
            record["data"] = _attach(archive, record)
        yield {
            name: b64encode(value).decode() if isinstance(value, bytes | memoryview) else value
            for name, value in record.items()
            if not (pk in masked and name in mask)
        }


def _fields(model: type[Model]) -> dict[str, str]:
    """The lookup that gives each field's value."""
    fields = {f.name: f.name for f in model._meta.fields if f.is_relation or not f.primary_key}
    for field in references(model):
        other = field.remote_field.model
        if other is Member and field.name != path_to(model, Member):
            del fields[field.name]
        elif name := NAMES.get(other._meta.label):
            fields[field.name] = f"{field.name}__{name}"
    others = OF_OTHERS.get(model._meta.label, ())
    return {name: lookup for name, lookup in fields.items() if name not in others}


def _known_to_student(rows: QuerySet[Any], members: Sequence[Member]) -> QuerySet[Any]:
    match rows.model._meta.label:
        case "learning.Evidence":
            return rows.filter(hidden=False, superseded=False)
        case "homework.Mark":
            shown = [homework.pk for member in members for homework in shown_to(member)]
            return rows.filter(released_at__isnull=False, submission__homework__in=shown)
    return rows


def _attach(archive: ZipFile, record: dict[str, Any]) -> str:
    """A student chose the name, so it must not be able to leave the folder."""
    name = re.sub(r"[^\w.-]+", "_", record["name"])[-80:]
    archive.writestr(path := f"files/{record['id']}-{name}", bytes(record["data"]))
    return path


def _acts(members: Sequence[Member]) -> Iterator[dict[str, Any]]:
    """Other people's rows that say what this person did, such as the marks that they released."""
    for relation in Member._meta.get_fields(include_hidden=True):
        if getattr(relation, "on_delete", None) is SET_NULL:
            model: Any = relation.related_model
            name = relation.remote_field.name  # type: ignore[union-attr]
            rows = model._base_manager.filter(**{f"{name}__in": members})
            course = f"{path_to(model, Course)}__context__title"
            for pk, title in rows.values_list("pk", course):
                yield {"record": model._meta.label, "id": pk, "as": name, "course": title}
