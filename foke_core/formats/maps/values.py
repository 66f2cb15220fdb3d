"""What a map's file holds, and its limits."""

import unicodedata
from collections import Counter
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _

MOST_CONCEPTS = 2_000
MOST_LINKS = 10_000
LONGEST_NAME = 300
LONGEST_TEXT = 5_000

# The first name of each column is the one that is written.
COLUMNS = {
    "name": ("concept", "name", "concept name"),
    "parent": ("part of", "parent", "topic"),
    "definition": ("definition", "description"),
    "prerequisite": ("builds on", "prerequisites", "prerequisite"),
    "related": ("related to", "related"),
    "id": ("id",),
}


def _cleaned(value: Any) -> Any:
    return value.replace("\0", "").strip() if isinstance(value, str) else value


def _one_line(value: Any) -> Any:
    return " ".join(_cleaned(value).split()) if isinstance(value, str) else value


def _placed(sources: Any) -> Any:
    """A source that is only a lesson's name means its start."""
    if not isinstance(sources, list):
        return sources
    return [{"lesson": source} if isinstance(source, str) else source for source in sources]


Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(_cleaned)]
Share = Annotated[float, Field(ge=0, le=1)]


class _Item(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class SourceEntry(_Item):
    lesson: str
    section: int = 0


class Entry(_Item):
    id: str
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_one_line)]
    parent: str | None = None
    definition: Text = ""
    sources: Annotated[list[SourceEntry], BeforeValidator(_placed)] = Field(
        default=[], validation_alias=AliasChoices("sections", "sources")
    )


class PrerequisiteEntry(_Item):
    before: str
    after: str
    confidence: Share = 1
    reason: Text = ""


class RelatedEntry(_Item):
    first: str
    second: str
    similarity: Share = 1


class MapFile(_Item):
    concepts: list[Entry]
    prerequisites: list[PrerequisiteEntry] = []
    related: list[RelatedEntry] = []
    fields: set[str] = set(COLUMNS)  # those that the file has a place for


def folded(name: str) -> str:
    """The same for spellings of a name that differ only in case, spacing or a final stop."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")


def check_counts(concepts: int, links: int = 0) -> None:
    if concepts > MOST_CONCEPTS:
        raise BadFile(_("It has more than {most:,} concepts.").format(most=MOST_CONCEPTS))
    if links > MOST_LINKS:
        raise BadFile(_("It has more than {most:,} links.").format(most=MOST_LINKS))


def check(file: MapFile) -> None:
    if not file.concepts:
        raise BadFile(_("It has no concepts."))
    check_counts(len(file.concepts), len(file.prerequisites) + len(file.related))
    ids = Counter(entry.id for entry in file.concepts)
    if twice := [id for id, count in ids.items() if count > 1]:
        raise BadFile(
            _("Two concepts have the id “{twice}”.").format(twice=twice[0][:LONGEST_NAME])
        )
    named = [entry.parent for entry in file.concepts if entry.parent]
    named += [id for link in file.prerequisites for id in (link.before, link.after)]
    named += [id for pair in file.related for id in (pair.first, pair.second)]
    if unknown := [id for id in named if id not in ids]:
        raise BadFile(
            _("It refers to “{unknown}”, which is no concept's id.").format(
                unknown=unknown[0][:LONGEST_NAME]
            )
        )
