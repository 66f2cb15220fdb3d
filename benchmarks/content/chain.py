"""The prompt chain on the default local model: how quick it is, and whether it helps the tags."""

import json
import os
from contextlib import suppress
from pathlib import Path
from time import process_time
from typing import Any
from unittest.mock import patch

from langchain_core.messages import BaseMessage

from benchmarks.content.data import STATISTICS, Row, course_options, labelled, run_tag, share
from foke_core.annotation import chain
from foke_core.annotation.values import QuestionText
from foke_core.commands.banks import QuestionRow
from foke_core.commands.models import chosen_encoder
from foke_core.commands.tag import BATCH
from foke_core.language.asking import Unusable
from foke_core.language.chat import DEFAULT_LOCAL_MODEL, load_chat


def speed(data: Path, singly: int) -> Row:
    """One batch through FOKE, between two runs of the same questions through stock `generate`."""
    import torch
    from transformers import AutoModelForCausalLM

    rows = labelled(data, STATISTICS)[:BATCH]
    questions = [QuestionRow(**row).question(row["id"]) for row in rows]
    chat: Any = load_chat("local")
    network = AutoModelForCausalLM.from_pretrained(DEFAULT_LOCAL_MODEL, dtype=chat.network.dtype)

    def ask(prompt: list[BaseMessage], limit: int) -> str:
        tokens = torch.tensor([chat.prompt_tokens(prompt)])
        reply = network.generate(tokens, max_new_tokens=limit, do_sample=False)
        return chat.tokenizer.decode(reply[0, tokens.shape[1] :], skip_special_tokens=True)

    def one_at_a_time(some: list[QuestionText]) -> float:
        start = process_time()
        for question in some:
            with suppress(Unusable):
                reply = ask(chain.steps_prompt(question, chain.SHOWN_TO_SOLVE), chain.STEP_TOKENS)
                steps = chain.parse_steps(reply)
                prompt = chain.skills_prompt(question, steps, chain.SHOWN_TO_NAME)
                skills = chain.parse_skills(ask(prompt, chain.SKILL_TOKENS))
                ask(chain.pairs_prompt(steps, skills), chain.PAIR_TOKENS)
        return process_time() - start

    theirs = one_at_a_time(questions[: singly // 2])
    start = process_time()
    analyses = chain.analyse(questions, chat)
    ours = (process_time() - start) / len(questions)
    theirs = (theirs + one_at_a_time(questions[singly // 2 : singly])) / singly
    return {
        "annotate_ratio": round(theirs / ours, 2),
        "annotate_cpu_seconds": [round(ours, 1), round(theirs, 1)],
        "annotate_usable": share([analysis is not None for analysis in analyses]),
    }


def help_to_tags(data: Path, count: int) -> Row:
    """Top-1 on the questions that the LLM read: without it, with it, and by its word alone."""
    rows, options = labelled(data, STATISTICS), course_options(data, STATISTICS)
    without = run_tag(rows, *options)
    with patch.dict(os.environ, FOKE_LLM="local"):
        helped = run_tag(rows, *options, "--analyse", count)
    read = [i for i, tag in enumerate(helped) if tag["llm_skills"]]

    concepts = json.loads((data / "kc" / STATISTICS / "skills.json").read_text())
    encode = chosen_encoder().encode
    said = encode([helped[i]["llm_skills"][0] for i in read])
    nearest = (said @ encode([concept["name"] for concept in concepts]).T).argmax(axis=1)
    choices = (
        [without[i]["concepts"][0] for i in read],
        [helped[i]["concepts"][0] for i in read],
        [concepts[column]["id"] for column in nearest],
    )
    return {
        "llm_read": len(read),
        "llm_top1": [
            share([tag in rows[i]["skills"] for i, tag in zip(read, tags, strict=True)])
            for tags in choices
        ],
    }
