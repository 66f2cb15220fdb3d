"""A new model or field must not be forgotten by the copy, or carry students into it."""

from django.apps import apps
from django.db.models import DateField

from foke_lti.courses.models import Course
from foke_lti.integration.copying.inventory import COPIED, LEFT_BEHIND, RESET
from foke_lti.integration.copying.rows import owners, references

ADVICE = "Decide in foke_lti/integration/copying/inventory.py."


def reaching(roots, *, optional):
    """The roots, and every model that refers to them however indirectly."""
    found = set(roots)
    while more := {
        model
        for model in apps.get_models()
        for field in references(model)
        if field.related_model in found and model not in found and (optional or not field.null)
    }:
        found |= more
    return found


def test_each_model_of_a_course_is_copied_or_left_behind_on_purpose():
    copied = set(map(apps.get_model, COPIED))
    left = reaching(map(apps.get_model, LEFT_BEHIND), optional=False)
    undecided = reaching([Course], optional=True) - {Course} - copied - left
    assert not sorted(model._meta.label for model in undecided), ADVICE
    assert not copied & left, ADVICE


def test_each_copied_model_comes_after_what_it_needs():
    done = {Course}
    for model in map(apps.get_model, COPIED):
        assert owners(model), model
        assert {f.related_model for f in references(model) if not f.null} <= done, model
        done.add(model)


def test_no_date_of_the_old_term_comes_along():
    dates = [
        f"{label}.{field.name}"
        for label in COPIED
        for field in apps.get_model(label)._meta.fields
        if isinstance(field, DateField) and not (field.auto_now or field.auto_now_add)
        if field.name not in RESET.get(label, ())
    ]
    assert not dates, ADVICE
