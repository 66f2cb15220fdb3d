"""The LLM's part of a reply. No sentence leaves here before it has been checked whole."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, cast

from foke_core.language.chat import brief, runs_here
from foke_core.language.tokens import sentences
from foke_core.support.weights import Weights
from foke_core.tutoring.claims import Statement, basis_of
from foke_core.tutoring.guard import Guard
from foke_core.tutoring.quotes import prose_of
from foke_core.tutoring.values import Claim

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage, BaseMessage

REPLY_TOKENS = 90
MOST_CLAIMS = 4
MOST_MISSES = 2  # in a row; a model that has left the material seldom comes back
OWN_WORDS = 0.3  # of a sentence, for a hosted model while no graded work is open
NEAR = 0.5  # with this share of its words in a lesson's sentence, a claim is replaced by that

_MARKUP = re.compile(
    r"^(?:[-*•>#]+|\d+[.)]|step \d+:|answer:)\s+|\*\*(?=[^\W\d])|\*\*(?=[\s.,:]|$)", re.I
)
_WHOLE = re.compile(r"[.!。！][\"”)]?$")
_LEANS_BACK = re.compile(
    r"(?:this|that|these|those|it|they|then|so|thus|however|but|therefore|for example)\b", re.I
)
_ADDRESS = re.compile(r"https?:|www\.")


def request_for(question: str) -> str:
    return f"The student asks: {question[:1000]}\nAnswer from the course material."


def support_asked(weights: Weights) -> str:
    """New examples, tables and exercises could not be checked, so a model is not asked for them."""
    safe = weights._replace(
        visuals=min(weights.visuals, 0.5), examples=min(weights.examples, 0.5), practice=0
    )
    return safe.instructions()


def checked_reply(
    chat: "BaseChatModel", prompt: list["BaseMessage"], material: Sequence[str], guard: Guard
) -> Iterator[Claim]:
    """Each sentence as soon as the model has finished it."""
    stream = cast("Generator[AIMessage]", brief(chat, REPLY_TOKENS).stream(prompt))
    with closing(stream):
        yield from checked((chunk.text for chunk in stream), material, guard, chat)


def checked(
    chunks: Iterable[str], material: Sequence[str], guard: Guard, chat: "BaseChatModel"
) -> Iterator[Claim]:
    own_words = 0 if guard.work or runs_here(chat) else OWN_WORDS
    shown: list[str] = []
    misses = 0
    for sentence in sentences_in(chunks):
        if sentence.endswith(":") or not Statement(sentence).words:  # a lead-in, or a list's number
            continue
        claim = _claim(sentence, material, own_words, follows=bool(shown) and not misses)
        if claim and _is_new(claim.text, shown):
            if guard.gives_away(" ".join([*shown, claim.text])):
                return
            shown.append(claim.text)
            misses = 0
            yield claim
        else:
            misses += 1
        if len(shown) == MOST_CLAIMS or misses == MOST_MISSES:
            return


def sentences_in(chunks: Iterable[str]) -> Iterator[str]:
    text, done = "", 0
    for chunk in chunks:
        text += chunk
        *whole, _ = sentences(text) or [""]
        yield from (_MARKUP.sub("", sentence) for sentence in whole[done:])
        done = max(done, len(whole))
        if len(text) > 4000:
            return
    yield from (_MARKUP.sub("", sentence) for sentence in sentences(text)[done:])


def _claim(
    sentence: str, material: Sequence[str], own_words: float, *, follows: bool
) -> Claim | None:
    if not (basis := basis_of(sentence, material, own_words)):
        return None
    text = sentence
    if not (basis.holds and _WHOLE.search(sentence)):
        # The lesson's own sentence says what the model was after, and is right.
        text = basis.text
        parts = sentences(text)
        is_prose = all(
            _WHOLE.search(one) and one in prose_of(material[basis.passage]) for one in parts
        )
        if basis.share < NEAR or not is_prose or _LEANS_BACK.match(text):
            return None
    if _ADDRESS.search(text) or (_LEANS_BACK.match(text) and not follows):
        return None
    return Claim(text=text, quote=basis.passage)


def _is_new(text: str, shown: Sequence[str]) -> bool:
    said = set(Statement(" ".join(shown)).words)
    parts = (Statement(one).words for one in sentences(text))
    return all(sum(word in said for word in words) < 0.8 * len(words) for words in parts)
