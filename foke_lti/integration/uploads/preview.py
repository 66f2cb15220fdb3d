"""What a file would change in a course, in a form that can be stored and shown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from foke_core.content.document import Document
from foke_core.content.question import Question
from foke_core.formats.banks.collecting import short_name
from foke_core.formats.contents import Contents
from foke_lti.courses.answering.editor_words import TYPES
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course
from foke_lti.integration.uploads.edits import keeping_edits

LISTED = 100  # of each kind; the counts cover them all
_CHANGES = ("changed", "new", "unchanged")
_PIECES = {
    "page": ngettext_lazy("%d page", "%d pages"),
    "slide": ngettext_lazy("%d slide", "%d slides"),
    "section": ngettext_lazy("%d section", "%d sections"),
    "figure": ngettext_lazy("%d figure", "%d figures"),
    "example": ngettext_lazy("%d example", "%d examples"),
    "video": ngettext_lazy("%d video", "%d videos"),
}


def preview_of(course: Course, contents: Contents) -> dict[str, Any]:
    questions = keeping_edits(course, contents.questions)
    groups = [
        _group(
            "lesson",
            course.lessons.values_list("name", "digest"),
            [(d.name, digest(d), d.title, _about(d)) for d in contents.documents],
        ),
        _group(
            "question",
            course.questions.values_list("key", "version__digest"),
            [(q.key, digest(q), q.name, _asks(q)) for q in questions],
        ),
        _group(
            "rubric",
            course.rubrics.values_list("name", "digest"),
            [
                (r.name, digest(r), r.name, _("{points:g} points").format(points=r.points))
                for r in contents.rubrics
            ],
        ),
    ]
    return {
        "groups": [group for group in groups if group["count"]],
        "skipped": [asdict(skipped) for skipped in contents.skipped[:LISTED]],
        "skipped_count": len(contents.skipped),
        "reports": [
            {
                "kind": report.kind,
                "title": report.title,
                "results": len(report.results),
                "students": len(report.people),
                "left_out": list(report.left_out.items()),
            }
            for report in contents.reports
        ],
    }


def _group(
    noun: str, stored: Iterable[tuple[str, str]], found: list[tuple[str, str, str, str]]
) -> dict[str, Any]:
    digests = dict(stored) if found else {}
    rows = [
        {
            "title": title[:200],
            "about": about,
            "change": {None: "new", fresh: "unchanged"}.get(digests.get(key), "changed"),
        }
        for key, fresh, title, about in found
    ]
    rows.sort(key=lambda row: _CHANGES.index(row["change"]))
    counts = Counter(row["change"] for row in rows)
    return {"noun": noun, "count": len(rows), "rows": rows[:LISTED], **counts}


def _asks(question: Question) -> str:
    kind = str(TYPES[question.type].name).lower()
    answer = _("answer: {answer}").format(answer=short_name(question.shown_solution))
    return f"{kind} · {answer}" if question.answerable else kind


def _about(document: Document) -> str:
    pages = {section.page for section in document.sections if section.page}
    unit = document.page_unit if pages else "section"
    counts = Counter[str]({unit: len(pages or document.sections)})
    counts.update(resource.kind for resource in document.resources)
    return ", ".join(_PIECES[piece] % count for piece, count in counts.items())
