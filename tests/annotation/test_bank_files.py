from foke_core.commands.banks import ConceptRow, ExampleRow, QuestionRow, read_distinct


def test_an_unknown_field_is_ignored_whatever_its_name(tmp_path):
    (path := tmp_path / "q.jsonl").write_text('{"id": 1, "text": "Why?", "questions": [2]}')
    assert [row.text for row in read_distinct(path, QuestionRow, "questions")] == ["Why?"]


def test_a_skill_meets_its_concept_despite_a_stray_space():
    assert ExampleRow(text="Why?", skills=["mean "]).skills == [
        ConceptRow(id="mean ", name="M").key
    ]
