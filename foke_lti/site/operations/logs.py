"""Log lines as JSON, without personal data.

Any text that a program did not spell out itself may quote a student, a row or a token: an
exception's message, a path, an LMS's answer. No filter can recognise all of those, so a line is
built only from what is known to be harmless.
"""

import json
import logging
import os
import re
import traceback
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

WITHHELD = "[withheld]"
_CODE_WORD = re.compile(
    r"foke_lti(\.\w+)+|GET|HEAD|POST|PUT|PATCH|DELETE|SIG[A-Z]+|[A-Z]\w+(Error|Timeout)|gaierror"
    r"|web|fast|slow|llm|scheduler|Internal Server Error|Service Unavailable"
)
_ADDRESS = re.compile(r"(https?|rediss?)://(?:[^/@\s]*@)?([\w.-]+(?::\d+)?)(?:[/?#][^@\s]*)?")
_WARNING = re.compile(r"\S+\.py:\d+: \w+Warning")
# These deal only with the broker, whose messages hold jobs' names and rows' numbers.
_IMPERSONAL = ("celery.worker.consumer", "celery.beat", "kombu")
# Others may write a whole message beforehand, with its values in it.
_FIXED_WORDING = ("foke_", "celery.worker", "gunicorn")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            "source": f"{record.module}:{record.lineno}",
            "process": record.process,
        }
        if request := getattr(record, "request", None):
            # The pattern, since a path may hold a sign-in link's token.
            line["route"] = getattr(getattr(request, "resolver_match", None), "route", None)
            line["method"] = _harmless(getattr(request, "method", None))
            line["status"] = getattr(record, "status_code", None)
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = _kind(error)
            line["traceback"] = "\n".join(_traceback(error))
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    template, arguments = record.msg, record.args
    if record.name.startswith(_IMPERSONAL):
        return record.getMessage()
    if record.name == "py.warnings" and (place := _WARNING.match(record.getMessage())):
        return place[0]
    if not isinstance(template, str):
        return str(_harmless(template))
    if not arguments:
        # gunicorn's one exception goes on to quote a visitor's address and request.
        fixed = record.name.startswith(_FIXED_WORDING)
        return template.partition(" from ip=")[0] if fixed else WITHHELD
    try:
        if isinstance(arguments, Mapping):
            return template % {name: _harmless(value) for name, value in arguments.items()}
        return template % tuple(map(_harmless, arguments))
    except (TypeError, ValueError, KeyError):
        # Logging's own report of this would print the arguments.
        return template


def _harmless(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, BaseException):
        return _kind(value)
    if isinstance(value, str) and _CODE_WORD.fullmatch(value):
        return value
    if isinstance(value, str) and (address := _ADDRESS.fullmatch(value)):
        return "://".join(address.groups())
    return WITHHELD


def _kind(error: BaseException) -> str:
    """Its class, and the codes that say more without quoting a value."""
    number = (error.errno or 0) if isinstance(error, OSError) else 0
    codes = [
        os.strerror(number) if number > 0 else "",
        getattr(error, "pgcode", ""),
        getattr(getattr(error, "diag", None), "constraint_name", ""),
        getattr(error, "sqlite_errorname", ""),
    ]
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return f"{name} ({', '.join(filter(None, codes))})" if any(codes) else name


def _traceback(error: BaseException | None) -> Iterator[str]:
    heading, seen = "Traceback", set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield f"{heading}: {_kind(error)}"
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        heading, error = "Caused by", error.__cause__ or error.__context__
