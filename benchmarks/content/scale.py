"""Tagging a course of 5,000 questions and 500 concepts, once its texts are encoded."""

from itertools import pairwise
from pathlib import Path
from time import process_time

from benchmarks.content.data import ALGEBRA, STATISTICS, Row, labelled, lessons
from foke_core.annotation.similar import question_vectors, similar_questions
from foke_core.annotation.tagger import tag_questions
from foke_core.commands.banks import QuestionRow
from foke_core.commands.files import read_lessons
from foke_core.commands.models import chosen_encoder
from foke_core.forest.build import build_forest

QUESTIONS, CONFIRMED = 5000, 500


def large_course(data: Path) -> Row:
    courses = (ALGEBRA, STATISTICS, "python-gapminder")
    documents = [lesson for name in courses for lesson in read_lessons(lessons(data, name))]
    banks = (ALGEBRA, STATISTICS, "elearning", "asdiv", "scienceqa")
    rows = [row for name in banks for row in labelled(data, name)][:QUESTIONS]
    questions = [QuestionRow(**row).question(str(i)) for i, row in enumerate(rows)]
    encoder = chosen_encoder()
    concepts = build_forest(documents, encoder).concepts
    taggings = tag_questions(questions, concepts, documents, encoder)
    examples = {tagging.id: tagging.tags for tagging in taggings[:: QUESTIONS // CONFIRMED]}

    marks = [process_time()]
    build_forest(documents, encoder)
    marks.append(process_time())
    tag_questions(questions, concepts, documents, encoder, examples=examples)
    marks.append(process_time())
    vectors = question_vectors(questions, concepts, encoder, examples=examples)
    similar_questions(questions, vectors, encoder)
    marks.append(process_time())
    return {
        "large_size": [len(documents), len(concepts), len(questions)],
        "large_cpu_seconds": [round(end - start, 1) for start, end in pairwise(marks)],
    }
