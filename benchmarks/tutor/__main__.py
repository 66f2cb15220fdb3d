import argparse
from pathlib import Path

from benchmarks.parts import DATA, run_parts
from benchmarks.tutor import citations, first_words, leaks, quizzes, support


def main() -> None:
    parts = {
        "citations": lambda: citations.citations(given.data),
        "unseen": lambda: citations.unseen_courses(given.data),
        "stand-in": lambda: leaks.with_stand_in(given.data),
        "leaks": lambda: leaks.with_model(given.data, given.llm),
        "quizzes": lambda: quizzes.quizzes(given.data),
        "support": lambda: support.supported_claims(given.data, given.llm, given.each),
        "first-words": lambda: first_words.first_words(given.llm),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tutor")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--llm", default="local", help="as FOKE_LLM")
    parser.add_argument("--each", type=int, default=8, help="replies judged from each course")
    given: argparse.Namespace = parser.parse_args()
    if given.only != ["first-words"] and not (given.data / "courses").is_dir():
        parser.exit(1, f"There are no courses in {given.data}.\n")
    run_parts(parts[name] for name in given.only)


if __name__ == "__main__":
    main()
