"""The part of a reply that needs no LLM: what to quote, or why nothing is."""

import re
from collections.abc import Sequence

from foke_core.forest.passages import Passage
from foke_core.forest.search import Found, PassageIndex
from foke_core.language.cues import Cue
from foke_core.language.current import CHINESE, SPANISH, in_course_language, language
from foke_core.language.notation import formula_share
from foke_core.language.tokens import all_words, keywords
from foke_core.tutoring.guard import restates, states_answer
from foke_core.tutoring.quotes import quote_of
from foke_core.tutoring.values import Finding, GradedWork, Quote, Turn

TURNS_REMEMBERED = 5
QUOTES = 2
NEARLY_AS_GOOD = 0.8  # of the first passage's score, for another to be quoted
RELATED = 0.3  # the cosine from which two texts have anything to do with each other
SAME_TASK = 0.75  # the cosine from which a request is the graded task in other words

_FOLLOWING_UP = (
    "give show example examples simpler simply simple easier detail details step steps "
    "differently way sure ok okay thanks just "
    "don got lost confused really ejemplo otro mas 例子 举个 个例"
)
_FOLLOWING_UP_TOO = {
    SPANISH: "das dame darme pon ponme ejemplos sencillo fácil detalle paso forma vale "
    "gracias entendí explícalo explícamelo repetir",
    CHINESE: "举个例子 举例 举 简单 简单点 一点 详细 具体 步骤 一遍 讲 "
    "换 说法 谢谢 懂 不懂 听不懂 没 太",
}
_POINTING = frozenset(
    [
        "it",
        "that",
        "this",
        "they",
        "them",
        "those",
        "its",
        "eso",
        "esto",
        "它",
        "它们",
        "这",
        "这个",
        "那个",
    ]
)
# "How does it work?" follows up, where "What is work?" does not.
_ASKED_OF_IT = Cue(
    r"\b(?:you|it|that|this|they) (?:mean|work|matter|used|important)\b|\bsimpler? terms\b",
    es=r"\b(?:cómo funciona|por qué (?:importa|es importante))(?: es[t]?o)?\W*$",
    zh="有什么用[？?]?$",
)
_FRAMING = Cue(
    r"^(?:hi|hello|hey)\b[,!.]?|\bplease\b"
    r"|\bwhat do(?:es)? (?:this|the|our) (?:course|lessons?|book|slides?|notes) say about\b"
    r"|\b(?:can|could) you (?:tell me about|help me with|explain)\b"
    r"|\bi (?:do not|don['’]?t) (?:understand|get)\b",
    es=r"^¡?(?:hola|buenas|buenos días)\b[,!.]?|\bpor favor\b|\btengo una duda (?:con|sobre)\b"
    r"|\b(?:me )?(?:puedes|podrías) (?:explicar|decir|ayudar)(?:me)?\b|\bexplícame\b"
    r"|\bno (?:entiendo|comprendo|me queda claro)(?: lo de)?\b",
    zh=r"^(?:老师|你好|您好)好?[，,！!]?|请问|我?(?:不太?|没有?)(?:明白|理解|听?懂)"
    r"|(?:请|能不?能?|可以)(?:解释|讲讲|介绍|讲)(?:一下)?",
)


def best_passages(index: PassageIndex, question: str, count: int) -> list[Passage]:
    """At most one from each section. Empty when the course does not cover the question."""
    found = index.search(question, 4 * count)
    return _by_section([passage for passage, _ in found.passages if found.covered])[:count]


@in_course_language
def find_reply(
    index: PassageIndex,
    question: str,
    earlier: Sequence[Turn] = (),
    work: Sequence[GradedWork] = (),
) -> Finding:
    """`earlier` is the conversation's last few turns, oldest first."""
    query, seen = question, set()
    if earlier and follows_up(index, question):
        query = f"{earlier[-1].finding.subject or earlier[-1].question} {question}"
        seen = {quote.text for quote in earlier[-1].finding.quotes}
    found = index.search(_FRAMING().sub("", query).strip(), 6 * QUOTES)
    calculation = _is_calculation(question)
    quotes = [
        quote_of(passage, index.documents[passage.lesson], query)
        for passage in _worth_quoting(index, found, calculation=calculation)
    ]
    if not _own_words(question):  # they want more, not the same again
        quotes = [quote for quote in quotes if quote.text not in seen] or quotes
    quotes = quotes[:QUOTES]
    finding = Finding(
        outcome="method" if calculation else "found",
        quotes=quotes if found.covered else [],
        subject=question if query is question else query[-600:],
        coverage=found.coverage,
    )
    if task := _task_asked(index, question, earlier, work):
        pointers = _where_to_read(index, task.prompt if task.title else query)
        return Finding(outcome="graded", quotes=pointers, work=task.title, subject=finding.subject)
    if not finding.quotes:
        return Finding(outcome="uncovered")
    for one in work:
        _keep_back(finding, one, index)
    return finding


def _where_to_read(index: PassageIndex, text: str) -> list[Quote]:
    found = index.search(text, 12)
    places = _by_section([passage for passage, _ in found.passages if found.nearest >= RELATED])
    return [quote_of(one, index.documents[one.lesson], "").pointer for one in places[:QUOTES]]


def _worth_quoting(index: PassageIndex, found: Found, *, calculation: bool) -> list[Passage]:
    """The best lesson stays first, but a list of aims or bare working explains little."""
    scored = []
    for passage, score in found.passages:
        section = index.documents[passage.lesson].sections[passage.section].text
        figures = len(re.findall(r"\d+", passage.text)) / (len(passage.text) / 6)
        score += 0.15 * section.startswith(passage.text)
        score -= 0.5 * (
            passage.section == 0 and len(section) < (100 if language() == CHINESE else 300)
        )
        score -= 0 if calculation else min(figures, 0.3)
        scored.append((score, passage))
    scored.sort(key=lambda pair: -pair[0])
    first = [pair for pair in scored if pair[1].lesson == found.passages[0][0].lesson][:1]
    rest = [
        pair for pair in scored if pair not in first and pair[0] >= NEARLY_AS_GOOD * first[0][0]
    ]
    return [passage for _, passage in first + rest]


def _by_section(passages: Sequence[Passage]) -> list[Passage]:
    firsts: dict[tuple[str, int], Passage] = {}
    for passage in passages:
        firsts.setdefault((passage.lesson, passage.section), passage)
    return list(firsts.values())


def _own_words(question: str) -> set[str]:
    following_up = keywords(f"{_FOLLOWING_UP} {_FOLLOWING_UP_TOO.get(language(), '')}")
    return set(keywords(_ASKED_OF_IT().sub(" ", question))) - set(following_up)


@in_course_language
def follows_up(index: PassageIndex, question: str) -> bool:
    own = _own_words(question)
    points_back = not _POINTING.isdisjoint(all_words(question))
    if not own:
        return not _is_calculation(question)
    return points_back and len(own) <= 2 and index.knows(own)


def _is_calculation(question: str) -> bool:
    numbers = len(re.findall(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*", question))
    return numbers >= 2 or (numbers == 1 and formula_share(question) > 0.5)


def _task_asked(
    index: PassageIndex, question: str, earlier: Sequence[Turn], work: Sequence[GradedWork]
) -> GradedWork | None:
    """The work that this turn states, by itself or by completing the turns before it."""
    if not work:
        return None
    before = "\n".join(turn.question for turn in earlier)
    asked, *tasks = index.encoder.encode([question, *(one.prompt for one in work)])
    for one, task in sorted(zip(work, tasks, strict=True), key=lambda pair: -(pair[1] @ asked)):
        completed = restates(f"{before}\n{question}", one) and not restates(before, one)
        if task @ asked >= SAME_TASK or restates(question, one) or completed:
            return one
    if earlier and earlier[-1].finding.outcome == "graded" and follows_up(index, question):
        return next((one for one in work if one.title == earlier[-1].finding.work), None)
    return None


def _keep_back(finding: Finding, work: GradedWork, index: PassageIndex) -> None:
    """Near graded work no model writes, and a passage that would answer it is only pointed to."""
    topic = {(one.lesson, one.section) for one in _where_to_read(index, work.prompt)}
    for number, quote in enumerate(finding.quotes):
        on_topic = (quote.lesson, quote.section) in topic
        answers = restates(quote.text, work) or states_answer(quote.text, work, short_too=on_topic)
        if answers:
            finding.quotes[number] = quote.pointer
        if answers or on_topic:
            finding.outcome, finding.work = "near", finding.work or work.title
