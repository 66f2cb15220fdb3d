"""Word and PowerPoint files with what their libraries pass over."""

import io
import zipfile

import pytest

from foke_core.formats.reading import read_file
from tests.formats import samples

MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
OPEN_XML = "http://schemas.openxmlformats.org"


def run(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def shape(tag, settings="", **slots):
    filled = "".join(f"<m:{slot}>{inner}</m:{slot}>" for slot, inner in slots.items())
    return f"<m:{tag}><m:{tag}Pr>{settings}</m:{tag}Pr>{filled}</m:{tag}>"


def changed(data, path, old, new, **added):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in files[path]
    return samples.as_zip(files | added | {path: files[path].replace(old.encode(), new.encode())})


def word_text(markup):
    data = changed(samples.word(), "word/document.xml", "<w:r><w:t>Two.</w:t></w:r>", markup)
    return read_file("a.docx", data).documents[0].sections[-1].text


def first_slide(markup, deck=None):
    data = changed(
        deck or samples.slides(), "ppt/slides/slide1.xml", "</p:spTree>", f"{markup}</p:spTree>"
    )
    return read_file("a.pptx", data).documents[0].sections[0]


def text_box(runs):
    return (
        '<p:sp><p:nvSpPr><p:cNvPr id="9" name="Box"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr/>'
        f"<p:txBody><a:bodyPr/><a:p>{runs}</a:p></p:txBody></p:sp>"
    )


@pytest.mark.parametrize(
    ("equation", "tex"),
    [
        (
            shape("f", num=run("a&lt;1"), den=shape("rad", deg="", e=run("b"))),
            r"\frac{a<1}{\sqrt{b}}",
        ),
        (shape("sSup", e=shape("d", e=run("x+1")), sup=run("2")), r"{\left(x+1\right)}^{2}"),
        (
            shape("d", '<m:begChr m:val="{"/><m:endChr m:val=""/>', e=run("5%")),
            r"\left\{5\%\right.",
        ),
        (shape("nary", '<m:chr m:val="∑"/>', sub=run("i"), sup=run("n"), e=run("i")), "∑_{i}^{n}i"),
        (shape("acc", '<m:chr m:val="\u0305"/>', e=run("x")), r"\bar{x}"),
        (
            shape("m", mr=f"<m:e>{run('1')}</m:e><m:e>{run('2')}</m:e>"),
            r"\begin{matrix}1 & 2\end{matrix}",
        ),
    ],
)
def test_word_equations_become_tex(equation, tex):
    markup = f"<m:oMathPara {MATH}><m:oMath>{equation}</m:oMath></m:oMathPara>"
    assert word_text(f"<w:r><w:t>So:</w:t></w:r>{markup}") == rf"So:\({tex}\)"


def test_hidden_text_stays_out_of_a_word_lesson():
    runs = (
        f"<w:r><w:rPr><w:vanish{off}/></w:rPr><w:t>{text}</w:t></w:r>"
        for off, text in [(' w:val="0"', "Why?"), ("", "The answer is 4.")]
    )
    assert word_text("".join(runs)) == "Why?"


def test_a_slide_keeps_a_text_box_that_has_an_equation():
    equation = shape("sSup", e=run("𝑟"), sup=run("2"))
    runs = (
        '<a:r><a:t>Area </a:t></a:r><a14:m xmlns:a14="http://schemas.microsoft.com/office/drawing'
        f'/2010/main"><m:oMath {MATH}>{equation}</m:oMath></a14:m>'
    )
    section = first_slide(
        f'<mc:AlternateContent xmlns:mc="{OPEN_XML}/markup-compatibility/2006">'
        f'<mc:Choice Requires="a14">{text_box(runs)}</mc:Choice>'
        f"<mc:Fallback>{text_box('<a:r><a:t>Stand-in</a:t></a:r>')}</mc:Fallback>"
        "</mc:AlternateContent>"
    )
    assert section.html.endswith(r"<p>Area \({r}^{2}\)</p>")


def test_raised_and_lowered_text_does_not_run_into_a_number():
    pieces = [(0, "10"), (30000, "3"), (0, " g of H"), (-25000, "2"), (0, "O")]
    runs = "".join(f'<a:r><a:rPr baseline="{up}"/><a:t>{text}</a:t></a:r>' for up, text in pieces)
    assert first_slide(text_box(runs)).html.endswith("<p>10<sup>3</sup> g of H<sub>2</sub>O</p>")


def test_a_slide_keeps_the_words_of_smart_art():
    steps = "".join(f"<a:p><a:r><a:t>{step}</a:t></a:r></a:p>" for step in ("Plan", "Test"))
    deck = changed(
        samples.slides(),
        "ppt/slides/_rels/slide1.xml.rels",
        "</Relationships>",
        f'<Relationship Id="art" Type="{OPEN_XML}/diagramData" Target="art.xml"/></Relationships>',
        **{"ppt/slides/art.xml": f'<data xmlns:a="{OPEN_XML}/drawingml/2006/main">{steps}</data>'},
    )
    frame = (
        '<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="9" name="Art"/><p:cNvGraphicFramePr/>'
        "<p:nvPr/></p:nvGraphicFramePr><p:xfrm/><a:graphic>"
        f'<a:graphicData uri="{OPEN_XML}/drawingml/2006/diagram"><relIds r:dm="art"/>'
        "</a:graphicData></a:graphic></p:graphicFrame>"
    )
    assert first_slide(frame, deck).text.endswith("Plan\nTest")


def test_a_slide_show_reads_like_its_presentation():
    deck = samples.slides()
    show = changed(deck, "[Content_Types].xml", "presentation.main", "slideshow.main")
    assert (
        read_file("a.ppsx", show).documents[0].text == read_file("a.pptx", deck).documents[0].text
    )
