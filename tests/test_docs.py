"""The manual's links, and the files that it names, lead somewhere."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FOLDERS = ("benchmarks", "docker", "docs", "foke_core", "foke_lti", "tests")
MARKDOWN = MarkdownIt().enable("table")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def tokens(page):
    blocks = MARKDOWN.parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in [block, *(block.children or [])]]


def links(page):
    """Each relative link, as the file and the anchor that it names."""
    for token in tokens(page):
        if address := token.attrGet("href") or token.attrGet("src"):
            url = urlsplit(address)
            if not url.scheme:
                yield (page.parent / url.path).resolve() if url.path else page, url.fragment


def anchors(page):
    found = tokens(page)
    headings = (found[at + 1].content for at, t in enumerate(found) if t.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", text).lower().replace(" ", "-") for text in headings}


def code(page):
    return " ".join(t.content for t in tokens(page) if t.type in ("code_inline", "fence"))


@each_page
def test_links_lead_to_files_and_headings(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@each_page
def test_named_files_and_modules_exist(page):
    text, top = code(page), "|".join(FOLDERS)
    paths = re.findall(rf"(?<![\w/.])(?:{top})/[\w./*-]*", text)
    paths += [name.replace(".", "/") + "*" for name in re.findall(rf"-m ((?:{top})\.[\w.]+)", text)]
    assert [path for path in paths if not any(ROOT.glob(path))] == []
    # A source file may be named by the end of its path.
    sources = [f"/{file.as_posix()}" for name in FOLDERS for file in (ROOT / name).rglob("*.py")]
    named = re.findall(r"(?<![\w*])\w[\w/]*\.py\b", text)
    assert [name for name in named if not any(s.endswith(f"/{name}") for s in sources)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        if (page := waiting.pop()) not in reached:
            reached.add(page)
            if page.is_dir():
                waiting += page.glob("*.md")
            elif page in PAGES:
                waiting += [file for file, _ in links(page)]
    assert set(ROOT.glob("docs/**/*.md")) - reached == set()
