"""Checks of what an essay says and how it is arranged. Each yields its weightiest note first."""

import re
from collections import Counter
from collections.abc import Iterator

from foke_core.assessment.essays.draft import Draft
from foke_core.assessment.padding import asks_for_story
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import Note
from foke_core.content.translation import gettext_noop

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
    r"however|on the other hand|in contrast|even so|nevertheless|instead": gettext_noop(
        "“{word}” tells the reader that a contrast is coming."
    ),
    r"therefore|as a result|consequently|because of this|for this reason|thus": gettext_noop(
        "“{word}” tells the reader that a consequence is coming."
    ),
    r"first(?:ly)?|second(?:ly)?|third(?:ly)?|finally|lastly|furthermore|"
    r"moreover|in addition|additionally|another reason": gettext_noop(
        "“{word}” tells the reader that the next point is coming."
    ),
    r"later|meanwhile|eventually|suddenly|after that|the next \w+": gettext_noop(
        "“{word}” tells the reader that the next event is coming."
    ),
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
        text = _(
            "You take a position early and give a reason with it, so the reader knows "
            "where you are going."
        )
        yield draft.praise(reasoned[0], text, _("thesis statement"))
    elif early:
        text = _(
            "This gives your position early. Make sure that your main reasons come right beside it."
        )
        yield draft.praise(early[-1], text, _("thesis statement"))
    elif late := [
        line
        for line in stances
        if line.has(r"I (?:\w+ly )?(?:believe|agree|disagree)|in my opinion")
    ]:
        text = _(
            "Your own view comes through here, well after the start. Check that your "
            "opening states it as plainly."
        )
        yield draft.note(late[0], text, _("thesis statement"))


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
        text = (
            _("You back your point with a source's words here, rather than only stating it.")
            if best in cited
            else _("You back your point with an example here, rather than only stating it.")
        )
        yield draft.praise(best, text, _("using evidence"))
    if (
        cited
        and cited[-1] in [lines[-1] for lines in draft.paragraphs]
        and not cited[-1].has(EXPLAINING)
    ):
        text = _(
            "You stop at this evidence. Add a sentence that says what it shows about your point."
        )
        yield draft.note(cited[-1], text, _("explaining evidence"))
    body = [lines for lines in draft.paragraphs[1:-1] if sum(len(one.words) for one in lines) > 15]
    body = [lines for lines in body if not lines[0].has(f"{OTHER_SIDE}|disagree|those who")]
    if bare := [
        lines
        for lines in body
        if not any(one in examples or one.has(r"my \w+|\d+") for one in lines)
    ]:
        text = _(
            "The paragraph that starts here stays general. Add one particular case or "
            "fact: who, what happened, and what it shows."
        )
        yield draft.note(
            min(bare, key=lambda lines: lines[-1].end - lines[0].start)[0],
            text,
            _("using evidence"),
        )
    elif not examples and len(draft.words) < 120:
        text = _(
            "Put this to a test: give one exact detail, figure or quotation that supports "
            "it, then say what that shows."
        )
        yield draft.note(
            max(draft.lines[:2], key=lambda line: len(line.words)), text, _("using evidence")
        )


def reasons(draft: Draft) -> Iterator[Note]:
    if asks_for_story(draft.prompt):
        return
    if reasoned := draft.having(REASON):
        best = max(reasoned, key=draft.is_clean)
        yield draft.praise(best, _("Here you say why, not only what."), _("giving reasons"))
    elif len(draft.words) >= 15 and not draft.having(f"{EXPLAINING}|so|cause[sd]?|why"):
        text = _("Ask “why?” of this, and write the answer down, starting with “because”.")
        yield draft.note(
            max(draft.lines[1:] or draft.lines, key=draft.is_clean), text, _("giving reasons")
        )


def _detail(draft: Draft) -> Iterator[Note]:
    if speech := [
        line
        for line in draft.lines
        if re.search(r'["“]', line.text) and line.has("said|asked|replied|yelled")
    ]:
        yield draft.praise(
            speech[0],
            _("Letting people speak puts the reader in the scene."),
            _("narrative detail"),
        )
    feeling = (
        r"(?:was|were|felt|got) (?:so |very |really )?(?:happy|sad|mad|angry|excited|bored|scared|"
        r"nervous|fun|funny)"
    )
    for line in draft.having(feeling)[:1]:
        text = _(
            "This names the feeling. Show it too: what did someone do, say or notice at "
            "that moment?"
        )
        yield draft.note(line, text, _("narrative detail"))


def other_side(draft: Draft) -> Iterator[Note]:
    for line in draft.having(OTHER_SIDE)[:1]:
        at = draft.lines.index(line)
        if any(one.has(ANSWERING) for one in draft.lines[at : at + 3]):
            yield draft.praise(
                line, _("You raise another view and respond to it."), _("counterarguments")
            )
        else:
            text = _(
                "You raise another view. Follow it at once with why it does not change your mind."
            )
            yield draft.note(line, text, _("counterarguments"))
        return
    text = _(
        "What would someone who disagrees say to this? Give their best reason, then answer it."
    )
    yield draft.note((draft.having(STANCE) or draft.lines)[0], text, _("counterarguments"))


def organisation(draft: Draft) -> Iterator[Note]:
    links = [
        (line, found[0], sense)
        for pattern, sense in LINKS.items()
        for line in draft.lines[1:]
        if (found := line.has(pattern)) and found.start() == 0
    ]
    for line, word, sense in links[:1]:
        yield draft.praise(line, _(sense, word=word), _("linking ideas"))
    longest = max(draft.paragraphs, key=lambda lines: lines[-1].end - lines[0].start)
    if (size := sum(len(line.words) for line in longest)) > 220 and len(longest) > 4:
        turns = [line for line, *_rest in links if line in longest[2:-1]]
        where = (
            _("This looks like a place to start a new one.")
            if turns
            else _("Start a new one at each new point.")
        )
        text = _("One paragraph runs to {size} words.", size=size) + where
        yield draft.note(turns[0] if turns else longest[0], text, _("paragraphs"))
    openers = Counter(
        line.words[0]
        for line in draft.lines
        if line.words[0] in ("and", "also", "but", "so", "then")
    )
    for word, count in openers.most_common(1):
        if count >= 3:
            text = _(
                "{count} sentences start with “{word}”. Use a link that says how this one "
                "follows from the last, such as “As a result” or “Even so”.",
                count=count,
                word=word.title(),
            )
            yield draft.note(
                [line for line in draft.lines if line.words[0] == word][1], text, _("linking ideas")
            )
    linked = [line for line in draft.lines if (found := line.has(ANY_LINK)) and found.start() < 3]
    if not links and len(draft.lines) >= 8 and len(linked) < len(draft.lines) / 6:
        starts = [lines[0] for lines in draft.paragraphs[1:] if lines[0] not in linked]
        starts = starts or [line for line in draft.lines[1:] if line not in linked]
        text = _(
            "Few of your sentences open with a linking word. Does this one add to the "
            "last, oppose it or follow from it? Say so: “In addition”, “However”, “As a "
            "result”."
        )
        yield draft.note(starts[len(starts) // 2], text, _("linking ideas"))
    if closing := [line for line in draft.lines[-5:] if line.has(CLOSING)]:
        yield draft.praise(
            closing[0], _("You signal the ending and return to your point."), _("conclusions")
        )
