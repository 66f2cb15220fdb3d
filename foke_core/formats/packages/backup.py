"""A Moodle backup's pages, books, files and rubrics."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from foke_core.content.errors import BadFile
from foke_core.content.rubric import Criterion, Level, Rubric
from foke_core.formats.contents import Contents, Skipped
from foke_core.formats.lessons.web import Beside, read_html
from foke_core.formats.markup import markdown_html
from foke_core.formats.packages.attempts import read_attempts
from foke_core.formats.packages.fields import number, text
from foke_core.formats.xmltree import parse_xml

INDEX = "moodle_backup.xml"
_ACTIVITY = re.compile(r"activities/([a-z0-9]+)_\d+/\1\.xml")
_MARKDOWN = "4"

Files = Mapping[str, bytes]


def read_backup(files: Files, contents: Contents) -> dict[str, bytes]:
    """Add what the backup holds, and return the files that teachers put in the course."""
    stored = _stored_files(files)
    attached: dict[str, bytes] = {}
    quizzes = []
    for path in sorted(files):
        if path.startswith("activities/") and path.endswith("/grading.xml"):
            contents.rubrics += _rubrics(parse_xml(files[path]))
        found = _ACTIVITY.fullmatch(path)
        if not found or found[1] not in ("page", "book", "resource", "folder", "quiz"):
            continue
        root = parse_xml(files[path])
        own = stored[root.get("contextid", "")]
        for activity in root.iterfind(found[1]):
            name = text(activity, "name") or path
            if found[1] == "quiz":
                quizzes.append(activity)
            elif found[1] in ("resource", "folder"):
                attached |= {f"{name}/{place}": data for place, data in own.items()}
            else:
                try:
                    contents.extend(read_html(name, _markup(activity), Beside(own), title=name))
                except BadFile as error:
                    contents.skipped.append(Skipped(name, str(error)))
    contents.reports += read_attempts(files, quizzes, contents.questions)
    return attached


def _stored_files(files: Files) -> dict[str, dict[str, bytes]]:
    """Each activity's own files by their path. Students' submissions are in other areas."""
    stored: dict[str, dict[str, bytes]] = defaultdict(dict)
    for record in parse_xml(files.get("files.xml", b"<files/>")):
        digest, path = text(record, "contenthash"), text(record, "filepath").lstrip("/")
        data = files.get(f"files/{digest[:2]}/{digest}")
        if data and text(record, "filearea") in ("content", "chapter"):
            stored[text(record, "contextid")][path + text(record, "filename")] = data
    return stored


def _markup(activity: Element) -> str:
    def body(record: Element) -> str:
        content = text(record, "content")
        return markdown_html(content) if text(record, "contentformat") == _MARKDOWN else content

    chapters = sorted(activity.iter("chapter"), key=lambda chapter: number(chapter, "pagenum") or 0)
    return body(activity) + "".join(
        f"<h2>{html.escape(text(chapter, 'title'))}</h2>{body(chapter)}"
        for chapter in chapters
        if text(chapter, "hidden") != "1"
    )


def _rubrics(areas: Element) -> Iterator[Rubric]:
    for definition in areas.iterfind("area/definitions/definition"):
        rows = sorted(definition.iter("criterion"), key=lambda row: number(row, "sortorder") or 0)
        if criteria := [_criterion(row) for row in rows]:
            yield Rubric(name=text(definition, "name") or "Rubric", criteria=criteria)


def _criterion(row: Element) -> Criterion:
    levels = [
        Level(points=number(level, "score") or 0, name=text(level, "definition"))
        for level in row.iterfind("levels/level")
    ]
    levels.sort(key=lambda level: -level.points)
    return Criterion(name=text(row, "description"), levels=levels)
