"""Tag questions with concepts: at once by the encoder, then again after the LLM has read them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from foke_core.annotation.discover import discover_concepts
from foke_core.annotation.reading_order import reading_order
from foke_core.annotation.steps import steps_by_llm, steps_of
from foke_core.annotation.tagger import tag_questions
from foke_core.annotation.values import Analysis, QuestionText, Tagging
from foke_core.commands import banks, files
from foke_core.commands.files import progress
from foke_core.commands.models import chosen_encoder, chosen_llm
from foke_core.content.errors import BadFile
from foke_core.forest.build import build_forest
from foke_core.forest.values import Concept
from foke_core.language.chat import is_local, load_chat

BATCH = 16
LOCAL_QUESTIONS = 32  # a few minutes on two cores; the service reads on in the background


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("questions", type=Path, metavar="Q.jsonl")
    parser.add_argument("--out", type=Path, required=True, metavar="T.jsonl")
    parser.add_argument("--concepts", type=Path, metavar="C.json", help="default: find them")
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="the course's material")
    parser.add_argument("--examples", type=Path, metavar="E.jsonl", help="confirmed questions")
    parser.add_argument(
        "--analyse",
        type=int,
        metavar="N",
        help=f"how many questions the LLM reads (default: {LOCAL_QUESTIONS} if local, else all)",
    )


def run(arguments: Namespace) -> None:
    files.check_writable(arguments.out)
    tagging = _Tagging(arguments)
    progress(f"Tagging {len(tagging.rows)} questions.")
    first = tagging.write({})
    if analyses := _analyse(tagging.questions, first, arguments.analyse, tagging.encoder.language):
        tagging.write(analyses)


class _Tagging:
    def __init__(self, arguments: Namespace) -> None:
        self.out: Path = arguments.out
        self.rows = banks.read_distinct(arguments.questions, banks.QuestionRow, "questions")
        listed, examples = [], []
        if arguments.concepts:
            listed = banks.read_distinct(arguments.concepts, banks.ConceptRow, "concepts")
        if arguments.examples:
            examples = files.read_rows(arguments.examples, banks.ExampleRow, "questions")
        self.questions, self.confirmed = banks.with_examples(self.rows, examples)
        self.ids = {row.key: row.id for row in listed}
        skills = dict.fromkeys(skill for row in examples for skill in row.skills if skill)
        if listed and (unknown := [skill for skill in skills if skill not in self.ids]):
            raise BadFile(
                f"{arguments.examples}: The skill “{unknown[0]}” is not an id in "
                f"{arguments.concepts}."
            )
        self.documents = files.read_lessons(arguments.lessons) if arguments.lessons else []

        self.encoder = chosen_encoder(
            (document.text for document in self.documents),
            (question.text for question in self.questions),
        )
        self.concepts = [row.concept() for row in listed]
        if not listed:
            self.concepts = build_forest(self.documents, self.encoder).concepts
            found = {concept.id for concept in self.concepts}
            self.concepts += [
                Concept(id=skill, name=skill.replace("_", " "))
                for skill in skills
                if skill not in found
            ]

    def write(self, analyses: dict[str, Analysis]) -> list[Tagging]:
        concepts = self.concepts or discover_concepts(self.questions, self.encoder, analyses)
        names = {concept.id: concept.name for concept in concepts}
        taggings = tag_questions(
            self.questions,
            concepts,
            self.documents,
            self.encoder,
            examples=self.confirmed,
            analyses=analyses,
        )
        lines = []
        for row, question, tagging in zip(self.rows, self.questions, taggings, strict=False):
            analysis = analyses.get(question.id)
            lines.append(
                {
                    "id": row.id,
                    "concepts": [self.ids.get(key, key) for key in tagging.concepts],
                    "names": [names[key] for key in tagging.concepts],
                    "tag_count": tagging.tag_count,
                    "confidence": round(tagging.confidence, 3),
                    "steps": steps_of(question, analysis),
                    "steps_by_llm": steps_by_llm(question, analysis),
                    "llm_counted": tagging.llm_counted,
                    "llm_skills": analysis.skills if analysis else [],
                    "llm_pairs": analysis.pairs if analysis else [],
                }
            )
        files.write_rows(self.out, lines)
        return taggings


def _analyse(
    questions: list[QuestionText], taggings: list[Tagging], count: int | None, language: str
) -> dict[str, Analysis]:
    """As many analyses as the LLM gives. If it fails, the tags stand without the rest."""
    spec, by_id = chosen_llm(), {question.id: question for question in questions}
    if count is None:
        count = LOCAL_QUESTIONS if is_local(spec) else len(questions)
    order = reading_order({tagging.id: tagging.confidence for tagging in taggings})[: max(0, count)]
    analyses: dict[str, Analysis] = {}
    try:
        if not order or (chat := load_chat(spec)) is None:
            return analyses
        from foke_core.annotation.chain import analyse

        progress(
            f"The encoder's tags are written. The LLM ({spec}) now reads {len(order)} of "
            f"{len(questions)} questions; --analyse changes how many."
        )
        for start in range(0, len(order), BATCH):
            keys = order[start : start + BATCH]
            found = analyse([by_id[key] for key in keys], chat, language)
            analyses |= {key: one for key, one in zip(keys, found, strict=True) if one}
            progress(f"Read {start + len(keys)} of {len(order)}.")
    except Exception as error:  # each provider has errors of its own
        progress(f"The LLM ({spec}) failed, so the tags do without it: {error}".splitlines()[0])
    return analyses
