"""The three prompts of the chain. Small models keep to a format when they have seen it kept."""

from langchain_core.prompts import ChatPromptTemplate

PROMPT_VERSION = "2"

_TRAIN = "Question: A train covers 150 km in 90 minutes. What is its speed in km/h?\nAnswer: 100"
_TRAIN_STEPS = (
    "1. Convert 90 minutes to 1.5 hours.\n2. Divide distance by time: 150 / 1.5 = 100 km/h."
)
_TRAIN_SKILLS = "1. Calculating average speed\n2. Converting units of time"
_LEAF = "Question: Why does a plant kept in the dark stop growing?\nAnswer: It cannot make sugar"
_LEAF_STEPS = (
    "1. Plants grow on sugar made by photosynthesis.\n"
    "2. Photosynthesis needs light, so no sugar is made in the dark."
)

STEPS = ChatPromptTemplate(
    [
        (
            "system",
            "You are a teacher. Show how to reach the answer in at most four short numbered "
            "steps, one on each line. Write nothing else.",
        ),
        ("human", _TRAIN),
        ("ai", _TRAIN_STEPS),
        ("human", _LEAF),
        ("ai", _LEAF_STEPS),
        ("human", "{question}{write_in}"),
    ]
)

SKILLS = ChatPromptTemplate(
    [
        (
            "system",
            "You are a teacher. Name the one to three topics that the question tests, as a "
            "textbook's contents page would, the main one first. Number them, one on each line. "
            "Leave out the question's own story and numbers.",
        ),
        ("human", f"{_TRAIN}\nSolution:\n{_TRAIN_STEPS}\nWhich topics does it test?"),
        ("ai", _TRAIN_SKILLS),
        ("human", f"{_LEAF}\nSolution:\n{_LEAF_STEPS}\nWhich topics does it test?"),
        ("ai", "1. Photosynthesis"),
        ("human", "{question}\nSolution:\n{steps}\nWhich topics does it test?{write_in}"),
    ]
)

PAIRS = ChatPromptTemplate(
    [
        (
            "system",
            "Match each step of a solution with the topics that it uses. Reply only with pairs "
            "of a step's number and a topic's letter.",
        ),
        (
            "human",
            f"Steps:\n{_TRAIN_STEPS}\nTopics:\n"
            "A. Calculating average speed\nB. Converting units of time",
        ),
        ("ai", "1B 2A"),
        (
            "human",
            "Steps:\n1. Open the file.\n2. Loop over its lines.\n3. Close the file.\nTopics:\n"
            "A. Reading files\nB. For loops",
        ),
        ("ai", "1A 2A 2B 3A"),
        ("human", "Steps:\n{steps}\nTopics:\n{skills}"),
    ]
)
