import pytest

from foke_core.content.question import Question
from foke_lti.learning.templatetags.mastery import opening


def shown(text, length=40):
    return opening(Question(key="q", name="Q", type="essay", text=text), length)


def test_code_stays_code_and_text_stays_text():
    text = "<p>Is <code>a &lt;b&gt;</code> &lt;i&gt;?</p>"
    text += "<pre><code>x = 1\nprint('\\(x\\)')</code></pre>"
    assert shown(text) == (
        "Is <code>a &lt;b&gt;</code> &lt;i&gt;? <code>x = 1</code> <code>print('\\(x\\)')</code>"
    )


@pytest.mark.parametrize("length", range(1, 40, 3))
def test_a_formula_is_never_cut(length):
    line = shown(r"Solve \[\frac{x + 1}{2} = 3\] for the unknown, and check it.", length)
    assert "\\" not in line
    assert line.count("<mfrac>") == line.count("<mn>3</mn>") == (length > len("Solve "))
    assert line.endswith("…")
