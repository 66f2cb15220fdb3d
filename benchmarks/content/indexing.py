"""Indexing the algebra book, against stock sentence-transformers on the same passages."""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import process_time

from benchmarks.content.data import ALGEBRA, Row, lessons
from foke_core.commands.files import read_lessons
from foke_core.forest.passages import passages_of
from foke_core.forest.search import PassageIndex
from foke_core.language.encoder import Remembering, load_encoder

ROUNDS = 3
# Keeps every maths library to the instructions of a CPU without bfloat16.
AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "FBGEMM_ENABLE_INSTRUCTIONS": "AVX2",
}


def indexing(data: Path, every: int) -> Row:
    command = [sys.executable, "-m", __name__, str(data), str(every)]
    plain = json.loads(subprocess.check_output(command, env=os.environ | AVX2))
    return _measure(data, every) | {f"{name}_avx2": value for name, value in plain.items()}


def _measure(data: Path, every: int) -> Row:
    from sentence_transformers import SentenceTransformer

    book = read_lessons(lessons(data, ALGEBRA))[::every]
    encoder = Remembering(load_encoder())
    stock = SentenceTransformer(encoder.name, device="cpu")
    stock.encode(["The first call sets things up."])
    ours = theirs = 0.0
    cosines = []
    for part in (book[start::ROUNDS] for start in range(ROUNDS)):
        texts = [passage.headed_text for passage in passages_of(part)]
        start = process_time()
        PassageIndex(part, encoder)
        middle = process_time()
        vectors = stock.encode(texts, normalize_embeddings=True)
        ours, theirs = ours + middle - start, theirs + process_time() - middle
        cosines += (vectors * encoder.encode(texts)).sum(axis=1).tolist()
    return {
        "index_ratio": round(theirs / ours, 2),
        "index_least_cosine": round(min(cosines), 4),
        "index_passages": len(cosines),
    }


if __name__ == "__main__":
    print(json.dumps(_measure(Path(sys.argv[1]), int(sys.argv[2]))))
