"""A reading with its figures or its worked example moved to the front. Nothing is left out."""

import html
from collections.abc import Collection
from dataclasses import dataclass, field

import lxml.html

from foke_core.content.document import Document, Section
from foke_core.content.richtext import plain_text

MOST_FIGURES = 2
LONGEST_LABEL = 40  # as in "Worked example 3.2"


@dataclass
class Arranged:
    sections: list[tuple[int, Section]] = field(default_factory=list)  # without what was moved
    figures: list[str] = field(default_factory=list)  # rich text
    example: str = ""  # rich text


def arrange(
    document: Document, taught: Collection[int], *, figures_first: bool, example_first: bool
) -> Arranged:
    found = Arranged()
    for number, section in enumerate(document.sections):
        if number not in taught:
            continue
        blocks, moved = _blocks(section.html), set[int]()
        titles = [r.title for r in document.resources if (r.kind, r.section) == ("example", number)]
        example = range(0) if found.example else _example(blocks, section.heading, titles)
        found.example += "".join(blocks[n] for n in example)
        moved.update(example if example_first else ())
        for n, block in enumerate(blocks):
            if len(found.figures) < MOST_FIGURES and n not in example and _is_figure(block):
                found.figures.append(block)
                moved.update([n] * figures_first)
        rest = "".join(block for n, block in enumerate(blocks) if n not in moved)
        if rest or not moved:
            found.sections.append((number, section.model_copy(update={"html": rest})))
    return found


def _blocks(rich: str) -> list[str]:
    parent = lxml.html.fragment_fromstring(rich, create_parent=True)
    inner = [lxml.html.tostring(child, encoding="unicode") for child in parent]
    return [html.escape(parent.text, quote=False), *inner] if parent.text else inner


def _is_figure(block: str) -> bool:
    """A picture within a sentence is often a formula, and stays there."""
    return "<img" in block and (block.startswith("<figure") or not plain_text(block))


def _example(blocks: list[str], heading: str, titles: list[str]) -> range:
    """The blocks from the first example's label to the next one's."""
    if titles == [heading]:
        return range(len(blocks))
    texts, starts = [plain_text(block) for block in blocks], list[int]()
    for title in titles[:2]:
        after = starts[-1] + 1 if starts else 0
        for n in range(after, len(blocks)):
            if title in texts[n]:
                labelled_above = n > after and texts[n].startswith(title)
                starts.append(n - (labelled_above and len(texts[n - 1]) < LONGEST_LABEL))
                break
    return range(*[*starts, len(blocks)][:2]) if starts else range(0)
