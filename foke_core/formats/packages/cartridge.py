"""Common Cartridge, as Canvas exports it."""

from collections.abc import Mapping
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from foke_core.content.rubric import Criterion, Level, Rubric
from foke_core.content.translation import gettext, gettext_noop
from foke_core.formats.contents import Contents, Skipped
from foke_core.formats.packages.fields import number, text, words
from foke_core.formats.xmltree import parse_xml

MANIFEST = "imsmanifest.xml"
_RUBRICS = "course_settings/rubrics.xml"
_NOT_LESSONS = {
    "imsdt": gettext_noop("Discussions stay in the LMS."),
    "imswl": gettext_noop("Web links stay in the LMS."),
    "imsbasiclti": gettext_noop("External tools stay in the LMS."),
    "assignment": gettext_noop("Assignments stay in the LMS."),
}


def read_cartridge(files: Mapping[str, bytes], contents: Contents) -> list[str]:
    """Add the rubrics, and return the paths of the pages and files."""
    manifest = parse_xml(files[MANIFEST])
    titles = {
        item.get("identifierref"): item.findtext("{*}title")
        for item in manifest.iterfind(".//{*}item")
    }
    paths = []
    for resource in manifest.iterfind(".//{*}resource"):
        kind, path = resource.get("type", "").partition("_")[0], resource.get("href", "")
        if kind == "webcontent" and path:
            paths.append(path if path in files else unquote(path))
        elif kind in _NOT_LESSONS:
            name = titles.get(resource.get("identifier")) or gettext("Untitled")
            contents.skipped.append(Skipped(name, gettext(_NOT_LESSONS[kind])))
    if _RUBRICS in files:
        contents.rubrics += map(_rubric, parse_xml(files[_RUBRICS]).iterfind("{*}rubric"))
    return paths


def _rubric(rubric: Element) -> Rubric:
    criteria = [
        Criterion(
            name=text(criterion, "description"),
            description=words(criterion, "long_description"),
            levels=[
                Level(
                    points=number(rating, "points") or 0,
                    name=text(rating, "description"),
                    description=words(rating, "long_description"),
                )
                for rating in criterion.iterfind("{*}ratings/{*}rating")
            ],
        )
        for criterion in rubric.iterfind("{*}criteria/{*}criterion")
    ]
    return Rubric(name=text(rubric, "title") or "Rubric", criteria=criteria)
