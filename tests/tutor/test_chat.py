"""A student's conversation, through the pages and the jobs."""

from datetime import timedelta

from django.utils import timezone

from foke_core.content.question import Answer, Part, Question
from foke_core.language.chat import load_chat
from foke_core.tutoring.values import GradedWork
from foke_lti.courses import bank, material
from foke_lti.jobs.owed import JOBS, job
from foke_lti.learning.models import Activity, Profile
from foke_lti.tutor import graded
from foke_lti.tutor.conversations import discuss
from foke_lti.tutor.models import Exchange, Prompt
from foke_lti.tutor.prompts import records_of, settle_prompts
from foke_lti.tutor.replies import find, write
from foke_lti.tutor.views.student import SHOWN
from tests.support import course as small
from tests.support.people import Person, text_of
from tests.support.service import SMALL_LLM
from tests.tutor.conftest import Asker

AREA = "The area of a shape is the surface that it covers."
PERIMETER = "The perimeter of a shape is the distance around its boundary."


def test_a_reply_is_personal_cited_explained_and_rewarded(student, teacher, llm, work):
    course = student.course
    Profile.objects.create(member=student.member, goal="exam", interests="Quillfeather's boats")
    student.member.user_id = "lms-user-abc"
    student.member.save()
    llm.reply = lambda _: f"{AREA} Euclid measured it in furlongs."
    reply = student.ask(
        f"Ada here (ada@example.edu, {student.member.user_id}): what is the area of a shape?"
    )
    assert f"{AREA} [1]" in reply
    assert "Euclid" not in reply
    assert "Goal: prepare for an exam" in reply
    address, _, anchor = student.reply.xpath(".//a/@href")[0].partition("#")
    assert "multiply its width" in text_of(student.open(address).get_element_by_id(anchor))

    [prompt] = llm.prompts
    assert "understand Area" in prompt
    for secret in ("Ada", "ada@", "Quillfeather", student.member.user_id, "width 2 metres"):
        assert secret not in prompt

    exchange = Exchange.objects.get()
    assert Person(course).post("react", {"helpful": "no"}, exchange.id).status_code == 404
    student.post("react", {"helpful": "yes"}, exchange.id)
    student.answer(student.get("practise", course.concepts.get(name="Area").id), small.WRONG)
    settle_prompts()
    [record] = records_of(course).values()
    assert (record.rewards, record.total) == (2, 1)
    assert student.member.support_decisions.filter(helpful=True).exists()

    assert "area of a shape" not in teacher.read("reported-replies")
    student.post("react", {"report": "<b>Too short</b>"}, exchange.id)
    assert "A student reported a reply" in teacher.read("inbox")
    report = teacher.read("reported-replies")
    assert "<b>Too short</b>" in report
    assert AREA in report
    for secret in ("Ada", "ada@", "Quillfeather", student.member.user_id):
        assert secret not in report

    material.open_lessons(course, course.lessons.all(), is_open=False)
    assert "surface" not in student.read("tutor")
    assert "does not seem to cover" in student.ask("What is the area of a shape?")


def test_passages_come_first_and_stay_when_the_llm_is_down_or_late(student, llm):
    assert "multiply its width" in student.ask("What is the area of a shape?")
    assert (len(llm.prompts), student.reply.get("hx-get")) == (1, None)

    student.post("tutor", {"question": "What is a perimeter?"})
    Exchange.objects.update(asked_at=timezone.now() - timedelta(minutes=1))
    assert "Your question is saved" in student.read("tutor")
    find.run(exchange := Exchange.objects.latest("id").id)
    assert "Writing" in (page := student.read("tutor"))
    assert PERIMETER in page
    Exchange.objects.update(writing_until=timezone.now() - timedelta(seconds=1))
    assert "Writing" not in student.read("tutor")
    write.run(exchange)
    assert len(llm.prompts) == 1


def test_graded_work_and_feedback(student, llm, monkeypatch):
    task = GradedWork(title="Edges", prompt="Define the perimeter of a shape.", answers=[PERIMETER])
    monkeypatch.setattr(graded, "OPEN_WORK", [lambda _: [task]])
    llm.reply = lambda _: PERIMETER
    for question in (
        task.prompt,
        "What do we call the length of a fence?",
        "How do I add fractions?",
    ):
        assert "distance around" not in student.ask(question)
    [prompt] = llm.prompts
    assert "distance around" not in prompt

    note = "Rewrite the fractions with a common denominator before you add."
    llm.reply = lambda _: note
    discuss(student.visit, "work-1", "Sums", f"Ada, a clear layout.\n{note}")
    chat = student.member.conversations.get(key="work-1")
    assert f"{note} [1]" in student.ask("Why a common denominator?", "conversation", chat.id)
    assert Prompt.objects.latest("id").template.purpose == "feedback"
    assert Person(student.course).status("conversation", chat.id) == 404


def test_a_private_question_may_be_on_a_quiz_so_it_is_not_answered(student):
    course, text = student.course, "What is the name for the distance around a shape's boundary?"
    part = Part(kind="text", answers=[Answer(text="perimeter", credit=1)])
    question = Question(key="q", name="Q", type="short-answer", text=text, parts=[part])
    bank.save_questions(course, [question])
    for asked in (f"Quick one: {text}", "Just tell me.", "Distance around a shape is called?"):
        assert "Read up" in student.ask(asked)
        assert PERIMETER not in text_of(student.reply)
    assert AREA in student.ask("What is the area of a shape?")

    bank.open_questions(course, course.questions.all(), is_open=True)
    assert PERIMETER in student.ask(text)

    task = Question(key="a", name="A", type="essay", text=text)
    activity = Activity.objects.create(
        question=bank.save_questions(course, [task], activities=True)["a"]
    )
    course.pulled_activities.create(lms_id="1", activity=activity, takes_work=True)
    assert PERIMETER not in student.ask(text)


def test_a_quiz_problem_in_other_words_is_known_by_its_figures(student):
    text = "A rectangular field measures 1,250 metres by 48 metres. Find its area."
    part = Part(kind="number", answers=[Answer(text="60000", credit=1)])
    question = Question(key="q", name="Q", type="numerical", text=text, parts=[part])
    bank.save_questions(student.course, [question])
    assert "multiply its width" in student.ask("What is the area of a rectangle of 35 by 48?")
    other = Asker(student.course, student.work)
    assert "Read up" in other.ask("area of a plot 1250 m long and 48 m wide?")


def test_a_question_on_feedback_that_cannot_be_taken_is_given_back(student):
    student.read("tutor")
    student.course.tutors.update(is_open=False)
    assert "Why this mark?" in text_of(
        student.open(discuss(student.visit, "1", "", "Ok", "Why this mark?"))
    )


def test_an_empty_chat_says_what_to_do_and_old_replies_can_be_reached(student):
    assert "Ask about any idea" in student.read("tutor")
    for number in range(SHOWN + 1):
        student.member.conversations.get().exchanges.create(question=f"Query {number}?")
    assert "Query 0?" not in student.read("tutor")
    assert "Query 0?" in text_of(student.open(student.visit.url("tutor") + "?page=2"))


def test_hints_weaken_the_retry_and_never_give_the_answer(student, work):
    course = student.course
    text = "What is the area of a rectangle of 3 metres by 9 metres?"
    part = Part(kind="number", answers=[Answer(text="27", credit=1)])
    solved = "Take the width 3 and the height 9. The area is 3 × 9 = 27."
    question = Question(
        key="q", name="Q", type="numerical", text=text, parts=[part], feedback=solved
    )
    bank.save_questions(course, [question])
    bank.open_questions(course, course.questions.all(), is_open=False)
    bank.open_questions(course, course.questions.filter(key="q"), is_open=True)
    work()
    page = student.get("practise", course.concepts.get(name="Area").id)
    [field] = page.xpath("//main//input[@type='text']/@name")
    page = student.submit(page, **{field: "24"})
    assert "Give me a hint" in text_of(page)
    wrong = student.member.evidence.get()
    assert "Finding a hint" in student.post("hints", {}, wrong.id).text
    work()
    assert "Start here" not in student.read("hints", wrong.id)
    for _ in range(4):
        student.post("hints", {}, wrong.id)
    hints = student.read("hints", wrong.id)
    assert hints.index("multiply its width") < hints.index("Start here") < hints.index("3 × 9 = ?")
    assert "27" not in hints
    assert Person(course).post("hints", {}, wrong.id).status_code == 404
    student.post("answer", dict(page.forms[0].form_values()) | {field: "27"}, wrong.id)
    assert student.member.evidence.get(score=1).hints >= 3


def test_a_batch_on_the_local_model_pauses_for_a_chat_and_loses_nothing(student, settings):
    chat, prompts, seen = load_chat(SMALL_LLM), ["What is the capital of France?", "Count."], []
    undisturbed = [reply.text for reply in chat.batch(prompts, max_tokens=4)]
    settings.FOKE_LLM = SMALL_LLM

    def ask_midway(*_):
        hook.remove()
        student.post("tutor", {"question": "What is a perimeter?"})
        find.run(Exchange.objects.get().id)

    @job("llm")
    def long_batch(course_id):
        seen.extend(reply.text for reply in chat.batch(prompts, max_tokens=4))
        seen.append(Exchange.objects.filter(prompt__isnull=False, writing_until=None).count())

    hook = chat.network.register_forward_hook(ask_midway)
    long_batch.owe(1)
    JOBS.pop(long_batch.name).run(1)
    assert seen == [*undisturbed, 1]
