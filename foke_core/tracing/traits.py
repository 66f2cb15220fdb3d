"""What a question's form says about its difficulty, apart from its meaning."""

import re

import numpy as np

from foke_core.annotation.values import QuestionText


def traits_of(question: QuestionText) -> np.ndarray:
    text, choices = question.text, question.choices
    lengths = [len(choice) for choice in choices] or [0]
    return np.array(
        [
            np.log1p(len(text)),
            np.log1p(len(choices)),
            np.log1p(np.mean(lengths)),
            len(re.findall(r"[^\w\s]", text)) / (len(text) + 1),
        ]
    )
