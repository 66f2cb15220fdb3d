from datetime import timedelta

import pytest
from django.utils import timezone

from tests.connectors.conftest import campus, prompt_server
from tests.site.conftest import course_in_use
from tests.tutor.conftest import llm

__all__ = ["campus", "course_in_use", "llm", "prompt_server"]


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    """So that a search of the stored files meets none of another test's."""
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def days_later(monkeypatch):
    """Call it to move the clock on from now."""
    now = timezone.now
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=days))
