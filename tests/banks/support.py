import base64

from foke_core.assessment.marking import mark
from foke_core.formats.banks.recognise import read_bank

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def read(text, name="bank.txt"):
    return read_bank(name, text.encode())


def only(contents):
    assert contents.skipped == []
    [question] = contents.questions
    return question


def moodle_item(kind, text, inner="", name="Sample"):
    return (
        f'<question type="{kind}"><name><text>{name}</text></name><questiontext format="html">'
        f"<text><![CDATA[{text}]]></text></questiontext>{inner}</question>"
    )


def moodle(kind, text, inner=""):
    return only(read(f"<quiz>{moodle_item(kind, text, inner)}</quiz>"))


def gift(text):
    return only(read(text, "bank.gift"))


def response_to(question, *entries):
    """Each entry is what a student types or picks in one part; a list picks several."""
    response = []
    for part, entry in zip(question.parts, entries, strict=True):
        given = [text for text in (entry if isinstance(entry, list) else [entry]) if text]
        words = [part.written(answer) for answer in part.answers]
        response.append([str(words.index(text)) for text in given] if part.picked else given)
    return response


def marked(question, *entries, seed=0):
    return mark(question, response_to(question, *entries), seed)


def score(question, *entries, seed=0):
    return marked(question, *entries, seed=seed).score
