"""Course material, cut at its headings so that a passage can be cited."""

from typing import Literal

from pydantic import BaseModel

from foke_core.content.richtext import plain_text


class Section(BaseModel):
    heading: str  # plain text; empty for what comes before the first heading
    level: int  # 1 is the outermost
    html: str  # rich text, without the heading
    page: int | None = None  # the page or slide on which it starts

    @property
    def text(self) -> str:
        return plain_text(self.html)


class Resource(BaseModel):
    kind: Literal["figure", "example", "video"]
    title: str
    section: int  # an index into the document's sections
    address: str = ""  # a figure's image source or a video's URL


class Document(BaseModel):
    name: str  # the file name, which identifies a lesson within its course
    title: str
    sections: list[Section]
    resources: list[Resource] = []
    page_unit: Literal["page", "slide"] = "page"

    @property
    def text(self) -> str:
        parts = (part for section in self.sections for part in (section.heading, section.text))
        return "\n\n".join(part for part in parts if part)
