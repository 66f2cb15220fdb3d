"""A Moodle course's page: which activities students can open, and the files among them."""

import html
import json
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import model_validator

from foke_core.formats.limits import LESSON_BYTES
from foke_lti.lms.moodle.client import Client
from foke_lti.lms.native import LESSON_SUFFIXES, File, stamp_of
from foke_lti.lms.wire import Id, Text, Wire

INDEX = "index.html"


class _Content(Wire):
    type: str
    filename: Text = ""
    filepath: Text = "/"
    filesize: int = 0
    fileurl: str = ""
    timemodified: int = 0
    mimetype: str = ""
    content: Text = ""  # a chapter's title, or a book's table of contents

    @property
    def path(self) -> str:
        return self.filepath.lstrip("/") + self.filename


class Module(Wire):
    id: Id
    instance: Id = "0"
    modname: str
    name: Text = ""
    url: str = ""
    description: Text = ""
    visible: bool = True
    uservisible: bool = True
    availability: str | None = None  # its conditions, if FOKE's user may see them
    availabilityinfo: str = ""
    contents: list[_Content] = []

    @model_validator(mode="wrap")
    @classmethod
    def _null_is_unconditional(cls, data: Any, read: Any) -> Any:
        if isinstance(data, dict) and "availability" in data:
            data = data | {"availability": data["availability"] or "{}"}
        return read(data)

    @property
    def title(self) -> str:
        return html.unescape(self.name)

    @property
    def restricted(self) -> bool:
        """Whether any condition is left, other than dates that the present meets."""
        if self.availability is None or self.availabilityinfo:
            return True
        return not _met(json.loads(self.availability))


class Section(Wire):
    visible: bool = True
    availabilityinfo: str = ""
    modules: list[Module] = []

    @model_validator(mode="after")
    def _pass_on_conditions(self) -> "Section":
        for module in self.modules:
            module.availabilityinfo = module.availabilityinfo or self.availabilityinfo
        return self


def _met(tree: dict[str, Any]) -> bool:
    if tree.get("type") == "date":
        return (time.time() >= tree["t"]) == (tree["d"] == ">=")
    conditions = tree.get("c", [])
    if "type" in tree or (conditions and tree.get("op") not in ("&", "|")):
        return False
    return not conditions or (all if tree["op"] == "&" else any)(map(_met, conditions))


def files_of(client: Client, module: Module) -> Iterator[File]:
    listed = [each for each in module.contents if each.type == "file"]
    if module.modname in ("page", "book") and listed:
        hidden = _hidden_chapters(module)
        shown = [each for each in listed if each.filepath.split("/")[1] not in hidden]
        stamp = stamp_of(module.title, [(each.path, each.timemodified) for each in shown])
        yield File(module.id, module.title, stamp, 0, partial(_page, client, shown), is_page=True)
    elif module.modname in ("resource", "folder"):
        for each in listed:
            if each.filename.lower().endswith(LESSON_SUFFIXES):
                stamp = stamp_of(each.timemodified, each.filesize)
                download = partial(_file, client, each.fileurl)
                yield File(
                    f"{module.id}/{each.path}", each.filename, stamp, each.filesize, download
                )


def _hidden_chapters(module: Module) -> set[str]:
    tables = [each.content for each in module.contents if each.filename == "structure"]
    chapters = json.loads(tables[0] or "[]") if tables and module.modname == "book" else []
    chapters += [sub for chapter in chapters for sub in chapter.get("subitems", [])]
    return {c["href"].partition("/")[0] for c in chapters if str(c.get("hidden")) == "1"}


def _file(client: Client, url: str) -> tuple[bytes, dict[str, bytes]]:
    return client.download(url), {}


def _page(client: Client, parts: list[_Content]) -> tuple[bytes, dict[str, bytes]]:
    # A book's chapters begin with their titles, and name their pictures without their folder.
    text = b"".join(client.download(part.fileurl) for part in parts if part.filename == INDEX)
    images = [p for p in parts if p.mimetype.startswith("image/") and p.filesize <= LESSON_BYTES]
    found = {}
    for image in images:
        found[image.path] = found[image.filename] = client.download(image.fileurl)
    return text, found
