"""A student's map, when the course has more concepts than a page holds."""

import pytest

from foke_lti.learning.tracing import update_mastery
from foke_lti.learning.views.mastery import MAP_CONCEPTS
from tests.mastery.school import School
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db

TREE = MAP_CONCEPTS // 2


def topics_on(page):
    return [text_of(heading) for heading in page.xpath("//main//section/h2")]


def test_it_comes_in_whole_trees_and_opens_where_they_last_answered():
    school = School(5 * TREE, 1)
    for n, concept in enumerate(school.concepts):
        concept.parent = school.concepts[n - n % TREE] if n % TREE else None
        concept.save()
    student, roots = Person(school.course), [each.name for each in school.concepts[::TREE]]
    assert topics_on(student.get("my-map")) == roots[:2]

    school.report(student.member, 4 * TREE + 1, 1, days_ago=2)
    school.report(student.member, 3 * TREE + 1, 1, days_ago=1)
    update_mastery(student.member)
    page = student.get("my-map")
    assert topics_on(page) == roots[2:4]
    assert len(page.xpath("//progress")) == 1
    links = {text_of(link): link.get("href") for link in page.xpath("//main//details//a")}
    assert list(links) == roots
    assert all(name in topics_on(student.open(address)) for name, address in links.items())


def test_a_small_map_is_one_page():
    page = Person(School(3).course).get("my-map")
    assert len(topics_on(page)) == 3
    assert not page.xpath("//main//details | //nav[@aria-label='Pages']")
