"""A rubric: criteria, each with the levels that work can reach."""

from pydantic import BaseModel


class Level(BaseModel):
    points: float
    name: str
    description: str = ""


class Criterion(BaseModel):
    name: str
    description: str = ""
    levels: list[Level]


class Rubric(BaseModel):
    name: str  # identifies it within its course; this and all else in a rubric is plain text
    criteria: list[Criterion]

    @property
    def points(self) -> float:
        return sum(max((level.points for level in c.levels), default=0) for c in self.criteria)
