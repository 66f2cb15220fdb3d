"""A new model, job or use of the LLM must not slip past the privacy tools."""

import re
from inspect import signature
from pathlib import Path

from django.apps import apps
from django.db.models import SET_NULL, FileField

import foke_lti
from foke_lti.courses.models import Member
from foke_lti.integration.copying.rows import references
from foke_lti.lms.models import Institution, Registration
from foke_lti.lms.outbox.lanes import run_lane
from foke_lti.privacy.graph import path_to, personal_models
from foke_lti.privacy.inventory import IMPERSONAL, PERSONAL
from foke_lti.site.admin.queues import SUBJECTS, declared

ADVICE = "Decide in foke_lti/privacy/inventory.py."
MODELS = [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label != "sandbox"]


def names_a_user(model):
    return any(field.name in ("user_id", "email") for field in model._meta.fields)


def test_every_model_is_personal_or_is_said_not_to_be():
    personal = {m._meta.label for m in MODELS if path_to(m, Member) or names_a_user(m)}
    assert personal == set(PERSONAL), ADVICE
    others = {m._meta.label for m in MODELS if not m._meta.auto_created} - personal
    assert others == set(" ".join(IMPERSONAL.values()).split()), ADVICE


def test_deleting_a_member_reaches_every_personal_row_and_is_never_blocked():
    personal = set(personal_models())
    for model in personal:
        assert path_to(model, Member) or path_to(model, Registration), model
        # Django leaves a deleted row's file behind.
        assert not any(isinstance(field, FileField) for field in model._meta.fields), model
        assert all(hasattr(model, name) for name in PERSONAL[model._meta.label].own.split()), model
    for model in set(MODELS) - personal:
        for field in references(model):
            if field.related_model in personal:
                assert field.remote_field.on_delete is SET_NULL, field


def test_every_job_can_be_traced_to_its_institution():
    for job in declared():
        if job is not run_lane and job.name.startswith("foke_lti."):
            (parameter,) = signature(job.function).parameters
            assert parameter in SUBJECTS, "Add it in foke_lti/site/admin/queues.py."
            assert path_to(apps.get_model(SUBJECTS[parameter]), Institution), job.name


def test_one_module_loads_the_llm():
    root = Path(foke_lti.__file__).parent
    loading = re.compile(r"\b(load_chat|LocalChat|init_chat_model)\b")
    found = [path for path in root.rglob("*.py") if loading.search(path.read_text())]
    # `foke doctor` only says hello to it.
    assert set(found) == {root / "courses/ai.py", root / "site/operations/doctor/engine.py"}
