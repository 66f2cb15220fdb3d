import numpy as np
import pytest

from foke_core.annotation.contrast import Pairs, train
from foke_core.annotation.discover import discover_concepts
from foke_core.annotation.similar import question_vectors, similar_questions
from foke_core.annotation.skills import merge_skills
from foke_core.annotation.tagger import tag_questions
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.forest.values import Concept
from foke_core.language.vectors import unit
from tests.support.engine import (
    encoder,
    sample_forest,
    sample_lessons,
    sample_questions,
    sample_tags,
)


def first_tags(questions=None, lessons=True, **given):
    documents = sample_lessons() if lessons else []
    concepts = sample_forest().concepts
    taggings = tag_questions(
        questions or sample_questions(), concepts, documents, encoder(), **given
    )
    return {tagging.id: tagging.concepts[0] for tagging in taggings}


def right(tags):
    return len(tags.items() & sample_tags().items())


def test_the_sample_bank_is_tagged_as_it_was_written():
    assert right(first_tags()) >= 58


def test_a_confirmed_tag_stands_and_draws_a_like_question():
    texts = {key: f"Which {key} has the blue badge at the fair?" for key in ("stall", "tent")}
    bank = sample_questions() + [QuestionText(id=key, text=text) for key, text in texts.items()]
    wanted = sample_tags()["Finding a z-score"]
    assert first_tags(bank)["tent"] != wanted
    tags = first_tags(bank, examples={"stall": [wanted], "Slicing a list": ["deleted"]})
    assert tags["stall"] == tags["tent"] == wanted


def analyses(shift):
    names = {concept.id: concept.name for concept in sample_forest().concepts}
    said = np.roll([names[id] for id in sample_tags().values()], shift)
    return {
        key: Analysis(steps=["Think."], skills=[name])
        for key, name in zip(sample_tags(), said, strict=True)
    }


@pytest.mark.parametrize("confirmed", [0, 20])
def test_an_llm_changes_tags_only_if_it_measures_better(confirmed):
    examples = {key: [id] for key, id in list(sample_tags().items())[::3][:confirmed]}
    alone, wise, foolish = (
        first_tags(lessons=False, examples=examples, analyses=said)
        for said in ({}, analyses(0), analyses(30))
    )
    assert right(wise) > right(alone)
    assert foolish == alone


def test_a_tag_says_whether_the_llm_had_a_part_in_it():
    def counted(said):
        questions, concepts = sample_questions(), sample_forest().concepts
        taggings = tag_questions(questions, concepts, [], encoder(), analyses=said)
        return {tagging.id for tagging in taggings if tagging.llm_counted}

    all_but_one = dict(list(analyses(0).items())[1:])
    assert counted(all_but_one) == all_but_one.keys()
    assert counted(analyses(30)) == set()


def test_tiny_and_empty_banks():
    concept, blank = Concept(id="c", name="Tides"), QuestionText(id="q", text="")
    assert tag_questions([], [concept], [], encoder()) == []
    assert tag_questions([blank], [], [], encoder())[0].concepts == []
    [tagging] = tag_questions([blank], [concept], sample_lessons(), encoder())
    assert (tagging.concepts, tagging.confidence) == (["c"], 1)
    assert len(discover_concepts([blank], encoder())) == 1


def test_a_bank_alone_yields_a_few_distinct_concepts():
    names = [concept.name for concept in discover_concepts(sample_questions(), encoder())]
    assert 6 <= len(set(names)) == len(names) <= 18


def test_synonyms_merge_and_align_with_the_forest():
    said = ["Finding the median", "Calculating the median", "Photosynthesis"]
    given = {name: Analysis(steps=[], skills=[name]) for name in said}
    median, other = merge_skills(given, sample_forest().concepts, encoder())
    assert (median.wordings, median.concept) == (said[:2], sample_tags()["Median of five values"])
    assert other.concept is None


def test_training_draws_questions_to_their_concept_and_spares_its_synonyms():
    chance = np.random.default_rng(0)
    anchors, concepts = (unit(chance.normal(size=(n, 32))).astype("f") for n in (30, 3))
    pairs = Pairs(anchors, concepts, np.eye(3, dtype=bool)[np.arange(30) % 2], np.array([0, 1, 1]))
    assert pairs.false_negatives().sum(axis=0).tolist() == [0, 0, 15]
    project = train(pairs)
    nearest = (project(anchors) @ project(concepts[:2]).T).argmax(axis=1)
    assert nearest.tolist() == [0, 1] * 15


def test_similar_questions_mostly_share_a_concept():
    questions, tags = sample_questions(), sample_tags()
    examples = {key: [id] for key, id in tags.items()}
    vectors = question_vectors(questions, sample_forest().concepts, encoder(), examples=examples)
    nearest = similar_questions(questions, vectors, encoder())
    assert all(key not in others for key, others in nearest.items())
    assert sum(tags[key] == tags[others[0]] for key, others in nearest.items()) > 30
