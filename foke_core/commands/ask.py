"""Answer questions from a folder of lessons, as a course's tutor would."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints

from foke_core.commands.files import check_writable, progress, read_lessons, read_rows, write_rows
from foke_core.commands.models import chosen_encoder, chosen_llm
from foke_core.forest.search import PassageIndex
from foke_core.language.chat import brief, load_chat
from foke_core.support.weights import Weights
from foke_core.tutoring import writing
from foke_core.tutoring.finding import TURNS_REMEMBERED, find_reply
from foke_core.tutoring.guard import Guard
from foke_core.tutoring.names import anonymous
from foke_core.tutoring.prompts import TEMPLATES, messages
from foke_core.tutoring.values import LONGEST_QUESTION, Claim, Finding, GradedWork, Turn

BATCH = 8


class Asked(BaseModel):
    id: str | int
    question: Annotated[str, StringConstraints(max_length=LONGEST_QUESTION)]
    conversation: str | int | None = None  # rows that share one are its turns


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder of lessons")
    parser.add_argument("questions", type=Path, metavar="Q.jsonl", help="id and question")
    parser.add_argument("--out", type=Path, required=True, metavar="A.jsonl")
    parser.add_argument("--drafts", action="store_true", help="also write the LLM's unchecked text")
    parser.add_argument(
        "--graded", type=Path, metavar="W.jsonl", help="open graded work: title, prompt, answers"
    )


def run(arguments: Namespace) -> None:
    check_writable(arguments.out)
    rows = read_rows(arguments.questions, Asked)
    work = read_rows(arguments.graded, GradedWork) if arguments.graded else []
    documents = read_lessons(arguments.folder)
    progress(f"Answering {len(rows)} questions from {len(documents)} lessons.")
    index = PassageIndex(documents, chosen_encoder(document.text for document in documents))
    findings = []
    conversations: dict[object, list[Turn]] = defaultdict(list)
    for row in rows:
        turns = [] if row.conversation is None else conversations[row.conversation]
        findings.append(find_reply(index, row.question, turns[-TURNS_REMEMBERED:], work))
        turns.append(Turn(question=row.question, finding=findings[-1]))
    written = _explain(findings, Guard(work))
    replies = []
    for number, (row, finding) in enumerate(zip(rows, findings, strict=True)):
        claims, draft = written.get(number, ([], ""))
        unchecked = {"draft": draft} if arguments.drafts else {}
        replies.append({"id": row.id} | _reply(finding, claims) | unchecked)
    write_rows(arguments.out, replies)


def _explain(findings: list[Finding], guard: Guard) -> dict[int, tuple[list[Claim], str]]:
    """By position: the claims that passed, and what the model wrote."""
    wanted = [number for number, finding in enumerate(findings) if finding.may_explain]
    written = {}
    try:
        if not wanted or (chat := load_chat(chosen_llm())) is None:
            return {}
        for start in range(0, len(wanted), BATCH):
            progress(f"The LLM has explained {start} of {len(wanted)}. FOKE_LLM=off skips this.")
            numbers = wanted[start : start + BATCH]
            prompts = [_prompt(findings[number]) for number in numbers]
            replies = brief(chat, writing.REPLY_TOKENS).batch(prompts)
            for number, reply in zip(numbers, replies, strict=True):
                claims = writing.checked([reply.text], findings[number].material, guard, chat)
                written[number] = list(claims), reply.text
    except Exception as fault:  # Each provider has errors of its own.
        progress(f"The LLM failed ({' '.join(str(fault).split())}). The rest get passages.")
    return written


def _prompt(finding: Finding) -> Any:
    facts = {"concept": finding.quotes[0].heading, "support": writing.support_asked(Weights())}
    parts = next(iter(TEMPLATES["tutor"].values())).fill(facts)
    return messages(parts, finding.material, writing.request_for(anonymous(finding.subject, [])))


def _reply(finding: Finding, claims: list[Claim]) -> dict[str, Any]:
    quoted = (f"{quote.label}\n{quote.text}".strip() for quote in finding.quotes)
    return {
        "answer": " ".join(claim.text for claim in claims)
        or "\n\n".join(filter(None, [finding.note, *quoted])),
        "sources": list(dict.fromkeys(quote.lesson for quote in finding.quotes)),
        "outcome": finding.outcome,
        "passages": [quote.model_dump() for quote in finding.quotes],
        "claims": [claim.model_dump() for claim in claims],
    }
