"""Whose a row is, by following the models' references."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.db.models import CASCADE, Model, Q, QuerySet

from foke_lti.courses.models import Member
from foke_lti.integration.copying.rows import references
from foke_lti.lms.models import Context, Registration
from foke_lti.privacy.inventory import PERSONAL


def path_to(model: type[Model], target: type[Model]) -> str | None:
    """The shortest lookup from a row to the `target` that it is deleted with."""
    if model is target:
        return "pk"
    waiting, seen = [(model, "")], {model}
    for step, path in waiting:
        # A reference that may be empty owns a row only if it leads straight to the target.
        for field in references(step):
            other = field.remote_field.model
            if field.remote_field.on_delete is not CASCADE:
                continue
            if other is target:
                return path + field.name
            if other not in seen and not field.null:
                seen.add(other)
                waiting.append((other, f"{path}{field.name}__"))
    return None


def personal_models() -> Iterator[type[Model]]:
    return map(apps.get_model, PERSONAL)


def held(model: type[Model], members: Sequence[Member]) -> QuerySet[Any]:
    """The members' rows. Those of the LMS layer, which knows no member, go by the LMS's user id."""
    rows = model._base_manager.order_by("pk")
    if path := path_to(model, Member):
        return rows.filter(**{f"{path}__in": [member.pk for member in members]})
    in_course, in_lms, theirs = path_to(model, Context), path_to(model, Registration), Q(pk__in=[])
    for member in members:
        context = member.course.context
        place = {in_course: context.pk} if in_course else {f"{in_lms}": context.registration_id}
        theirs |= Q(user_id=member.user_id, **place)
    return rows.filter(theirs)


def counts_of(members: Sequence[Member]) -> list[tuple[str, int]]:
    """How many rows there are in each category."""
    counts = dict.fromkeys((holding.category for holding in PERSONAL.values()), 0)
    for model in personal_models():
        counts[PERSONAL[model._meta.label].category] += held(model, members).count()
    return list(counts.items())
