"""The assignments and submissions that `foke mark` reads."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, FiniteFloat, field_validator, model_validator

from foke_core.assessment.values import MAX_TEXT, Assignment
from foke_core.commands.banks import Identified, Text, Texts, read_distinct
from foke_core.content.errors import BadFile


def _work(value: Any) -> Any:
    """Unlike other text, it keeps its leading lines, so that line numbers hold."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode().replace("\xa0", " ").replace("\r\n", "\n")
    return "" if value is None else str(value) if isinstance(value, int | float) else value


class AssignmentRow(Identified, Assignment):
    prompt: Text
    references: Texts = []

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, row: Any) -> Any:
        return {k: v for k, v in row.items() if v is not None} if isinstance(row, dict) else row

    @field_validator("kind", mode="before")
    @classmethod
    def _kind(cls, kind: Any) -> Any:
        return kind.strip().lower() if isinstance(kind, str) else kind

    @field_validator("rubric", mode="before")
    @classmethod
    def _criteria(cls, rubric: Any) -> Any:
        if not isinstance(rubric, dict):
            return rubric
        if not all(isinstance(levels, dict) for levels in rubric.values()):
            raise ValueError("each criterion should map points to a description")
        return [
            {
                "name": name.strip(),
                "levels": [
                    {"points": points, "name": points, "description": description or ""}
                    for points, description in levels.items()
                ],
            }
            for name, levels in rubric.items()
        ]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind == "essay" and not self.rubric:
            raise ValueError("an essay needs a rubric")
        if self.kind == "short-answer" and "points" not in self.model_fields_set:
            raise ValueError("a short answer needs its points")
        if self.kind == "code" and not self.tests:
            raise ValueError("code needs tests")
        return self


class SubmissionRow(Identified):
    assignment: Text
    text: Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_work)]


class MarkedRow(SubmissionRow):
    scores: dict[Text, FiniteFloat | None]


def read_submissions(path: Path, assignments: dict[str, AssignmentRow]) -> list[SubmissionRow]:
    rows = read_distinct(path, SubmissionRow, "submissions")
    for row in rows:
        _assignment_of(row, assignments, path)
    return rows


def read_marked(path: Path, assignments: dict[str, AssignmentRow]) -> list[MarkedRow]:
    rows = read_distinct(path, MarkedRow, "submissions")
    for row in rows:
        scales = _assignment_of(row, assignments, path).scales
        row.scores = {k: v for k, v in row.scores.items() if k in scales and v is not None}
        if not row.scores:
            raise BadFile(f"{path}: “{row.key}” has no score for any of: {', '.join(scales)}.")
        for name, score in row.scores.items():
            low, high, _ = scales[name]
            if not low <= (score or 0) <= high:
                raise BadFile(
                    f"{path}: “{row.key}” has {score:g} for “{name}”, which runs from {low:g} to "
                    f"{high:g}."
                )
    return rows


def _assignment_of(
    row: SubmissionRow, assignments: dict[str, AssignmentRow], path: Path
) -> AssignmentRow:
    if row.assignment not in assignments:
        raise BadFile(f"{path}: “{row.key}” is for “{row.assignment}”, which is not an assignment.")
    return assignments[row.assignment]
