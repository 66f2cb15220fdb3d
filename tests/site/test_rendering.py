import lxml.html
from hypothesis import given
from hypothesis import strategies as st

from foke_lti.courses.rendering import render
from foke_lti.courses.templatetags.foke import maths

PIECES = [
    *(r"\(", r"\)", r"\[", r"\]", "$$", r"\text{", r"\href{javascript:x}{y}", "}", '"', "x"),
    *("<script>", "&lt;script&gt;", "<img src=x onerror=y>", '<a title="', '">', "<pre>"),
]


def test_formulas_are_set_outside_code_only():
    page = lxml.html.fromstring(render("<p>\\[a % first\n+ b\\] <code>\\(c\\)</code></p>"))
    assert page.xpath("//math//mi/text()") == ["a", "b"]
    assert page.xpath("//code/text()") == [r"\(c\)"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_nothing_that_an_author_writes_can_run(text):
    for shown in (render(text), maths(text)):
        page = lxml.html.fromstring(f"<div>{shown}</div>")
        assert not page.xpath("//script | //@onerror | //@href")
