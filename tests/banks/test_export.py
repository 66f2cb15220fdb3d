import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foke_core.formats.banks.moodle_export import write_moodle_xml
from foke_core.formats.banks.recognise import read_bank
from foke_core.formats.xmltree import parse_xml
from tests.banks.strategies import IMAGES, PARTS, questions
from tests.banks.support import gift, only, read


@pytest.mark.parametrize("kind", PARTS)
@settings(max_examples=25)
@given(data=st.data())
def test_export_then_import_is_the_identity(kind, data):
    question = data.draw(questions(kind))
    contents = read_bank("any.xml", write_moodle_xml([question], IMAGES))
    assert only(contents) == question
    assert contents.images == (IMAGES if "image:" in question.model_dump_json() else {})


def test_a_question_without_a_category_does_not_inherit_one():
    placed, loose = gift("$CATEGORY: Sums\n\n1+1? {#2}"), gift("2+2? {#4}")
    again = read_bank("any.xml", write_moodle_xml([placed, loose], {}))
    assert again.questions == [loose, placed]


def test_moodle_is_given_only_credits_on_its_list():
    question = only(read("Pick. {~%33.33%a ~%66.67%b ~%-47%c}"))
    root = parse_xml(write_moodle_xml([question], {}))
    assert [a.get("fraction") for a in root.iter("answer")] == ["33.33333", "66.66667", "-50"]
