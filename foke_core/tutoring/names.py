"""Taking people out of a text before it goes to a model or a teacher."""

import re
from collections.abc import Callable, Iterable, Iterator

from foke_core.language.tokens import folded

SOMEONE = "[someone]"

_ADDRESS = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_HAN = re.compile(r"[\u3400-\u9fff]+")
_WORD = re.compile(r"(?<![a-z0-9_\\])(?:[od]')?[^\W\d_\u3400-\u9fff]{2,}(?![a-z0-9_(])")
_ORDINARY = (
    "will may can do so to he an in on no or you her long young small little short low high best "
    "mark marks bill grace hope faith joy rose lily daisy ivy holly iris violet olive hazel amber "
    "ruby pearl jade crystal dawn summer autumn april june august sky rain river brook clay "
    "cliff dale glen heath reed wood stone hill field green brown white black gray grey sun "
    "max min sum sin tan pi mu chi sigma delta norm ray art pat sue rob jack frank grant chase "
    "drew dean guy gene rich miles penny chip chuck buck wade earl don lane hunter mason carol "
    "bob page price day park king ping hang sing song man fan ban pan win tune patience mercy "
    "precious blessing gift destiny justice christian victor amen happy lucky sunny angel "
    "sol luz paz mar rosa blanca clara pilar dolores cruz rio nieves estrella alma alba rocio "
    "esperanza victoria gloria consuelo amparo soledad leo marco marcos cesar justo domingo "
    "julio abril salvador flor era eran sea son una le lo su mi ha ya di da va ve van de del la el"
)
# In the names of test accounts, and titles.
_NOBODY = "test student teacher user admin guest demo sample course estudiante dr prof mr mrs ms"
ORDINARY, NOBODY = frozenset(_ORDINARY.split()), frozenset(_NOBODY.split())
_OF_A_PERSON_BEFORE = re.compile(
    r"\b(?:friend|classmate|partner|roommate|professor|prof|dr|mr|mrs|ms|"
    r"amig[oa]|companer[oa]|profesora?)[.,]? +$"
)
_OF_A_PERSON_AFTER = re.compile(
    r" (?:said|told me|thinks|asked me|and (?:i|me)|dijo|me dijo|y yo)\b"
)


class _Folded:
    """A text in lower case and without accents, which knows each letter's place in the original."""

    def __init__(self, text: str) -> None:
        letters = [_plain(letter) for letter in text]
        self.original, self.text = text, "".join(letters)
        self._origins = [*(n for n, letter in enumerate(letters) for _ in letter), len(text)]

    def place(self, found: re.Match[str]) -> slice:
        return slice(self._origins[found.start()], self._origins[found.end()])

    def without(self, matches: Iterable[re.Match[str]]) -> str:
        text = self.original
        for place in reversed([self.place(found) for found in matches]):
            text = text[: place.start] + SOMEONE + text[place.stop :]
        return text


def _plain(text: str) -> str:
    return folded(text).replace("’", "'")


def anonymous(text: str, identifiers: Iterable[str]) -> str:
    """The text without email addresses, and without these names and ids, however accented."""
    plain = _Folded(text)
    spelt = (_plain(one).split() for one in identifiers if len(one) > 1)
    present = {r"\s+".join(map(re.escape, one)) for one in spelt if one and one[0] in plain.text}
    # Only Latin letters mark a word's edge: Chinese puts no space around a name.
    names = [rf"(?<![a-z0-9]){one}(?![a-z0-9])" for one in sorted(present, key=len, reverse=True)]
    return plain.without(re.finditer("|".join([_ADDRESS, *names]), plain.text))


class Classmates:
    """Finds one part of a name by itself, which may as well be a word or one of the course's terms.

    `taught` gives the course's own text, and is called only once a part has been found.
    """

    def __init__(self, names: Iterable[str], taught: Callable[[], str]) -> None:
        self._taught = taught
        self._parts: set[str] = set()
        self._given: set[str] = set()
        self._chinese: set[str] = set()
        self._starts: list[tuple[str, str]] = []
        for name in names:
            self._starts += [(word, name) for word in _plain(name).split()[:1]]
            if _HAN.fullmatch(name) and len(name) > 2:
                self._chinese.add(name[-2:])
            # An LMS may write "Surname, Given".
            words = _WORD.findall(_plain(" ".join(reversed(name.split(",")))))
            parts = [word for word in words if word not in NOBODY]
            self._parts.update(parts)
            self._given.update(parts[:1])

    def maybe_in(self, text: str) -> list[str]:
        """The whole names whose first word is in the text."""
        plain = _Folded(text).text
        return [name for start, name in self._starts if start in plain]

    def removed_from(self, text: str) -> str:
        plain = _Folded(text)
        text = plain.without(self._people_in(plain))
        for name in sorted(self._chinese):
            if name in text and name not in self._taught():
                text = text.replace(name, SOMEONE)
        return text

    def _people_in(self, plain: _Folded) -> Iterator[re.Match[str]]:
        for found in _WORD.finditer(plain.text):
            if found[0] in self._parts and self._is_person(plain, found):
                yield found

    def _is_person(self, plain: _Folded, found: re.Match[str]) -> bool:
        place = plain.place(found)
        typed, before = plain.original[place], plain.original[: place.start]
        capital, ordinary = typed[0].isupper() and not typed.isupper(), found[0] in ORDINARY
        if _OF_A_PERSON_AFTER.match(plain.text, found.end()):
            return found[0] not in ("he", "you", "her", "man", "el", "le", "lo", "ya")
        if _OF_A_PERSON_BEFORE.search(plain.text, max(0, found.start() - 16), found.start()):
            return capital or not ordinary
        if ordinary:
            # A capital tells only within a sentence, and not in a run of them, as in a title.
            within = re.search(r"(?<![^\W\d])[^\W\d_A-Z]+,? $", before[-30:])
            return bool(capital and within) and not self._is_taught(typed)
        # On a phone a first name often has no capital. Many more surnames are words.
        named = capital or found[0] in self._given
        return named and not self._is_taught(f"(?i:{re.escape(typed)})")

    def _is_taught(self, pattern: str) -> bool:
        return bool(re.search(rf"\b{pattern}\b", self._taught()))
