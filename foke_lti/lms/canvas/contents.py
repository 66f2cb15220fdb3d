"""A Canvas course's modules: what students can open, and the pages and files among it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import quote

from django.utils import timezone
from pydantic import AwareDatetime, Field

from foke_lti.lms.canvas.client import Client, NotFound
from foke_lti.lms.markup import rich_text
from foke_lti.lms.native import LESSON_SUFFIXES, File, stamp_of
from foke_lti.lms.wire import Id, Text, Wire


class Dated(Wire):
    published: bool = True
    locked: bool = False
    hidden: bool = False
    unlock_at: AwareDatetime | None = None
    lock_at: AwareDatetime | None = None
    only_visible_to_overrides: bool = False

    @property
    def open_to_all(self) -> bool:
        now = timezone.now()
        barred = self.locked or self.hidden or self.only_visible_to_overrides
        return (
            self.published
            and not barred
            and (self.unlock_at or now) <= now <= (self.lock_at or now)
        )


class _Item(Wire):
    type: str
    content_id: str = ""
    page_url: str = ""
    published: bool = True


class _Module(Dated):
    id: Id
    prerequisite_module_ids: list[str] = []
    require_sequential_progress: bool = False
    items: list[_Item] | None = None  # left out of a long module


class _Page(Dated):
    page_id: Id
    url: str
    title: Text = ""
    updated_at: str = ""
    body: Text = ""


class _File(Dated):
    id: Id
    name: Text = Field("", alias="display_name")
    url: str = ""
    size: int = 0
    updated_at: str = ""


class Modules:
    """Content by its kind and id, such as ("Quiz", "7"). Being in no module bars nothing."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.open: set[tuple[str, str]] = set()
        self.placed: set[tuple[str, str]] = set()
        for module in client.all("/modules", _Module, {"include[]": "items"}):
            items = module.items
            if items is None:
                items = client.all(f"/modules/{module.id}/items", _Item)
            gated = module.prerequisite_module_ids or module.require_sequential_progress
            for item in items:
                self.placed.add(content := (item.type, item.page_url or item.content_id))
                if module.open_to_all and item.published and not gated:
                    self.open.add(content)

    def bar(self, kind: str, id: str) -> bool:
        return (kind, id) in self.placed and (kind, id) not in self.open

    def files(self) -> Iterator[File]:
        # Canvas answers 404 for a part of the course that its teacher has switched off.
        with suppress(NotFound):
            for page in self.client.all("/pages", _Page):
                if page.open_to_all and not self.bar("Page", page.url):
                    stamp, download = (
                        stamp_of(page.title, page.updated_at),
                        partial(self._page, page),
                    )
                    yield File(f"page-{page.page_id}", page.title, stamp, 0, download, is_page=True)
        # Files outside modules may lie in hidden folders, which their own fields do not show.
        if any(kind == "File" for kind, _ in self.open):
            for file in self.client.all("/files", _File):
                is_lesson = file.name.lower().endswith(LESSON_SUFFIXES)
                if is_lesson and file.open_to_all and ("File", file.id) in self.open:
                    stamp, download = (
                        stamp_of(file.updated_at, file.size),
                        partial(self._file, file),
                    )
                    yield File(f"file-{file.id}", file.name, stamp, file.size, download)

    def _page(self, page: _Page) -> tuple[bytes, dict[str, bytes]]:
        body = self.client.get(f"/pages/{quote(page.url, '')}", _Page).body
        return rich_text(body).encode(), {}

    def _file(self, file: _File) -> tuple[bytes, dict[str, bytes]]:
        return self.client.download(file.url), {}
