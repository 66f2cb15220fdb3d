"""Hints that grow more specific, from the lessons and the question's author. No LLM writes one."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np

from foke_core.content.numbers import BadNumber, read_number
from foke_core.content.question import Question
from foke_core.content.richtext import from_plain, plain_text
from foke_core.content.translation import gettext as _
from foke_core.forest.search import PassageIndex
from foke_core.language.current import in_course_language
from foke_core.language.notation import with_decimal_points
from foke_core.language.relevance import Relevance
from foke_core.language.scripts import UNSPACED
from foke_core.language.tokens import keywords, sentences
from foke_core.language.vectors import best_first
from foke_core.tutoring.claims import LEANS_BACK
from foke_core.tutoring.guard import holds_whole, restates, states_answer
from foke_core.tutoring.quotes import prose_of, quote_of, ticks_as_code
from foke_core.tutoring.values import GradedWork, Hint, Quote

BLANK = "?"
Fit = Callable[[str], bool]  # whether a text may be shown

_LETTER = rf"[^\W{UNSPACED}]"  # Chinese puts no space around a number or a term
_VALUE = re.compile(
    r"\\[dt]?frac\{(?P<top>\d+)\}\{(?P<bottom>\d+)\}"
    rf"|(?<!{_LETTER}|\.)(?P<number>\d+(?:,\d{{3}})*(?:\.\d+)?)(?P<percent>\\?%)?(?!{_LETTER})"
)
_EXAMPLE = re.compile(r"\b(?:example|ejemplo)\b|例", re.IGNORECASE)


class _Key:
    """What no hint may state."""

    def __init__(self, question: Question) -> None:
        pairs = zip(question.parts, question.right, strict=True)
        self.answers = [part.written(one) for part, right in pairs for one in right]
        picked = any(part.picked for part in question.parts)
        self.typed = [] if picked else [one for one in self.answers if one]
        accepted = [
            part.written(one)
            for part in question.parts
            for one in part.answers
            if part.kind == "text" and one.credit > 0
        ]
        self.work = GradedWork(prompt=question.stem, answers=[*self.answers, *accepted])
        # A term gives itself away in any form: "outliers" for "an outlier".
        asked = set(keywords(question.stem))
        terms = (set(keywords(one)) for one in self.work.answers if not _VALUE.search(one))
        self.terms = [term for term in terms if term - asked]
        self.values = [
            _value(m) for one in self.answers for m in _VALUE.finditer(with_decimal_points(one))
        ]
        for one in self.answers:
            if whole := re.fullmatch(r"-?(\d+) ?/ ?([1-9]\d*)", one):
                self.values.append(int(whole[1]) / int(whole[2]))
        wrong = " ".join(choice for choice in question.choices if choice not in self.answers)
        self.words = set(keywords(" ".join(self.answers))) - set(keywords(wrong))
        self.numeric = bool(self.values) and not self.words - asked

    def is_in(self, text: str) -> bool:
        found = [_value(one) for one in _VALUE.finditer(with_decimal_points(text))]
        if self.numeric:
            return any(holds_whole(text, one) for one in self.answers) or all(
                any(_close(value, one) for one in found) for value in self.values
            )
        said = set(keywords(text))
        return any(term <= said for term in self.terms) or states_answer(text, self.work)

    def unnamed(self, quote: Quote) -> Quote:
        """Without a heading or title that is the answer. A number in one is only its place."""
        names = {"heading": "", "title": _("The lesson")}
        telling = (name for name in names if self.terms and self.is_in(getattr(quote, name)))
        return quote.model_copy(update={name: names[name] for name in telling})

    def blanked(self, text: str) -> str:
        def blank(found: re.Match[str]) -> str:
            return BLANK if any(_close(_value(found), one) for one in self.values) else found[0]

        if self.numeric:
            blanked = _VALUE.sub(blank, text)
            return re.sub(rf"(?<=[=(a-z] )[-−]{re.escape(BLANK)}", BLANK, blanked)
        for one in self.typed:
            text = re.sub(
                rf"(?<!{_LETTER}|=){re.escape(one)}(?!{_LETTER}|=)",
                BLANK,
                text,
                flags=re.IGNORECASE,
            )
        return text


def _value(found: re.Match[str]) -> float:
    try:
        if found["top"]:
            return read_number(found["top"]) / (read_number(found["bottom"]) or 1)
        return read_number(found["number"].replace(",", "")) / (100 if found["percent"] else 1)
    except BadNumber:
        return float("nan")


def _close(one: float, other: float) -> bool:
    return abs(one - other) <= 0.005 * abs(other)


@in_course_language
def hints_for(
    question: Question,
    tried: str,
    index: PassageIndex,
    concept: str = "",
    sections: Collection[tuple[str, int]] = (),
    graded: Sequence[GradedWork] = (),
) -> list[Hint]:
    """The rule, the author's hints, an example, then the solution's steps without its result.

    `question` is the variant that was shown, `tried` is the student's answer as plain text, and
    `sections` are where the concept is taught.
    """
    key = _Key(question)
    solution = with_decimal_points(_with_ticks(question.feedback))
    query = f"{question.stem}\n{solution}"
    found = index.search(query, 12)
    places = {
        *sections,
        *((p.lesson, p.section) for p, _score in found.passages[:1] if found.covered),
    }
    quotes = [
        key.unnamed(quote_of(passage, index.documents[passage.lesson], query))
        for passage, _score in found.passages
        if (passage.lesson, passage.section) in places
    ]

    def fit(text: str) -> bool:
        return not key.is_in(text) and not any(states_answer(text, one) for one in graded)

    hints = [
        *_rule(quotes[:4], query, "" if key.is_in(concept) else concept, index, fit),
        *(Hint(text=one) for one in question.hints if fit(plain_text(one))),
        *_example(quotes, key, fit),
        *(one for one in _steps(solution, key) if fit(plain_text(one.text))),
    ]
    if len(hints) < 3:
        hints += [one for one in _ruled_out(question, tried) if fit(plain_text(one.text))]
    return hints


def _rule(
    quotes: list[Quote], query: str, concept: str, index: PassageIndex, fit: Fit
) -> Iterator[Hint]:
    """The lesson's general statement that is nearest to the question and its solution."""
    about = _("This is about <strong>{concept}</strong>.").format(concept=from_plain(concept))
    opening = f"<p>{about}</p>" if concept else ""
    general = [
        (sentence, quote)
        for quote in quotes
        for line in prose_of(quote.text).splitlines()
        if not _EXAMPLE.search(line[:20])
        for sentence in sentences(line)
        if len(keywords(sentence)) >= 4 and sentence[-1] in ".。" and fit(sentence)
        if not LEANS_BACK.match(sentence) and len(re.findall(r"\d+", sentence)) <= 3
    ]
    if general:
        texts = [sentence for sentence, _quote in general]
        wanted, *vectors = index.encoder.encode([query, *texts])
        ranked = best_first(np.array(vectors) @ wanted + Relevance(texts).scores(query))
        quote = general[ranked[0]][1]
        # With the definition that opens its passage, since the nearest sentence may be a detail.
        beside = [n for n, (_text, source) in enumerate(general) if source is quote]
        second = next((n for n in ranked[1:] if n in beside), ranked[0])
        chosen = sorted({ranked[0], second if beside[0] == ranked[0] else beside[0]})
        text = "\n".join(texts[n] for n in chosen)
        yield Hint(text=opening, quote=quote.model_copy(update={"text": text}))
    elif quotes:
        again = _("Read this part again:")
        yield Hint(text=f"{opening}<p>{again}</p>", quote=quotes[0].pointer)
    elif opening:
        yield Hint(text=opening)


def _example(quotes: list[Quote], key: _Key, fit: Fit) -> Iterator[Hint]:
    for quote in quotes:
        lines = quote.text.splitlines()
        start = next((n for n, line in enumerate(lines) if _EXAMPLE.search(line[:20])), None)
        text = "" if start is None else "\n".join(lines[start:])
        if len(text) > 80 and fit(text) and not restates(text, key.work):
            yield Hint(
                text="<p>" + _("Compare it with this.") + "</p>",
                quote=quote.model_copy(update={"text": text}),
            )
            return


def _steps(solution: str, key: _Key) -> Iterator[Hint]:
    steps = sentences(solution)
    # Reasons in words lead straight to a choice in words, so only a first step is safe there.
    safe = next(
        (n for n, step in enumerate(steps) if key.is_in(step) or key.words & set(keywords(step))),
        len(steps),
    )
    first = steps[:1] if safe and len(steps) > 1 else []
    if first:
        yield Hint(text=_led(_("Start here."), ticks_as_code(first[0])))
    last = max((n for n, step in enumerate(steps) if key.blanked(step) != step), default=-1)
    if rest := steps[len(first) : last + 1]:
        text = ticks_as_code(key.blanked(" ".join(rest)))
        yield Hint(text=_led(_("Fill in each “{blank}”.").format(blank=BLANK), text))


def _ruled_out(question: Question, tried: str) -> Iterator[Hint]:
    """Why another wrong choice is wrong, while that leaves a choice to make."""
    [part, *others] = question.parts
    if not others and part.kind == "one" and len(part.answers) >= 4:
        for one in part.answers:
            if one.credit <= 0 and one.feedback and part.written(one) != tried:
                yield Hint(text=_led(_("Rule this one out:")) + one.text + one.feedback)
                return


def _led(lead: str, text: str = "") -> str:
    return f"<p><strong>{lead}</strong> {text}</p>"


def _with_ticks(rich: str) -> str:
    return plain_text(re.sub(r"(?<!<pre>)<code>([^<\n]*)</code>", r"`\1`", rich))
