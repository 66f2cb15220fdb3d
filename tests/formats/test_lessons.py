import base64
import gzip
import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.content.errors import BadFile
from foke_core.content.richtext import image_source, plain_text
from foke_core.formats.markup import from_markdown
from foke_core.formats.reading import read_file
from tests.formats import samples
from tests.formats.packages import BACKUP, CARTRIDGE

WORDS = st.lists(st.text("abcé李<>&\"'", min_size=1), min_size=1, max_size=5).map(" ".join)


def lesson(name, data):
    (document,) = read_file(name, data.encode() if isinstance(data, str) else data).documents
    return document


def outline(document):
    return [(s.heading, s.level, s.page, s.text) for s in document.sections]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("$a_1 < b_1$", r"\(a_1 < b_1\)"),
        (r"\(x*y*z\) and \[a\]", r"\(x*y*z\) and \[a\]"),
        ("$$\na\n+ b\n$$", "\\[a + b\\]"),
        ("> So\n> $$\n> a\n> - b\n> $$\n\nEnd", "So\n\\[a - b\\]\nEnd"),
        ("$5 and $10", "$5 and $10"),
        ("From $5-$10, so $x$ it is", r"From $5-$10, so \(x\) it is"),
        (r"`$x$` and \$y\$", "$x$ and $y$"),
    ],
)
def test_maths_is_told_from_prices_and_code(markdown, text):
    assert plain_text(from_markdown(markdown)) == text


def test_markdown_is_cut_at_headings_and_has_resources():
    document = lesson("one.md", samples.LESSON)
    assert document.title == "Fractions"
    assert [(s.heading, s.level) for s in document.sections] == [("Fractions", 1), ("Adding", 2)]
    assert [(r.kind, r.title, r.section) for r in document.resources] == [
        ("example", "Add two thirds and a sixth.", 1),
        ("video", "Watch it done", 1),
    ]


@pytest.mark.parametrize(
    ("text", "title"),
    [("---\ntitle: 'Lists'\n---\n## One\nA", "Lists"), ("# About\nA", "List methods")],
)
def test_the_title_is_the_most_telling_one(text, title):
    assert lesson("list-methods.md", text).title == title


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_how_text_was_saved_does_not_matter(encoding, line_end):
    text = samples.LESSON + "\nCafé “crème”\n"
    saved = text.replace("\n", line_end).encode(encoding)
    assert lesson("a.md.gz", gzip.compress(saved)) == lesson("a.md", saved) == lesson("a.md", text)


@given(st.lists(st.tuples(WORDS, st.integers(1, 6), WORDS), min_size=1, max_size=6))
def test_html_keeps_every_heading_and_word(sections):
    page = "".join(
        f"<section><h{level}>{html.escape(heading)}</h{level}><p>{html.escape(text)}</p></section>"
        for heading, level, text in sections
    )
    assert outline(lesson("a.html", page)) == [(h, lv, None, text) for h, lv, text in sections]


def test_html_loses_what_could_run_and_keeps_media():
    picture = samples.picture()
    page = f"""<nav>Menu</nav><h1>A</h1><script>alert(1)</script><p onclick="x()">Text
      <a href="javascript:x()">link</a> <img src="gone.png" alt="A graph">
      <img src="data:image/png;base64,{base64.b64encode(picture).decode()}" alt="A cell">
      <img src="https://canvas.example/eq" data-equation-content="x^2"></p>
      <iframe title="Talk" src="//www.youtube.com/embed/abc"></iframe>"""
    contents = read_file("a.html", page.encode())
    (section,) = contents.documents[0].sections
    assert " ".join(section.text.split()) == r"Text link [Image: A graph] \(x^2\) Talk"
    assert "x()" not in section.html
    assert contents.images == {image_source(picture): picture}
    assert [(r.kind, r.title) for r in contents.documents[0].resources] == [
        ("figure", "A cell"),
        ("video", "Talk"),
    ]


def test_plain_text_stays_text():
    assert (
        lesson("a.txt", "If a <b and c> d\n\n*then* stop").text == "If a <b and c> d\n*then* stop"
    )


def test_slides_keep_their_numbers_and_code_but_not_what_is_private():
    document = lesson("named.wrongly", samples.slides())
    assert (document.title, document.page_unit) == ("Loops", "slide")
    assert [(s.heading, s.page) for s in document.sections] == [("Loops", 1), ("While", 3)]
    assert "<pre><code>while n:\n    n -= 1</code></pre>" in document.sections[1].html
    assert "About While <b>" in document.text
    assert "Private" not in document.text
    assert [(r.kind, r.section) for r in document.resources] == [("figure", 1)]


def test_word_keeps_headings():
    expected = [("Cells", 1, None, "They divide."), ("Mitosis", 2, None, "Two.")]
    assert outline(lesson("a.docx", samples.word())) == expected


def test_a_pdf_gets_headings_pages_and_code_from_its_layout():
    first = [
        ("Helvetica", 20, 50, 700, "Loops"),
        ("Helvetica", 10, 50, 670, "A loop repeats its body for as long as"),
        ("Helvetica", 10, 50, 658, "its condition holds."),
        ("Helvetica", 14, 50, 620, "Counting down"),
        ("Courier", 10, 50, 600, "while n:"),
        ("Courier", 10, 74, 588, "n -= 1"),
        ("Helvetica", 9, 50, 30, "Course notes, page 1"),
    ]
    second = [
        ("Helvetica", 10, 50, 700, "It ends."),
        ("Helvetica", 9, 50, 30, "Course notes, page 2"),
    ]
    document = lesson("a.pdf", samples.pdf([first, second]))
    assert outline(document) == [
        ("Loops", 1, 1, "A loop repeats its body for as long as its condition holds."),
        ("Counting down", 2, 1, "while n:\nn -= 1"),
        ("Counting down", 2, 2, "It ends."),
    ]
    assert "while n:\n    n -= 1" in document.sections[1].html


def test_a_zip_gives_what_it_can_and_names_the_rest():
    files = {
        "course/1/notes.md": "# One\n![A cell](../img/a%20cell.png)",
        "course/2/notes.md": "# Two\nText",
        "course/img/a cell.png": samples.picture(),
        "course/more.zip": samples.as_zip({"deep.txt": "Deep"}),
        "course/broken.pptx": samples.slides()[:500],
        "__MACOSX/course/._notes.md": b"\0\5",
    }
    contents = read_file("all.zip", samples.as_zip(files))
    assert [d.name for d in contents.documents] == ["1/notes.md", "2/notes.md", "deep.txt"]
    assert list(contents.images.values()) == [samples.picture()]
    assert [(s.name, "damaged" in s.reason) for s in contents.skipped] == [("broken.pptx", True)]


def test_namesakes_in_one_upload_do_not_replace_each_other():
    inner = {f"{n}.zip": samples.as_zip({"notes.txt": f"Week {n}"}) for n in range(3)}
    names = [d.name for d in read_file("all.zip", samples.as_zip(inner)).documents]
    assert names == ["notes.txt", "notes.txt (2)", "notes.txt (3)"]


@pytest.mark.parametrize(
    ("files", "skipped"), [(CARTRIDGE, {"Say hello", "gone.pdf"}), (BACKUP, set())]
)
def test_course_exports_give_pages_files_and_rubrics(files, skipped):
    contents = read_file("export", samples.as_zip(files))
    assert {document.title for document in contents.documents} == {"Cells", "Notes"}
    assert len(contents.documents) == 2
    assert list(contents.images.values()) == [samples.picture()]
    assert {s.name for s in contents.skipped} == skipped
    (rubric,) = contents.rubrics
    levels = [(level.name, level.points) for level in rubric.criteria[0].levels]
    assert (rubric.name, levels) == ("Lab", [("All", 5), ("None", 0)])


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b"", "empty"),
        ("a.html", b"<p> </p>", "no text"),
        ("a.pdf", b"%PDF-1.4 nothing", "PDF is damaged"),
        ("a.pdf", samples.pdf([[]]), "scan"),
        ("a.doc", b"\xd0\xcf\x11\xe0rest", "old Office format"),
        ("a.md", samples.picture(), "does not read this kind"),
        ("a.xml", b"<quiz>\n<question></quiz>", "line 2: mismatched tag"),
        ("a.zip", samples.as_zip({"a.png": samples.picture()}), "holds no lessons"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(name, data, cause):
    with pytest.raises(BadFile, match=cause):
        read_file(name, data)
