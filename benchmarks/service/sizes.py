"""The two institutions."""

from dataclasses import dataclass

LARGE, ORDINARY = "Large course", "Ordinary course"


@dataclass(frozen=True)
class Shape:
    title: str
    lessons: int
    concepts_each: int  # in a lesson; each concept has 10 questions
    students: int
    originals: int  # students whom the product's own jobs work out; the others are their copies
    answers_each: int  # on average


@dataclass(frozen=True)
class Size:
    large: Shape
    ordinary: Shape
    courses: int


SIZES = {
    "tenth": Size(Shape(LARGE, 5, 10, 200, 50, 500), Shape(ORDINARY, 4, 10, 95, 19, 222), 20),
    "full": Size(Shape(LARGE, 25, 20, 2000, 50, 500), Shape(ORDINARY, 4, 10, 91, 13, 221), 200),
}
