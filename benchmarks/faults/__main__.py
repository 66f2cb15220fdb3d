"""What survives when FOKE's processes and services fail. See docs/benchmarks/faults.md."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.parts import run_parts
from benchmarks.site import site_on
from foke_core.commands.files import progress
from tests.support import services
from tests.support.llm import scripted_llm

SET_UPS = ["postgresql", "embedded"]


def measure(set_up: str, options: argparse.Namespace) -> dict[str, Any]:
    with ExitStack() as stack:
        if set_up == "postgresql":
            server = stack.enter_context(services.postgres(services.free_port(), settings=""))
            database = f"{server}/postgres"
            redis = stack.enter_context(services.redis(services.free_port()))
        else:
            database, redis = f"sqlite:///{stack.enter_context(TemporaryDirectory())}/db", ""
        stack.enter_context(site_on(database, port=services.free_port(), redis_url=redis))
        llm = stack.enter_context(scripted_llm())
        os.environ.update(FOKE_LLM="openai:stand-in", OPENAI_BASE_URL=llm.url, OPENAI_API_KEY="-")

        from benchmarks.faults.run import run

        return run(llm, options.students, options.patience)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SET_UPS)
    parser.add_argument("--students", type=int, default=6, help="in each of two courses")
    parser.add_argument(
        "--patience", type=int, default=180, help="seconds to catch up in; then the rest is lost"
    )
    options = parser.parse_args()
    found = {}
    for set_up in [options.only] if options.only else SET_UPS:
        progress(f"On {set_up}")
        # Django takes one set of settings in a process.
        with ProcessPoolExecutor(1, get_context("fork")) as pool:
            found[set_up] = pool.submit(measure, set_up, options).result()
    faults = [each["faults"] for each in found.values()]
    run_parts([], **{name: sum(each[name] for each in faults) for name in faults[0]}, **found)


if __name__ == "__main__":
    main()
