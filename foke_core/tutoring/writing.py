"""The LLM's part of a reply. No sentence leaves here before it has been checked whole."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, cast

from foke_core.language.chat import brief, runs_here
from foke_core.language.tokens import sentences
from foke_core.support.weights import Weights
from foke_core.tutoring.claims import LEANS_BACK, Statement, bears_out, meant_by
from foke_core.tutoring.guard import Guard
from foke_core.tutoring.quotes import prose_of
from foke_core.tutoring.values import Claim

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage, BaseMessage

REPLY_TOKENS = 90
MOST_CLAIMS = 3
MOST_MISSES = 3  # in a row; a model that has left the material seldom comes back
OWN_WORDS = 0.3  # of a sentence, for a hosted model while no graded work is open

_MARKUP = re.compile(
    r"^(?:[-*•>#]+|\d+[.)]|step \d+:|answer:)\s+|\*\*(?=[^\W\d])|\*\*(?=[\s.,:]|$)", re.I
)
_WHOLE = re.compile(r"[.!。！][\"”)]?$")
_ADDRESS = re.compile(r"https?:|www\.")
_CONDITION = re.compile(
    r"(?:\b(?:if|when(?:ever)?|unless|except|only|provided|assuming|as long as|until"
    r"|si|cuando|salvo|excepto|s[oó]lo|siempre que|a menos que)\b|如果|除非|只有|只要|当)"
    r"(?:[^,;:.，；。]|[.,](?=\d))*",
    re.IGNORECASE,
)


def request_for(question: str) -> str:
    return f"The student asks: {question[:1000]}\nAnswer in the material's own sentences."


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
    for sentence in _sentences_in(chunks):
        if sentence.endswith(":") or not Statement(sentence).words:  # a lead-in, or a list's number
            continue
        claims = _claims(sentence, material, own_words, follows=bool(shown) and not misses)
        misses += 1
        for claim in claims:
            if _is_new(claim.text, shown) and not _ADDRESS.search(claim.text):
                if guard.gives_away(" ".join([*shown, claim.text])):
                    return
                shown.append(claim.text)
                misses = 0
                yield claim
        if len(shown) >= MOST_CLAIMS or misses == MOST_MISSES:
            return


def _sentences_in(chunks: Iterable[str]) -> Iterator[str]:
    text, done = "", 0
    for chunk in chunks:
        text += chunk
        *whole, _ = sentences(text) or [""]
        yield from (_MARKUP.sub("", sentence) for sentence in whole[done:])
        done = max(done, len(whole))
        if len(text) > 4000:
            return
    yield from (_MARKUP.sub("", sentence) for sentence in sentences(text)[done:])


def _claims(
    sentence: str, material: Sequence[str], own_words: float, *, follows: bool
) -> list[Claim]:
    """The sentence if a passage bears it out, or else the lesson's own that it was after."""
    leans_back = LEANS_BACK.match(sentence)
    if _WHOLE.search(sentence) and (follows or not leans_back):
        for number, passage in enumerate(material):
            # What "this" stands for cannot be checked, unless the lesson says the same.
            if sentence in passage if leans_back else _holds(passage, sentence, own_words):
                return [Claim(text=sentence, quote=number)]
    standing = {
        one: number
        for number, passage in enumerate(material)
        for one in sentences(prose_of(passage))
        if _WHOLE.search(one) and not LEANS_BACK.match(one)
    }
    return [Claim(text=one, quote=standing[one]) for one in meant_by(sentence, list(standing))]


def _holds(passage: str, sentence: str, own_words: float) -> bool:
    """Shortened by its condition, a true sentence becomes a false one."""
    said = set(Statement(sentence).said)
    return bears_out(passage, sentence, own_words) and any(
        all(said.issuperset(Statement(clause).said) for clause in _CONDITION.findall(source))
        for source in sentences(passage)
        if bears_out(source, sentence, own_words)
    )


def _is_new(text: str, shown: Sequence[str]) -> bool:
    said, words = set(Statement(" ".join(shown)).words), Statement(text).words
    return sum(word in said for word in words) < 0.8 * len(words)
