"""The start of a question on one line, for lists. A formula is shown whole or not at all."""

import html
import re

from foke_core.content.question import GAP, Question
from foke_core.content.richtext import plain_text

# Characters for private use, which stand for the edges of code while the tags are removed.
OPENS, CLOSES = "\ue000", "\ue001"
_CODE = re.compile(r"<(pre|code)\b.*?</\1>", re.DOTALL)
_PIECE = re.compile(
    rf"{OPENS}(?P<code>[^{CLOSES}]*){CLOSES}"
    r"|(?:\\[(\[]|\$\$)(?P<tex>.+?)(?:\\[)\]]|\$\$)"
    r"|\w{1,30}|.",
    re.DOTALL,
)


def excerpt(question: Question, length: int) -> str:
    """Rich text of about `length` characters."""
    text = GAP.sub("_____", question.text) if question.type == "cloze" else question.text
    whole = " ".join([text, *(part.label for part in question.parts)])
    shown: list[str] = []
    for piece in _PIECE.finditer(plain_text(_CODE.sub(_marked, whole)).replace("\n", " ")):
        if length <= 0:
            return "".join(shown).rstrip() + "…"
        if code := piece["code"]:
            cut = code if len(code) <= length + 20 else code[:length] + "…"
            shown.append(f"<code>{html.escape(cut)}</code>")
        else:
            shown.append(html.escape(rf"\({piece['tex']}\)" if piece["tex"] else piece[0]))
        length -= len(piece[0])
    return "".join(shown)


def _marked(code: re.Match[str]) -> str:
    lines = (html.escape(line) for line in plain_text(code[0]).splitlines())
    edge = " " if code[1] == "pre" else ""
    return edge + " ".join(f"{OPENS}{line}{CLOSES}" for line in lines) + edge
