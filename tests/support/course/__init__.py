"""A very small course: two lessons, five questions and a homework."""

import re
from pathlib import Path

FOLDER = Path(__file__).parent
FILES = [FOLDER / name for name in ("1-fractions.md", "2-shapes.html", "bank.xml")]
RIGHT = re.compile(r"3\/4|4\/6|1\/6|20 metres|12 square metres")
WRONG = re.compile(r"3\/8|2\/8|2\/5|25 metres|16 square metres")
HOMEWORK = {
    "title": "Around and inside",
    "prompt": "How does a shape's perimeter differ from its area?",
    "reference": "The perimeter is the distance around the boundary. "
    "The area is the surface that the shape covers, in square units.",
    "points": 10,
}
HALF_AN_ANSWER = "The perimeter is how far it is around the boundary."
