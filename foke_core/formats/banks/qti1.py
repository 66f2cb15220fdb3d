"""QTI 1.2, as Canvas, Respondus and Common Cartridge write it."""

import re
from xml.etree.ElementTree import Element

from foke_core.content.checks import BadQuestion
from foke_core.content.question import Question
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.building import stated
from foke_core.formats.banks.collecting import Bank
from foke_core.formats.banks.keys import digest_key
from foke_core.formats.banks.qti1_item import Item, metadata
from foke_core.formats.banks.qti1_types import read_parts
from foke_core.formats.banks.rich import Texts

_UNIQUE_ID = re.compile(r"[0-9a-f-]{30}")  # Canvas's are digests; others count from 1 in each file


def read_qti1(bank: Bank, root: Element, texts: Texts, origin: str, shuffle: bool) -> None:
    """Read a quiz or bank. Canvas keeps `shuffle` beside the file, with the quiz's settings."""
    holder = next((child for child in root if child.tag in ("assessment", "objectbank")), root)
    title = holder.get("title") or metadata(holder).get("bank_title", "")
    worth = {
        item: points
        for group in root.iter("section")
        if (points := group.findtext("selection_ordering/*/*/points_per_item"))
        for item in group.iterfind("item")
    }
    stems: dict[str, str] = {}
    for element in root.iter("item"):
        name, ident = element.get("title", "").strip(), element.get("ident", "")
        with bank.item(name):
            item = Item(element, texts, shuffle)
            stems[ident] = item.stem
            # New Quizzes keeps the passage that a question is about in an earlier item.
            if passage := item.fields.get("parent_stimulus_item_ident"):
                if passage not in stems:
                    raise BadQuestion(_("The passage that it is about is not in this file."))
                item.stem = stems[passage] + item.stem
            own_id = element.findtext("itemmetadata/bbmd_asi_object_id", "")
            key = digest_key(
                ident if _UNIQUE_ID.search(ident) else [title or origin, name or ident or own_id]
            )
            question = Question(key=key, name=name, type="essay", text=item.stem)
            question.category = [title.strip()] if title.strip() else []
            fields = ("points_possible", "cc_weighting", "respondusapi_qpoints")
            own = next((item.fields[field] for field in fields if field in item.fields), "")
            question.points = stated(worth.get(element, own), 1)
            question.feedback = item.shared_feedback("general")
            question.right_feedback = item.shared_feedback("right")
            question.wrong_feedback = question.partial_feedback = item.shared_feedback("wrong")
            read_parts(item, question)
            bank.add(question)


def note_absent_banks(bank: Bank, roots: list[Element]) -> None:
    present = {holder.get("ident") for root in roots for holder in root.iter("objectbank")}
    for root in roots:
        for group in root.iter("section"):
            drawn = group.findtext("selection_ordering/selection/sourcebank_ref")
            if drawn and drawn not in present:
                with bank.item(group.get("title", "")):
                    raise BadQuestion(
                        _(
                            "It draws from a question bank that is not in this file. Export the "
                            "whole course to include its banks."
                        )
                    )
