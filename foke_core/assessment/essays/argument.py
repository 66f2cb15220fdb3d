"""Checks of what an essay says and how it is arranged. Each yields its weightiest note first."""

import re
from collections import Counter
from collections.abc import Iterator

from foke_core.assessment.essays.draft import Draft
from foke_core.assessment.padding import asks_for_story
from foke_core.assessment.values import Note

STANCE = (
    r"I (?:\w+ly |do not |don't )?(?:think|believe|agree|disagree|argue|feel)|in my (?:opinion|"
    r"view)|should"
)
REASON = r"because|since|so that|therefore|as a result|which means|due to|that is why|that's why"
EXAMPLE = (
    r"for (?:example|instance)|such as|an example|according to|one time|when I was|last (?:year|"
    r"week|summer)|(?:study|studies|research|survey) (?:show|found|say)\w*"
)
FIGURES = r"\d[\d,.]*(?:%| percent| (?:in|out of) \d+|/\d+)"
CITING = (
    r"(?:text|author|story|passage|article|essay|excerpt|paragraph \w+) (?:says|states|said|stated)"
)
EXPLAINING = (
    rf"{REASON}|this (?:\w+ )?(?:shows?|means?|suggests?|proves?|tells?)|show(?:s|ing)|which"
)
OTHER_SIDE = (
    r"(?:some|other|many) (?:people|students|parents|experts) (?:\w+ )?(?:say|think|argue|believe|"
    r"claim)|others (?:\w+ )?(?:say|think|argue|believe)|critics|opponents|on the other hand|"
    r"admittedly"
)
ANSWERING = r"but|however|yet|still|even so|nevertheless|although|though|wrong|disagree"
CLOSING = (
    r"in conclusion|to conclude|to sum up|in summary|overall|all in all|in the end|in short|"
    r"as you can see"
)
PLAIN_LINK = r"but|so|also|and|then|next|although|another|after|when|this|that|these"
ANY_LINK = rf"{CLOSING}|{EXAMPLE}|{PLAIN_LINK}"
LINKS = {
    "a contrast": r"however|on the other hand|in contrast|even so|nevertheless|instead",
    "a consequence": r"therefore|as a result|consequently|because of this|for this reason|thus",
    "the next point": r"first(?:ly)?|second(?:ly)?|third(?:ly)?|finally|lastly|furthermore|"
    r"moreover|in addition|additionally|another reason",
    "the next event": r"later|meanwhile|eventually|suddenly|after that|the next \w+",
}


def focus(draft: Draft) -> Iterator[Note]:
    if asks_for_story(draft.prompt) or len(draft.words) < 120:
        return
    opening = draft.lines[: max(4, len(draft.paragraphs[0]) if len(draft.paragraphs) > 2 else 0)]
    stances = [
        line
        for line in draft.having(STANCE)
        if not line.text.endswith("?") and not line.has(OTHER_SIDE)
    ]
    early = [line for line in stances if line in opening]
    early = [line for line in early if line.has("I|my opinion")] or early
    if reasoned := [line for line in early if line.has(REASON)]:
        text = (
            "You take a position early and give a reason with it, so the reader knows where you "
            "are going."
        )
        yield draft.praise(reasoned[0], text, "thesis statement")
    elif early:
        text = (
            "This gives your position early. Make sure that your main reasons come right beside it."
        )
        yield draft.praise(early[-1], text, "thesis statement")
    elif late := [
        line
        for line in stances
        if line.has(r"I (?:\w+ly )?(?:believe|agree|disagree)|in my opinion")
    ]:
        text = (
            "Your own view comes through here, well after the start. Check that your opening "
            "states it as plainly."
        )
        yield draft.note(late[0], text, "thesis statement")


def support(draft: Draft) -> Iterator[Note]:
    if asks_for_story(draft.prompt):
        yield from _detail(draft)
        return
    cited = [
        line
        for line in draft.lines
        if line.has(CITING) or re.search(r'["“]\w+(?: \S+){3}', line.text)
    ]
    examples = [
        line for line in draft.lines if line in cited or line.has(EXAMPLE) or line.has(FIGURES)
    ]
    if examples:
        best = max(examples, key=lambda line: min(len(set(line.words)), 25))
        what = "a source's words" if best in cited else "an example"
        yield draft.praise(
            best,
            f"You back your point with {what} here, rather than only stating it.",
            "using evidence",
        )
    if (
        cited
        and cited[-1] in [lines[-1] for lines in draft.paragraphs]
        and not cited[-1].has(EXPLAINING)
    ):
        text = "You stop at this evidence. Add a sentence that says what it shows about your point."
        yield draft.note(cited[-1], text, "explaining evidence")
    body = [lines for lines in draft.paragraphs[1:-1] if sum(len(one.words) for one in lines) > 15]
    body = [lines for lines in body if not lines[0].has(f"{OTHER_SIDE}|disagree|those who")]
    if bare := [
        lines
        for lines in body
        if not any(one in examples or one.has(r"my \w+|\d+") for one in lines)
    ]:
        text = (
            "The paragraph that starts here stays general. Add one particular case or fact: who, "
            "what happened, and what it shows."
        )
        yield draft.note(
            min(bare, key=lambda lines: lines[-1].end - lines[0].start)[0], text, "using evidence"
        )
    elif not examples and len(draft.words) < 120:
        text = (
            "Put this to a test: give one exact detail, figure or quotation that supports it, then "
            "say "
            "what that shows."
        )
        yield draft.note(
            max(draft.lines[:2], key=lambda line: len(line.words)), text, "using evidence"
        )


def reasons(draft: Draft) -> Iterator[Note]:
    if asks_for_story(draft.prompt):
        return
    if reasoned := draft.having(REASON):
        best = max(reasoned, key=draft.is_clean)
        yield draft.praise(best, "Here you say why, not only what.", "giving reasons")
    elif len(draft.words) >= 15 and not draft.having(f"{EXPLAINING}|so|cause[sd]?|why"):
        text = "Ask “why?” of this, and write the answer down, starting with “because”."
        yield draft.note(
            max(draft.lines[1:] or draft.lines, key=draft.is_clean), text, "giving reasons"
        )


def _detail(draft: Draft) -> Iterator[Note]:
    if speech := [
        line
        for line in draft.lines
        if re.search(r'["“]', line.text) and line.has("said|asked|replied|yelled")
    ]:
        yield draft.praise(
            speech[0], "Letting people speak puts the reader in the scene.", "narrative detail"
        )
    feeling = (
        r"(?:was|were|felt|got) (?:so |very |really )?(?:happy|sad|mad|angry|excited|bored|scared|"
        r"nervous|fun|funny)"
    )
    for line in draft.having(feeling)[:1]:
        text = (
            "This names the feeling. Show it too: what did someone do, say or notice at that "
            "moment?"
        )
        yield draft.note(line, text, "narrative detail")


def other_side(draft: Draft) -> Iterator[Note]:
    for line in draft.having(OTHER_SIDE)[:1]:
        at = draft.lines.index(line)
        if any(one.has(ANSWERING) for one in draft.lines[at : at + 3]):
            yield draft.praise(
                line, "You raise another view and respond to it.", "counterarguments"
            )
        else:
            text = (
                "You raise another view. Follow it at once with why it does not change your mind."
            )
            yield draft.note(line, text, "counterarguments")
        return
    text = "What would someone who disagrees say to this? Give their best reason, then answer it."
    yield draft.note((draft.having(STANCE) or draft.lines)[0], text, "counterarguments")


def organisation(draft: Draft) -> Iterator[Note]:
    links = [
        (line, found[0], sense)
        for sense, pattern in LINKS.items()
        for line in draft.lines[1:]
        if (found := line.has(pattern)) and found.start() == 0
    ]
    for line, word, sense in links[:1]:
        yield draft.praise(
            line, f"“{word}” tells the reader that {sense} is coming.", "linking ideas"
        )
    longest = max(draft.paragraphs, key=lambda lines: lines[-1].end - lines[0].start)
    if (size := sum(len(line.words) for line in longest)) > 220 and len(longest) > 4:
        turns = [line for line, *_ in links if line in longest[2:-1]]
        where = (
            "This looks like a place to start a new one."
            if turns
            else "Start a new one at each new point."
        )
        text = f"One paragraph runs to {size} words. {where}"
        yield draft.note(turns[0] if turns else longest[0], text, "paragraphs")
    openers = Counter(
        line.words[0]
        for line in draft.lines
        if line.words[0] in ("and", "also", "but", "so", "then")
    )
    for word, count in openers.most_common(1):
        if count >= 3:
            text = (
                f"{count} sentences start with “{word.title()}”. Use a link that says how this "
                "one follows from the last, such as “As a result” or “Even so”."
            )
            yield draft.note(
                [line for line in draft.lines if line.words[0] == word][1], text, "linking ideas"
            )
    linked = [line for line in draft.lines if (found := line.has(ANY_LINK)) and found.start() < 3]
    if not links and len(draft.lines) >= 8 and len(linked) < len(draft.lines) / 6:
        starts = [lines[0] for lines in draft.paragraphs[1:] if lines[0] not in linked]
        starts = starts or [line for line in draft.lines[1:] if line not in linked]
        text = (
            "Few of your sentences open with a linking word. Does this one add to the last, "
            "oppose it or follow from it? Say so: “In addition”, “However”, “As a result”."
        )
        yield draft.note(starts[len(starts) // 2], text, "linking ideas")
    if closing := [line for line in draft.lines[-5:] if line.has(CLOSING)]:
        yield draft.praise(
            closing[0], "You signal the ending and return to your point.", "conclusions"
        )
