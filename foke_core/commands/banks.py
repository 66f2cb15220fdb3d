"""The questions, concepts and confirmed examples that `foke tag` reads."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field

from foke_core.annotation.values import QuestionText
from foke_core.commands.files import read_rows
from foke_core.content.errors import BadFile
from foke_core.forest.values import Concept, Source


def _text(value: Any) -> Any:
    if isinstance(value, str):  # JSON can spell half a character, which no tokenizer takes
        return value.encode(errors="replace").decode().replace("\xa0", " ").strip()
    return "" if value is None else str(value) if isinstance(value, int | float) else value


def _listed(value: Any) -> Any:
    return [] if value in (None, "") else value if isinstance(value, list) else [value]


Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]


class Identified(BaseModel):
    id: str | int  # written back as it came

    @property
    def key(self) -> str:
        return _text(self.id)


class QuestionRow(Identified):
    text: Text
    choices: Texts = []
    answer: Texts = []
    solution: Text = ""

    def question(self, key: str) -> QuestionText:
        return QuestionText(
            id=key,
            text=self.text,
            choices=self.choices,
            answer="; ".join(self.answer),
            solution=self.solution,
        )


class ExampleRow(QuestionRow):
    id: str | int = ""
    skills: Texts


class ConceptRow(Identified):
    name: Annotated[str, Field(min_length=1), BeforeValidator(_text)]
    parent: Text = ""
    definition: Text = ""
    sections: list[Source] = []  # as `foke forest` writes them

    def concept(self) -> Concept:
        return Concept(
            id=self.key,
            name=self.name,
            parent=self.parent or None,
            definition=self.definition,
            sources=self.sections,
        )


Row = TypeVar("Row", bound=Identified)


def read_distinct(path: Path, shape: type[Row], within: str) -> list[Row]:
    rows = read_rows(path, shape, within)
    [(key, uses)] = Counter(row.key for row in rows).most_common(1)
    if uses > 1:
        raise BadFile(f"{path}: {uses} entries have the id “{key}”. Give each its own.")
    return rows


def with_examples(
    rows: list[QuestionRow], examples: list[ExampleRow]
) -> tuple[list[QuestionText], dict[str, list[str]]]:
    """The bank, followed by the examples that are not in it, and the confirmed concept ids."""
    questions = [row.question(str(place)) for place, row in enumerate(rows)]
    places = {(row.key, row.text): str(place) for place, row in enumerate(rows)}
    confirmed = {}
    for example in examples:
        if (key := places.get((example.key, example.text))) is None:
            questions.append(example.question(key := str(len(questions))))
        confirmed[key] = example.skills
    return questions, confirmed
