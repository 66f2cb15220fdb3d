"""KCQRL's chain of three prompts: solution steps, then concepts, then steps paired to concepts."""

import re
from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage

from foke_core.annotation import prompts
from foke_core.annotation.prompts import PROMPT_VERSION
from foke_core.annotation.steps import MOST_STEPS, author_steps, list_items
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.language.asking import Unusable, ask_all
from foke_core.language.chat import brief, runs_here, write_in
from foke_core.language.current import ENGLISH, reading
from foke_core.language.notation import without_layout
from foke_core.language.scripts import word_count

__all__ = ["PROMPT_VERSION", "analyse"]

MOST_SKILLS = 3
LONGEST_SKILL = 10  # words
PROSE = 15  # words
STEP_TOKENS, SKILL_TOKENS, PAIR_TOKENS = 96, 32, 24
# Characters of a question. The local model is slow to read, and names topics mostly from the steps.
SHOWN, SHOWN_TO_SOLVE, SHOWN_TO_NAME = 4000, 600, 200


def analyse(
    questions: Sequence[QuestionText], chat: BaseChatModel, language: str = ENGLISH
) -> list[Analysis | None]:
    """One analysis for each question; None where the model's output stayed unusable.

    Raises when the model cannot be reached. The local model is quickest on 16 questions a call.
    """
    with reading(language):
        return _analyse(questions, chat)


def _analyse(questions: Sequence[QuestionText], chat: BaseChatModel) -> list[Analysis | None]:
    to_solve, to_name = (SHOWN_TO_SOLVE, SHOWN_TO_NAME) if runs_here(chat) else (SHOWN, SHOWN)
    steps = {i: own for i, q in enumerate(questions) if (own := author_steps(q.solution))}
    unsolved = [i for i in range(len(questions)) if i not in steps]
    replies = ask_all(
        brief(chat, STEP_TOKENS),
        [steps_prompt(questions[i], to_solve) for i in unsolved],
        lambda _, reply: parse_steps(reply),
    )
    steps |= {i: found for i, found in zip(unsolved, replies, strict=True) if found}

    replies = ask_all(
        brief(chat, SKILL_TOKENS),
        [skills_prompt(questions[i], steps[i], to_name) for i in steps],
        lambda _, reply: parse_skills(reply),
    )
    analyses = {
        i: Analysis(steps=steps[i], skills=skills)
        for i, skills in zip(steps, replies, strict=True)
        if skills
    }
    _pair(list(analyses.values()), chat)
    return [analyses.get(i) for i in range(len(questions))]


def _pair(analyses: list[Analysis], chat: BaseChatModel) -> None:
    open_ones = []
    for analysis in analyses:
        if len(analysis.steps) > 1 and len(analysis.skills) > 1:
            open_ones.append(analysis)
        else:  # only one pairing uses every step and every skill
            analysis.pairs = list(product(range(len(analysis.steps)), range(len(analysis.skills))))
    replies = ask_all(
        brief(chat, PAIR_TOKENS),
        [pairs_prompt(analysis.steps, analysis.skills) for analysis in open_ones],
        lambda index, reply: parse_pairs(reply, open_ones[index]),
    )
    for analysis, pairs in zip(open_ones, replies, strict=True):
        analysis.pairs = pairs or []


def steps_prompt(question: QuestionText, room: int = SHOWN) -> list[BaseMessage]:
    return prompts.STEPS.format_messages(question=_shown(question, room), write_in=write_in())


def skills_prompt(question: QuestionText, steps: list[str], room: int = SHOWN) -> list[BaseMessage]:
    return prompts.SKILLS.format_messages(
        question=_shown(question, room), write_in=write_in(), steps=_numbered(steps)
    )


def pairs_prompt(steps: list[str], skills: list[str]) -> list[BaseMessage]:
    lettered = "\n".join(f"{ascii_uppercase[i]}. {skill}" for i, skill in enumerate(skills))
    return prompts.PAIRS.format_messages(steps=_numbered(steps), skills=lettered)


def parse_steps(reply: str) -> list[str]:
    if steps := list_items(reply):
        return steps[:MOST_STEPS]
    if word_count(reply) >= PROSE:  # a solution in a paragraph is not worth asking for again
        return author_steps(reply)
    raise Unusable("Write short numbered steps, one on each line, starting with 1.")


def parse_skills(reply: str) -> list[str]:
    names = (re.split(": |：", item)[0].strip(' .。*"') for item in list_items(reply))
    skills = [
        name
        for name in dict.fromkeys(names)
        if word_count(name) <= LONGEST_SKILL and re.search(r"[^\W\d]{2}", name)
    ]
    if skills:
        return skills[:MOST_SKILLS]
    raise Unusable("Give only the names of the topics, a few words each, numbered from 1.")


def parse_pairs(reply: str, analysis: Analysis) -> list[tuple[int, int]]:
    named = {
        (int(step) - 1, ascii_uppercase.index(letter))
        for step, letter in re.findall(r"\b(\d)[ .:-]*([A-Z])\b", reply)
    }
    possible = product(range(len(analysis.steps)), range(len(analysis.skills)))
    if pairs := sorted(named.intersection(possible)):
        return pairs
    raise Unusable("Reply only with pairs such as 1A 2B.")


def _shown(question: QuestionText, room: int) -> str:
    text = without_layout(question.text)
    if len(text) > room:  # what is asked usually comes after a long story
        text = f"{text[: room // 3]} ... {text[-2 * room // 3 :]}"
    if question.answer:
        return f"Question: {text}\nAnswer: {without_layout(question.answer)[: room // 2]}"
    choices = without_layout("; ".join(question.choices))[: room // 2]
    return f"Question: {text}\nChoices: {choices}" if choices else f"Question: {text}"


def _numbered(lines: list[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
