"""A restored installation beside an LMS that has moved on since the backup."""

import pytest
from django.core.management import call_command
from django.utils import timezone

from foke_lti.lms.models import Delivery
from foke_lti.lms.outbox.lanes import wake
from foke_lti.site.backup.saving import back_up
from tests.lms.conftest import book, no_delayed_answers, recording_handler  # noqa: F401


@pytest.fixture
def restore(book, monkeypatch):  # noqa: F811
    """Call it with marks to put back. Only they go back, since the LMS shares this database."""

    def run(marks, path):
        manifest = back_up(path)

        def put_back(*_, **__):
            for mark in marks:
                mark.save()
            return manifest

        monkeypatch.setattr("foke_lti.site.management.commands.restore.restore", put_back)
        call_command("restore", path)
        for mark in marks:
            wake(mark.column.context)
        book.later()

    return run


def test_a_waiting_mark_arrives_once_whether_or_not_it_was_sent(book, restore, tmp_path):  # noqa: F811
    first, second, unsent = book.students(3)
    book.send(0.2, "Draft", second, submitted_at=timezone.now())
    for student in (first, second):
        book.post(0.8, "Good", student, submitted_at=timezone.now())
    marks = list(Delivery.objects.all())
    book.work()
    book.post(0.8, "Good", unsent, submitted_at=timezone.now())
    calls = book.calls()

    restore(marks, tmp_path / "backup.zip")
    assert (book.calls() - calls, book.summary.sent) == (1, 3)
    for student in (first, second, unsent):
        assert book.grade(student).comments.count("Good") == 1
        book.send(0.9, "Better", student)
        assert book.grade(student).score == 9
