import argparse
import os
from pathlib import Path

from benchmarks.content import chain, indexing, languages, links, scale, tags
from benchmarks.parts import DATA, run_parts


def main() -> None:
    parts = {
        "links": lambda: links.prerequisites(given.data),
        "tags": lambda: tags.from_lessons(given.data),
        "examples": lambda: tags.with_examples(given.data),
        "discovery": lambda: tags.discovery(given.data),
        "languages": languages.other_languages,
        "scale": lambda: scale.large_course(given.data),
        "index": lambda: indexing.indexing(given.data, given.every),
        "annotate": lambda: chain.speed(given.data, given.singly),
        "llm": lambda: chain.help_to_tags(given.data, given.analyse),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.content")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--every", type=int, default=1, help="index every n-th lesson only")
    parser.add_argument("--singly", type=int, default=4, help="questions asked one at a time")
    parser.add_argument("--analyse", type=int, default=32, help="questions that the LLM reads")
    given: argparse.Namespace = parser.parse_args()
    if given.only != ["languages"] and not (given.data / "kc").is_dir():
        parser.exit(1, f"There is no labelled data in {given.data}.\n")
    os.environ["FOKE_LLM"] = "off"
    run_parts(parts[name] for name in given.only)


if __name__ == "__main__":
    main()
