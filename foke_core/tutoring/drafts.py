"""Summaries, worked examples and practice questions for a teacher to approve."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.language.chat import brief, runs_here
from foke_core.language.tokens import keywords, sentences
from foke_core.tutoring.claims import Statement
from foke_core.tutoring.guard import Guard
from foke_core.tutoring.prompts import RULES, Parts, messages
from foke_core.tutoring.writing import checked

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

MATERIAL = 1500  # characters
FROM_LESSON = gettext_noop("Taken from the lesson")
FROM_SOLUTION = gettext_noop("Taken from a practice question and its author's solution")
FROM_MODEL = gettext_noop("Written by the language model, and not checked")
CHECKED = gettext_noop("Written by the language model, and checked against the lesson")


@dataclass(frozen=True)
class Drafted:
    text: str  # Markdown; empty if there was nothing to go on
    origin: str  # in English, and translated when it is shown
    choices: list[str] = field(default_factory=list)  # the right one first


def draft_summary(concept: str, text: str, chat: "BaseChatModel | None") -> Drafted:
    if chat and text:
        reply = _ask(chat, concept, text, "Summarise the material in three sentences.", 120)
        if claims := list(checked([reply], [text[:MATERIAL]], Guard([]), chat)):
            said = " ".join(claim.text for claim in claims)
            return Drafted(said, CHECKED)
    return Drafted(" ".join(_statements(concept, text)[:3]), FROM_LESSON)


def draft_example(
    concept: str, text: str, solved: tuple[str, str] | None, chat: "BaseChatModel | None"
) -> Drafted:
    """`solved` is an open question on the concept, and its author's solution."""
    if chat and text and not runs_here(chat):
        request = "Write one worked example: a problem, then its solution in numbered steps."
        return Drafted(_ask(chat, concept, text, request, 300, rules=""), FROM_MODEL)
    if solved:
        problem, solution = _("Problem."), _("Solution.")
        return Drafted(f"**{problem}** {solved[0]}\n\n**{solution}** {solved[1]}", FROM_SOLUTION)
    # The local model is not asked to calculate: the lesson's own figures are the safer start.
    for line in text.splitlines():
        parts = sentences(line)
        start = next((n for n, one in enumerate(parts) if len(Statement(one).numbers) > 1), None)
        if start is not None and line.endswith((".", "。")):
            steps = (f"{n}. {one}" for n, one in enumerate(parts[max(0, start - 1) :], 1))
            return Drafted("\n".join(steps), FROM_LESSON)
    if chat and text:
        request = "Describe one everyday situation that shows this idea, in words, with no numbers."
        reply = sentences(_ask(chat, concept, text, request, 120))
        said = (one for one in reply if one.endswith((".", "。")) and not re.search(r"\d", one))
        return Drafted(" ".join(said), FROM_MODEL)
    return Drafted("", "")


def draft_question(
    concept: str, text: str, others: Sequence[str], chat: "BaseChatModel | None"
) -> Drafted:
    """`others` are the names of other concepts, the nearest first."""
    if chat and text and not runs_here(chat):
        request = (
            "Write one multiple-choice question. Then write four choices, each on a line that "
            "begins with a dash, the right one first. Write nothing else."
        )
        asked, *choices = re.split(r"\n\s*- +", _ask(chat, concept, text, request, 200, rules=""))
        if len(choices) >= 2:
            return Drafted(asked.strip(), FROM_MODEL, [" ".join(one.split()) for one in choices])
    # The local model's keys cannot be trusted. In a lesson's sentence the key is the author's.
    statements = _statements(concept, text)
    words = re.findall(r"[^\W\d_]{5,}", " ".join(statements).lower())
    frequent = sorted(dict.fromkeys(filter(keywords, words)), key=words.count, reverse=True)
    names = [term for name in others for term in _terms(name)]
    for term in [*_terms(concept), *frequent[:3]]:
        gap = re.compile(rf"(?<![\w\\])(?:an? )?{re.escape(term)}s?\b", re.IGNORECASE)
        for sentence in filter(gap.search, statements):
            used = set(keywords(sentence))
            pool = (one for one in names + frequent if not set(keywords(one)) <= used)
            if len(wrong := list(dict.fromkeys(pool))[:3]) >= 2:
                asked = _("Which term fills the gap?") + "\n\n" + gap.sub("[…]", sentence)
                return Drafted(asked, FROM_LESSON, [term, *wrong])
    return Drafted("", "")


def _terms(name: str) -> list[str]:
    """ "Lists and indexing" names two."""
    parts = re.split(r",? and |, ", re.sub(r"^(?:the|an?) ", "", name.lower()))
    return [re.sub(r"(?<=[^sicu])s$", "", part) for part in parts if 0 < len(part.split()) <= 4]


def _statements(concept: str, text: str) -> list[str]:
    """Whole general sentences, in order; only those that name the concept, if two do."""
    whole = [
        one
        for one in sentences(text)
        if one[-1] in ".。" and len(keywords(one)) >= 4 and len(Statement(one).numbers) < 2
    ]
    naming = [one for one in whole if set(keywords(concept)) & set(keywords(one))]
    return naming if len(naming) > 1 else whole


def _ask(
    chat: "BaseChatModel",
    concept: str,
    text: str,
    request: str,
    tokens: int,
    rules: str = RULES,
) -> str:
    parts = Parts(
        goal=f"You draft teaching material on {concept}.",
        explanation="Write for a student who is new to it, in the material's language.",
        feedback="A teacher will check it.",
    )
    prompt = messages(parts, [text[:MATERIAL]], request, rules=rules)
    return brief(chat, tokens).invoke(prompt).text.strip()
