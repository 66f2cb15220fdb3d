"""Which language a course is written in, by its script and its small words.

Statistical detectors take formulas and code for one language or another. Here English stands
unless the prose shows otherwise.
"""

import re
import string
from collections import Counter
from collections.abc import Iterable

import stopwordsiso

from foke_core.language.current import CHINESE, ENGLISH
from foke_core.language.scripts import HAN, KANA, THAI

SAMPLE = 4000  # characters of each text, so that one long reading does not outvote the rest
DISTINCT = 4  # small words; "sin" and "tan" do not make trigonometry Spanish
# Against English. Its encoder reads nothing else, while the multilingual one reads English too.
ENOUGH = 0.5
CHARACTERS = 4  # of an unspaced script, for each small word that as much English would have

_MARKS = string.punctuation + "¿¡«»“”"


def language_of(*collections: Iterable[str]) -> str:
    """That of the first collection of texts, such as lessons or questions, not in English."""
    found = (_language_of(" ".join(text[:SAMPLE] for text in texts)) for texts in collections)
    return next((code for code in found if code != ENGLISH), ENGLISH)


def _language_of(text: str) -> str:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    uses = Counter(word.strip(_MARKS) for word in text.lower().split())
    words = {word for word in uses if len(word) > 1 and not word.isdigit()}
    english = words & ENGLISH_STOP_WORDS
    han, kana, thai = (len(re.findall(f"[{script}]", text)) for script in (HAN, KANA, THAI))
    # By language: the small words that it has and English lacks, and the other way round.
    against = sum(uses[word] for word in english)
    votes = {
        "ja" if kana > han / 4 else CHINESE: ((han + kana) / CHARACTERS, against),
        "th": (thai / CHARACTERS, against),
    }
    for code in sorted(stopwordsiso.langs() - {ENGLISH, CHINESE, "ja", "th"}):
        own = words & stopwordsiso.stopwords(code)
        if len(own) >= DISTINCT and own - english:
            shared = sum(uses[word] for word in own & english)
            votes[code] = sum(uses[word] for word in own - english), against - shared
    code = max(votes, key=lambda code: (votes[code][0], -votes[code][1]))
    # Without English prose to weigh them against, a few names of variables could decide.
    least = max(ENOUGH * votes[code][1], 0.1 * sum(uses[word] for word in words), 1)
    return code if votes[code][0] >= least else ENGLISH
