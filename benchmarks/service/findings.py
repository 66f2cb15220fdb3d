"""What was timed at both sizes, worst first."""

from collections.abc import Mapping
from typing import NamedTuple

from foke_core.commands.files import progress


class Timing(NamedTuple):
    p95_ms: float
    cpu_ms: float  # the median
    queries: int | None = None
    cut_off: bool = False


Timings = Mapping[str, Timing]


def list_worst_first(full: Timings, tenth: Timings) -> None:
    progress(f"{'':44}{'p95 ms':>9}{'CPU ms':>9}{'a tenth':>9}{'growth':>7}  queries")
    for name in sorted(full, key=lambda name: -full[name].cpu_ms):
        large, small = full[name], tenth[name]
        times = f"{large.p95_ms:9.0f}{large.cpu_ms:9.0f}{small.cpu_ms:9.0f}"
        queries = "" if large.queries is None else f"{large.queries} ({small.queries})"
        note = " cut off" * large.cut_off
        progress(f"{name:44}{times}{large.cpu_ms / small.cpu_ms:7.1f}  {queries}{note}")


def of_pages(full: Timings, tenth: Timings) -> dict[str, object]:
    list_worst_first(full, tenth)
    pages = {who: [n for n in full if n.startswith(f"{who} ")] for who in ("teacher", "student")}
    growth = {name: full[name].cpu_ms / tenth[name].cpu_ms for name in pages["student"]}
    downloads = [each.p95_ms for name, each in full.items() if name.startswith("download: ")]
    slowest = max(pages["teacher"], key=lambda name: full[name].p95_ms)
    return {
        "teacher_p95_ms": round(full[slowest].p95_ms),
        "slowest_teacher_page": slowest,
        "slowest_download_ms": round(max(downloads, default=0)),
        "page_growth": round(max(growth.values()), 2),
        "most_grown_page": max(growth, key=lambda name: growth[name]),
    }


def of_tasks(full: Timings, tenth: Timings) -> dict[str, object]:
    list_worst_first(full, tenth)
    scheduled = [each.p95_ms for name, each in full.items() if name.startswith("scheduled ")]
    return {
        "slowest_scheduled_ms": round(max(scheduled, default=0)),
        "cut_off": [name for name, each in full.items() if each.cut_off],
    }
