"""The LMS's pages and files as lessons. They arrive private, and leave when the LMS hides them."""

import random
from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext

from foke_core.content.errors import BadFile
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.web import Beside, read_html
from foke_core.formats.reading import check_size, read_file
from foke_core.formats.text import decode
from foke_lti.courses.images import save_images
from foke_lti.courses.material import open_lessons, remove_lesson, save_lessons
from foke_lti.courses.models import Course
from foke_lti.integration.models import PulledFile
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.lms.errors import LmsError, Throttled, Unavailable
from foke_lti.lms.native import File

REFUSED = "refused "  # begins the stamp of a file that the LMS would not send


def withdraw_hidden(course: Course, listed: list[File]) -> None:
    """Even a private lesson lends its headings to the map, so a pulled one is removed."""
    hidden = course.pulled_files.exclude(lms_id__in=[file.id for file in listed])
    for row in hidden.select_related("lesson"):
        lesson = row.lesson
        if not (row.stamp or row.problem or (lesson and lesson.is_open)):
            continue
        changes = {"stamp": "", "problem": "", "reopen": bool(lesson and lesson.is_open)}
        hidden.filter(id=row.id).update(**changes)
        if lesson:
            open_lessons(course, course.lessons.filter(id=lesson.id), is_open=False)
            if not row.uploaded:
                remove_lesson(lesson)


def ask_again(course: Course) -> None:
    """An admin may have mended what made the LMS refuse them."""
    course.pulled_files.filter(stamp__startswith=REFUSED).update(stamp="")


def pull_files(course: Course, listed: list[File]) -> Iterator[None]:
    """Yields after each file that it reads, so that the caller can stop."""
    stamps = dict(course.pulled_files.values_list("lms_id", "stamp"))
    failed = set(course.pulled_files.exclude(problem="").values_list("lms_id", flat=True))
    due = [file for file in listed if stamps.get(file.id, "").removeprefix(REFUSED) != file.stamp]
    # One that always fails must hold up neither the others nor the grades, which come next.
    for file in sorted(due, key=lambda file: 1 + random.random() if file.id in failed else 0):
        # Noted beforehand, since a worker that runs out of memory reports nothing.
        row, _ = course.pulled_files.update_or_create(
            lms_id=file.id,
            defaults={
                "name": file.name,
                "stamp": file.stamp,
                "problem": gettext("FOKE has not read it."),
            },
        )
        try:
            _save(course, row, _read(file))
            row.problem = ""
        except Unavailable as error:
            row.stamp, row.problem = stamps.get(file.id, ""), str(error)
            row.save()
            if isinstance(error, Throttled):
                raise
            return
        except LmsError as error:
            row.stamp, row.problem = REFUSED + file.stamp, str(error)
        except BadFile as error:
            row.problem = str(error)
        row.save()
        yield


def _read(file: File) -> Contents:
    check_size(file.size)
    data, images = file.download()
    if file.is_page:
        return read_html(file.name, decode(data), Beside(images), title=file.name)
    contents = read_file(file.name, data)
    if len(contents.documents) != 1:
        raise BadFile(gettext("It is not a lesson. If it holds questions or results, upload it."))
    return contents


@transaction.atomic
def _save(course: Course, row: PulledFile, contents: Contents) -> None:
    take_turn(course)
    (document,) = contents.documents
    if row.lesson is None:
        namesake = course.lessons.filter(name=document.name).first()
        is_free = namesake and not course.pulled_files.filter(lesson=namesake).exists()
        row.uploaded = bool(namesake and is_free and namesake.document.text == document.text)
        if row.uploaded:
            row.lesson = namesake
        elif namesake:
            document.name = f"{document.name} ({row.id})"
    if row.lesson:
        document.name = row.lesson.name
    save_images(course, contents.images)
    save_lessons(course, [document])
    row.lesson = course.lessons.get(name=document.name)
    if row.reopen:
        open_lessons(course, course.lessons.filter(id=row.lesson.id), is_open=True)
    row.reopen = False
    row.save()
