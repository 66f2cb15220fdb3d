"""Checks of an essay's sentences, words, grammar and spelling."""

import re
from collections import Counter
from collections.abc import Iterator

from foke_core.assessment.essays.draft import Draft
from foke_core.assessment.padding import tokens
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import Note
from foke_core.language.wording import small_words, stem, stems

JOINING = r"although|even though|whereas|unless|while|because|when|if"
LEARNED = r"\w{5,}(?:tion|ment|ive|ous|ity|ance|ence|i[sz]e|ial|ical|ant|ent)s?"
VAGUE = {
    "things": _("Name the things that you mean."),
    "stuff": _("Name what you mean."),
    "good": _("Good in what way: useful, fair, kind, healthy?"),
    "bad": _("Bad in what way: harmful, unfair, careless?"),
    "a lot": _("Say how much, or how often."),
    "really": _("One exact word is stronger than “really” with a weak one."),
    "very": _("One exact word is stronger than “very” with a weak one."),
}
CHATTY = r"gonna|wanna|gotta|kinda|sorta|cuz|lol|(?-i:u|ur)|ain'?t"
# A slip in the model's eyes can be a matter of taste; these patterns never are.
AGREEMENT = (
    r"(?<!\w)(?:(?:[Hh]e|[Ss]he) (?:have|do|don'?t|want|need|like|say|think|know|go)|(?:[Tt]hey|"
    r"[Ww]e|[Yy]ou) (?:is|was|has|does))\b"
)
_AUXILIARY = (
    r"\b(?:does|did|do|will|would|can|could|should|may|might|to|of|give|gives|for|with|than|and|"
    r"or)(?:n'?t)? $"
)


def sentences(draft: Draft) -> Iterator[Note]:
    whole = [line for line in draft.lines if draft.is_clean(line) and not _run_on(line.text)]
    for line in [
        one for one in whole if re.match(rf"(?i)(?:{JOINING})\b[^,]{{15,}}, \w+ \w+ \w", one.text)
    ][:1]:
        text = _("Your opening clause sets up the main one, which ties two ideas together.")
        yield draft.praise(line, text, _("complex sentences"))
    longest = max(draft.lines, key=lambda line: len(line.words))
    if len(longest.words) >= 45 or (len(longest.words) >= 38 and _run_on(longest.text)):
        text = _(
            "The sentence that starts here runs on for {count} words or more. Read it "
            "aloud, and end a sentence wherever one thought is complete.",
            count=len(longest.words),
        )
        yield draft.note(longest, text, _("run-on sentences"))
    for line in draft.lines:
        if re.match(r"(?:Because|Which|Such as)\b[^,?]*$", line.text) and len(line.words) < 14:
            text = _(
                "A part that starts with “{word}” cannot stand alone. Join it to the "
                "sentence that it explains.",
                word=line.text.split()[0],
            )
            yield draft.note(line, text, _("sentence fragments"))
            break
    openings = Counter(line.words[:2] for line in draft.lines if len(line.words) > 4)
    for opening, count in openings.most_common(1):
        if count >= 3 and count >= len(draft.lines) / 8:
            line = [one for one in draft.lines if one.words[:2] == opening][-1]
            text = _(
                "{count} sentences start with “{words}”. Open this one another way, such "
                "as with when, where or why it happens.",
                count=count,
                words=" ".join(line.text.split()[:2]),
            )
            yield draft.note(line, text, _("sentence variety"))


def _run_on(text: str) -> bool:
    return len(re.findall(r"\b(?:and|but|so|because)\b|,", text)) >= 5


def vocabulary(draft: Draft) -> Iterator[Note]:
    for word, advice in sorted(VAGUE.items(), key=lambda pair: -len(draft.find(rf"\b{pair[0]}\b")))[
        :1
    ]:
        if len(uses := draft.find(rf"\b{word}\b")) >= 2:
            text = _("You use “{word}” {count} times.", word=word, count=len(uses)) + advice
            yield draft.around(*uses[0].span(), text, _("precise words"))
    for line in (one for one in draft.lines if len(one.words) <= 40):
        counts = Counter(
            w for w in line.words if len(w) > 3 and w.isalpha() and w not in small_words()
        )
        if counts and (most := counts.most_common(1)[0])[1] >= 3:
            text = _(
                "“{word}” comes {count} times in this one sentence. Reword it so that you "
                "need the word only once.",
                word=most[0],
                count=most[1],
            )
            yield draft.note(line, text, _("varied vocabulary"))
            break
    asked = set(stems(draft.prompt))
    for line in filter(draft.is_clean, draft.lines):
        for word in sorted(draft.uncommon.intersection(line.words)):
            if (
                re.fullmatch(LEARNED, word)
                and stem(word) not in asked
                and draft.words.count(word) < 3
            ):
                yield draft.praise(
                    line,
                    _("“{word}” reaches beyond everyday words.", word=word),
                    _("precise words"),
                )
                return


def phrasing(draft: Draft) -> Iterator[Note]:
    for slip in [one for one in draft.slips if one.kind == "wording"][:1]:
        text = _(
            "A reader may stumble here. Say the idea aloud in the simplest way, and write that."
        )
        yield draft.around(slip.start, slip.end, text, _("natural phrasing"))
    asked = " ".join(tokens(draft.prompt))
    runs = Counter(
        " ".join(line.words[at : at + 4])
        for line in draft.lines
        for at in range(len(line.words) - 3)
    )
    for phrase, count in [pair for pair in runs.most_common(10) if pair[0] not in asked][:1]:
        if count >= 3 and len(set(phrase.split()) - small_words()) >= 2:
            line = [one for one in draft.lines if phrase in " ".join(one.words)][-1]
            text = _(
                "“{phrase}” comes {count} times. Keep one, and put the others differently.",
                phrase=phrase,
                count=count,
            )
            yield draft.note(line, text, _("varied phrasing"))


def voice(draft: Draft) -> Iterator[Note]:
    for line in draft.having(CHATTY)[:1]:
        if (found := line.has(CHATTY)) and '"' not in line.text:
            text = _(
                "“{word}” belongs to speech. Write it out in full for this reader.", word=found[0]
            )
            yield draft.note(line, text, _("register"))
    for line in [one for one in draft.having("you|your") if one.text.endswith("?")][:1]:
        yield draft.praise(line, _("A direct question draws the reader in."), _("audience"))


def grammar(draft: Draft) -> Iterator[Note]:
    found = [
        m
        for m in draft.find(AGREEMENT)
        if not re.search(_AUXILIARY, draft.text[max(0, m.start() - 12) : m.start()], re.I)
    ]
    for match in found[:1]:
        subject, verb = match[0].split()
        text = _(
            "“{verb}” does not agree with “{subject}”. Compare “he likes, he was” with "
            "“they like, they were”.",
            verb=verb,
            subject=subject,
        )
        yield draft.around(*match.span(), text, _("subject-verb agreement"))
    for slip in {(draft.word(one), one.better): one for one in draft.slips}.values():
        if slip.kind == "grammar" and not any(m.start() <= slip.start < m.end() for m in found):
            word = draft.word(slip)
            concept, why = _rule(word, slip.better)
            yield draft.around(
                slip.start,
                slip.end,
                _("Check “{word}”: “{better}” seems to fit better.", word=word, better=slip.better)
                + why,
                concept,
            )


def _rule(word: str, better: str) -> tuple[Phrases, Phrases]:
    pair = {word, better}
    if pair == {"a", "an"}:
        return _("articles"), _("Use “an” before a vowel sound, and “a” otherwise.")
    if pair & {"has", "is", "was", "does", "doesn't"}:
        return _("subject-verb agreement"), _(
            "The verb must match its subject: one, or more than one?"
        )
    if pair & {"this", "many"} or max(pair, key=len) in {
        min(pair, key=len) + end for end in ("s", "es")
    }:
        return _("singular and plural"), _(
            "Do the words around it speak of one, or of more than one?"
        )
    if any(one.endswith(("ed", "ing")) for one in pair) and not pair & {"thing"}:
        return _("verb forms"), _("The words before a verb decide which form it takes.")
    return _("easily confused words"), _("The two are easily confused.")


def conventions(draft: Draft) -> Iterator[Note]:
    misspelt = {draft.word(slip): slip for slip in reversed(draft.slips) if slip.kind == "spelling"}
    if listed := sorted(misspelt.values(), key=lambda slip: slip.start)[:5]:
        pairs = ", ".join(f"“{draft.word(slip)}” (“{slip.better}”?)" for slip in listed)
        yield draft.around(
            listed[0].start,
            listed[0].end,
            _("Check the spelling of {pairs}.", pairs=pairs),
            _("spelling"),
        )
    patterns = [
        (
            r"(?<![\w(.'’-])i(?= [a-z]{2}|['’](?:m|ve|ll|d)\b)",
            _("“I” is always a capital."),
            _("capital letters"),
        ),
        (
            r"(?<=[a-z]{2}[.!?] )(?<!etc. )[a-z]+",
            _("Start each sentence with a capital."),
            _("capital letters"),
        ),
        (
            r"(?<=[a-z]),(?=[A-Za-z])|(?<=[a-z]) [,.](?= )",
            _("A comma or full stop has no space before it, and one after."),
            _("punctuation"),
        ),
        (
            r"(?<![\w,] )\b(?:However|For example|In conclusion|In addition|Therefore)(?= [a-zI])",
            _("Put a comma after these opening words."),
            _("commas"),
        ),
    ]
    for pattern, advice, concept in patterns:
        if places := draft.find(pattern):
            count = (
                _("Look for it in {count} places.", count=len(places)) if len(places) > 1 else ()
            )
            yield draft.around(*places[0].span(), advice + count, concept)
