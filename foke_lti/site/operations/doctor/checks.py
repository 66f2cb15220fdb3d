"""The checks in their order."""

from collections.abc import Callable, Collection, Iterator

from foke_lti.site.operations.doctor import engine, platforms, stores, work
from foke_lti.site.operations.doctor.findings import Finding, Findings, cause

# If one of these fails, those that read rows could only repeat it.
FOUNDATIONS = (stores.database, stores.migrations)
READ_ROWS = (stores.keys, stores.storage, work.workers, work.scheduler, platforms.lms)
OTHERS = (work.broker, engine.models, engine.runner, engine.llm)
NAMES = [check.__name__ for check in (*FOUNDATIONS, *READ_ROWS, *OTHERS)]


def examine(names: Collection[str]) -> Iterator[tuple[str, Finding]]:
    """The findings of the named checks, and a failure of anything that they stand on."""
    needs_rows = any(check.__name__ in names for check in (stores.migrations, *READ_ROWS))
    broken = ""
    for check in (*FOUNDATIONS, *READ_ROWS, *OTHERS):
        name = check.__name__
        if broken and check not in OTHERS:
            if name in names:
                yield name, Finding("warn", f"Not checked, until “{broken}” passes.")
        elif name in names or (check in FOUNDATIONS and needs_rows):
            for finding in _run(check):
                if check in FOUNDATIONS and finding.level == "FAIL":
                    broken = name
                if name in names or finding.level == "FAIL":
                    yield name, finding


def _run(check: Callable[[], Findings]) -> Findings:
    try:
        yield from check()
    except Exception as error:  # One surprise must not hide what the other checks find.
        yield Finding("FAIL", f"The check stopped: {cause(error)}.", "Mend that, and run it again.")
