"""Whole launches a second, login plus launch, through FOKE and through a stock pylti1p3 view."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import parse_headers
from io import BytesIO
from statistics import median
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings

from benchmarks.lti.school import new_course, new_site
from benchmarks.lti.servers import web_server
from foke_lti.courses.models import Visit
from foke_lti.learning.links import place
from foke_lti.learning.models import LINK_PARAMETER, Link
from foke_lti.sandbox import api, keys
from foke_lti.sandbox.dialects import dialect_of
from foke_lti.sandbox.launch import of_activity
from foke_lti.sandbox.models import Site
from tests.support import services

ROUNDS = 9
LAUNCHES = 160  # in a round, for each tool
NEWCOMERS = 16  # of those, people whom the tool has not seen
BROWSERS = 8

Json = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """A form to post, and the cookies to send with it."""

    form: str
    cookies: str = ""


def measure() -> Json:
    site = new_site("moodle")
    claims = _claims_of_a_graded_link(site)
    tool, port = api.current_tool(site), services.free_port()
    variables = {"STOCK_TOOL": _stock_configuration(site), "STOCK_SECRET": secrets.token_hex()}
    command = [sys.executable, "-m", "benchmarks.lti.stock"]
    subprocess.run(command, env=os.environ | variables, check=True)
    tools = {
        "foke": tool.login_url.removesuffix("/login"),
        "stock": f"http://127.0.0.1:{port}/database",
        "stock_with_redis": f"http://127.0.0.1:{port}/redis",
    }
    rates: dict[str, list[float]] = {name: [] for name in tools}
    with web_server(port, "benchmarks.lti.stock", **variables):
        for number in range(ROUNDS + 1):
            # Each takes its turn at going first, so that other load falls on all alike.
            for name in [*tools, *tools][number % len(tools) :][: len(tools)]:
                people = [str(n) for n in range(LAUNCHES - NEWCOMERS)]
                people += [f"{name}-{number}-{n}" for n in range(NEWCOMERS)]
                rate = _round(tools[name], site, [claims | {"sub": f"u{p}"} for p in people])
                if number:  # the first round warms up
                    rates[name].append(rate)
    visits = Visit.objects.filter(launch_role="student").count()
    assert visits == (ROUNDS + 1) * LAUNCHES, f"{visits} visits were started"

    def ratios(other: str) -> list[float]:
        return sorted(round(a / b, 2) for a, b in zip(rates["foke"], rates[other], strict=True))

    return {
        "launch_ratio": median(ratios("stock")),
        "launch_ratio_rounds": ratios("stock"),
        "launch_ratio_to_stock_with_redis": median(ratios("stock_with_redis")),
        **{f"{name}_launches_per_second": round(median(each)) for name, each in rates.items()},
    }


def _claims_of_a_graded_link(site: Site) -> Json:
    course, context = new_course(site)
    link = Link(course=context.course, key="path", kind=Link.Kind.PATH, title="My learning path")
    place(link, points=10, due_at=None)
    activity = api.add_activity(course, link.title, custom={LINK_PARAMETER: link.key}, maximum=10)
    dialect = dialect_of(site)
    claims = dialect.claims(of_activity(api.enrol(course, "Sandbox Student"), activity))
    return claims | {"iss": dialect.issuer(site)}


def _stock_configuration(site: Site) -> str:
    tool = api.current_tool(site)
    lms = {
        "default": True,
        "client_id": tool.client_id,
        "deployment_ids": [tool.deployment_id],
        "auth_login_url": f"{settings.FOKE_URL}/authorize",
        "auth_token_url": f"{settings.FOKE_URL}/token",
        "key_set": keys.key_set(site),
    }
    return json.dumps({dialect_of(site).issuer(site): [lms]})


def _round(tool: str, site: Site, people: list[Json]) -> float:
    """The LMS signs its tokens between the two legs, with the clock stopped."""
    logins = [
        Step(
            urlencode(
                {
                    "iss": claims["iss"],
                    "client_id": claims["aud"],
                    "login_hint": claims["sub"],
                    "lti_message_hint": secrets.token_hex(),
                    "target_link_uri": f"{tool}/launch",
                }
            )
        )
        for claims in people
    ]
    login_seconds, answers = _post_all(f"{tool}/login", logins, 302)
    launches, now = [], int(time.time())
    for claims, (location, cookies) in zip(people, answers, strict=True):
        asked = dict(parse_qsl(urlsplit(location).query))
        token = keys.sign(site, claims | {"nonce": asked["nonce"], "iat": now, "exp": now + 60})
        launches.append(Step(urlencode({"id_token": token, "state": asked["state"]}), cookies))
    launch_seconds, _ = _post_all(f"{tool}/launch", launches, 303)
    return len(people) / (login_seconds + launch_seconds)


def _post_all(url: str, steps: list[Step], status: int) -> tuple[float, list[tuple[str, str]]]:
    """The seconds taken, and each answer's redirect and cookies. Any other status ends the run.

    The client shares the servers' cores, so while the clock runs it only moves bytes.
    """
    address = urlsplit(url)
    requests = [
        f"POST {address.path} HTTP/1.1\r\nHost: {address.netloc}\r\nConnection: close\r\n"
        f"Cookie: {step.cookies}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(step.form)}\r\n\r\n{step.form}".encode()
        for step in steps
    ]

    def exchange(request: bytes) -> bytes:
        with socket.socket() as connection:
            connection.settimeout(120)
            connection.connect(("127.0.0.1", address.port))
            connection.sendall(request)
            # Or gunicorn, as it closes, would wait for this end to do so.
            connection.shutdown(socket.SHUT_WR)
            return b"".join(iter(lambda: connection.recv(65536), b""))

    with ThreadPoolExecutor(BROWSERS) as pool:
        began = time.perf_counter()
        answers = list(pool.map(exchange, requests))
        seconds = time.perf_counter() - began
    return seconds, [_read(answer, status) for answer in answers]


def _read(answer: bytes, status: int) -> tuple[str, str]:
    first_line, _, rest = answer.partition(b"\r\n")
    assert int(first_line.split()[1]) == status, answer[-1000:]
    headers = parse_headers(BytesIO(rest))
    cookies = [each.partition(";")[0] for each in headers.get_all("Set-Cookie", [])]
    return headers["Location"], "; ".join(cookies)
