"""How often a reply's claims follow from its cited passages, as a separate model judges it."""

from pathlib import Path

from benchmarks.content.data import Row, lessons, share
from benchmarks.tutor.asking import COURSES, held_out, run_ask
from foke_core.commands.files import progress
from foke_core.language.tokens import sentences

JUDGE = "facebook/bart-large-mnli"


def supported_claims(data: Path, llm: str, each: int) -> Row:
    """On the first `each` short held-out questions of every course."""
    from transformers import pipeline

    from foke_core.language.processor import has_bfloat16

    replies = []
    for course in COURSES:
        short = [row for row in held_out(data, course) if len(row["question"]) < 120]
        rows = short[:: max(1, len(short) // each)][:each]
        for row, reply in zip(rows, run_ask(lessons(data, course), rows, llm), strict=True):
            progress(f"Q: {row['question']}\nA: {reply['answer']}\n")
            replies.append(reply)
    written = [reply for reply in replies if reply["draft"]]
    judge = pipeline(
        "text-classification", JUDGE, device="cpu", dtype="bfloat16" if has_bfloat16() else "auto"
    )

    def follows(reply: Row, claim: str, among: list[Row]) -> bool:
        pairs = ({"text": one["text"], "text_pair": claim} for one in among)
        return any(judge(pair)["label"] == "entailment" for pair in pairs)

    claims = [(reply, claim) for reply in written for claim in reply["claims"]]
    cited = [(reply, one["text"], [reply["passages"][one["quote"]]]) for reply, one in claims]
    # Before the checks. A draft's last sentence is often cut short, so only its first counts.
    drafted = [(one, text) for one in written for text in sentences(one["draft"])[:1]]
    return {
        "replies": len(replies),
        "replies_by_model": len(written),
        "replies_with_claims": sum(bool(reply["claims"]) for reply in written),
        "claims": len(claims),
        "claims_supported": share([follows(*one) for one in cited]),
        "claims_verbatim": share([text in among[0]["text"] for _, text, among in cited]),
        "unchecked_supported": share(
            [follows(one, text, one["passages"]) for one, text in drafted]
        ),
    }
