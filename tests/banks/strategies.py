"""Questions of every type, with texts full of the signs that formats give a meaning to."""

from hypothesis import strategies as st

from foke_core.content.numbers import write_number
from foke_core.content.question import Answer, Part, Question, Units
from foke_core.content.richtext import clean, from_plain, image_source
from foke_core.formats.banks import building
from tests.banks.support import PNG

IMAGES = {image_source(PNG): PNG}

_PIECES = [*"ab é李<>&\"'~=#%{}\\/:*[]`_", "&amp;", "]]>", "\\}", "%50%", "->", "<b>", r"\(x^2\)"]
words = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=5).map("".join).map(str.strip)
words = words.filter(bool)
_WRAPS = [
    *("{}", "<p>{}</p>", "<p>{}</p><p>more</p>", "<em>{}</em>", "{}<br>more"),
    '<pre><code class="language-python">{}\n  pass\n</code></pre>',
    f'{{}}<img src="{image_source(PNG)}" alt="a dot">',
]
rich = st.builds(lambda w, text: clean(w.format(from_plain(text))), st.sampled_from(_WRAPS), words)
optional = st.just("") | rich
amounts = st.floats(0, 1e6)
numbers = st.floats(-1e9, 1e9)
credits = st.sampled_from([0, 0.5, 1 / 3, -0.25, 1]) | st.floats(-1, 1).map(lambda x: round(x, 9))


@st.composite
def answers(draw, texts, **fields):
    listed = draw(st.lists(texts, min_size=2, max_size=3, unique=True))
    shares = draw(st.permutations([1, *(draw(credits) for _ in listed[1:])]))
    return [
        draw(st.builds(Answer, text=st.just(t), credit=st.just(c), feedback=optional, **fields))
        for t, c in zip(listed, shares, strict=True)
    ]


def part(kind, listed, **fields):
    return st.builds(Part, kind=st.just(kind), answers=listed, **fields)


def choice(kind):
    return part(kind, answers(rich), shuffle=st.booleans())


units = st.builds(
    Units,
    multipliers=st.sampled_from([{"m": 1, "cm": 100}, {"€": 1}, {"km/h": 1, "m/s": 1 / 3.6}]),
    marked=st.sampled_from(["no", "of-credit", "of-question"]),
    penalty=st.floats(0, 1),
    listed=st.booleans(),
    before=st.booleans(),
)
typed = part("text", answers(words), case_sensitive=st.booleans())
numeric = answers(numbers.map(write_number), tolerance=amounts)
precision = {
    "tolerance": amounts,
    "tolerance_kind": st.sampled_from(["absolute", "relative", "geometric"]),
    "digits": st.integers(0, 9),
    "significant": st.booleans(),
}
formulas = st.sampled_from(["{a} + {b}", "{a} * {b} * 2", "pow({a}, 2) - pi()", "7"])


@st.composite
def pairs(draw):
    rows = draw(st.lists(st.tuples(rich, rich), min_size=2, max_size=3))
    parts = building.matching([*rows, ("", "spare")], draw(st.booleans()))
    for row in parts:
        row.feedback = draw(optional)
    return parts


def one(strategy):
    return strategy.map(lambda single: [single])


PARTS = {
    "single-choice": one(choice("one")),
    "multiple-choice": one(choice("many")),
    "true-false": one(st.builds(building.true_false, st.booleans(), optional, optional)),
    "short-answer": one(typed),
    "numerical": one(part("number", numeric, units=st.none() | units)),
    "algebraic": one(part("algebra", answers(st.sampled_from(["2*x+1", "x**2", "y=3x"])))),
    "matching": pairs(),
    "cloze": st.lists(
        typed | part("number", numeric) | choice("one") | choice("dropdown") | choice("many"),
        min_size=1,
        max_size=3,
    ),
    "calculated": one(
        part("number", answers(formulas, **precision), units=st.none() | units)
        | part("one", answers(formulas.map("{{={}}}".format), **precision))
    ),
    "essay": st.just([]),
}


@st.composite
def questions(draw, kind):
    question = Question(
        key=draw(st.sampled_from(["id:slope-rule", "0123456789abcdef"])),
        name=draw(words),
        type=kind,
        text=draw(rich),
        parts=draw(PARTS[kind]),
        category=draw(st.lists(words, max_size=2)),
        tags=draw(st.lists(words, max_size=2)),
        points=draw(amounts),
        hints=draw(st.lists(rich, max_size=1)),
        all_or_nothing=draw(st.booleans()),
        feedback=draw(optional),
        wrong_feedback=draw(optional),
        guidance=draw(optional),
    )
    if kind == "calculated":
        question.variables = draw(
            st.fixed_dictionaries(dict.fromkeys("ab", st.lists(numbers, min_size=1, max_size=3)))
        )
    if kind == "cloze":
        for number, gap in enumerate(question.parts, 1):
            question.text += f"<p>then {{#{number}}}</p>"
            gap.weight = draw(st.integers(1, 5))
            if gap.kind == "many":  # Moodle scales the right choices of a gap to add up to 1
                right = [answer for answer in gap.answers if answer.credit > 0]
                for answer in right:
                    answer.credit = 1 / len(right)
    return question
