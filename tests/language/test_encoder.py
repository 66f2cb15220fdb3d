import numpy as np
import pytest
import torch

from foke_core.language import processor
from foke_core.language.encoder import ENGLISH_ENCODER
from foke_core.language.notation import forms
from foke_core.language.sentences import SentenceEncoder
from foke_core.language.wording import stem, terms
from tests.support.engine import encoder, sample_lessons


@pytest.mark.parametrize("bfloat16", [True, False])
def test_quick_vectors_are_close_to_stock_ones(monkeypatch, bfloat16):
    from sentence_transformers import SentenceTransformer

    if not bfloat16:
        monkeypatch.setattr(processor, "has_bfloat16", lambda: False)
    texts = [section.text for section in sample_lessons()[0].sections[1:]] + [
        "Größe 大小",
        "x",
        "x",
    ]
    stock = SentenceTransformer(ENGLISH_ENCODER, device="cpu").encode(texts)
    assert (SentenceEncoder(ENGLISH_ENCODER).encode(texts) * stock).sum(axis=1).min() >= 0.99


def test_any_number_of_texts_gives_as_many_unit_rows():
    assert encoder().encode([]).shape == (0, 384)
    vectors = encoder().encode(["", "word " * 2000, ""])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1], abs=1e-4)


def test_formulas_of_one_form_look_alike():
    assert forms("3x + 5 = 11") == forms(r"\(2y+7=9\)") != forms("x^2 = 9")


def test_plurals_meet_their_singulars():
    for word in ("string", "loop", "value", "meaning"):
        assert stem(word) == stem(f"{word}s")


def test_a_keyword_counts_in_code_but_not_in_prose():
    assert "for" in terms("for x in data:\nprint(x)")
    assert "for" not in terms("Wait for the bus.")


def test_batches_on_several_cores_give_the_same_vectors():
    before = torch.get_num_threads()
    texts = [f"{'very ' * length}long" for length in range(12)]
    alone = np.concatenate([encoder().encode([text]) for text in texts])
    torch.set_num_threads(2)
    try:
        assert (encoder().encode(texts) * alone).sum(axis=1).min() > 0.999
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(before)
