"""Made-up homework, with model-labelled marks."""

from foke_core.assessment.values import Assignment


def criterion(name, top):
    levels = [{"points": 1, "name": "Weak"}, {"points": 5, "name": "Strong", "description": top}]
    return {"name": name, "levels": levels}


ESSAY = Assignment(
    kind="essay",
    prompt="Should schools start later in the morning? Give reasons for your view.",
    rubric=[
        criterion("Evidence", "Each claim rests on an example."),
        criterion("Grammar", "Few slips."),
        criterion("Conventions", "Spelling and capitals are right."),
        criterion("Effect on sleep", "Explains how sleep affects learning."),
    ],
)
ESSAYS = {
    "school is to early. i no like wake up. is bad.": 1,
    "I think school start late is good. Student is tired in the morning and he have no energy.": 2,
    "Schools should start later because students are tired. When they sleep more they listen "
    "better in class. It would also be safer to walk to school.": 3,
    "Schools should start later, because teenagers need about nine hours of sleep. For example, "
    "when our school delayed its first lesson, attendance improved noticeably. Rested students "
    "concentrate longer and remember more. Although parents would have to adjust their morning "
    "routines, a supervised breakfast club at school could solve that difficulty.": 5,
}
WEAK = (
    "I think school should start later. My brother is always tired and he have to get up at six. "
    "Last week he fell asleep in class becuase he did not get enough sleep, and i did too."
)
STRONG = (
    "A later start would benefit most students, since adolescents naturally fall asleep late. "
    "According to sleep researchers, tired students struggle to remember what they are taught. "
    "Schools that have changed their timetables report better attendance and calmer classrooms."
)

QUESTION = Assignment(
    kind="short-answer",
    prompt="Why does ice float on water?",
    references=["Ice is less dense than liquid water. Its molecules form an open lattice."],
    points=4,
)
ANSWERS = {
    "It is less dense, as the molecules are held apart in an open lattice.": 4,
    "Because it has a lower density.": 3,
    "Because it is cold.": 0,
    "Air pushes it up.": 1,
}
RIGHT = "Frozen water is less dense than the liquid, because its molecules sit in an open lattice."
WRONG = "Ice is more dense than liquid water."
