"""A student who practises over HTTP, making the requests that their browser would.

It shares the processor with the servers, so it uses bare sockets and no HTML parser.
"""

import html
import json
import random
import re
import socket
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 30
RIGHT = 0.7
HESITATE = 0.25  # the share who tick a choice and pause, so that the browser saves it as a draft
READING = 0.4  # of the time between two answers, spent on the page that the first one led to

_LIVE = re.compile(r'id="live"[^>]*hx-get="([^"]+)"[^>]*delay:(\d+)ms')
_FORM = re.compile(r'<form[^>]* action="([^"]+)"[^>]*hx-sync[^>]*>(.*?)</form>', re.DOTALL)
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
_CHOICE = re.compile(
    r'name="part-0" value="(\w+)"( checked)?>\s*<span[^>]*>(.*?)</span>', re.DOTALL
)
_ONWARD = re.compile(r'<a class="button[^"]*" href="([^"]*/path/(?:practise|read|set)/[^"]+)"')
_LOCATION = re.compile(r"\n(?:Location|HX-Push-Url): (\S+)")
_FACTORS = re.compile(r"Each of (\d+) trials adds (\d+)")


class Failed(Exception):
    pass


class Wait(NamedTuple):
    """For one page, with the redirect that leads to it."""

    kind: str  # answer, page, poll or draft
    began: float  # by `time.time`: when it was due, even if it could only be sent later
    seconds: float
    error: str = ""


class Student:
    def __init__(self, port: int, root: str, secret: str, start: str, seed: int = 0) -> None:
        """`root` and `secret` are their visit's. They go to `start` if a page leads nowhere."""
        self.port, self.root, self.secret, self.start = port, root, secret, start
        self.chance = random.Random(seed)
        self.page, self.polling = "", False
        self.has_left = False
        self.waits: list[Wait] = []

    def practise(self, first: float, every: float, until: float) -> None:
        """Answers by the clock, so that a slow server does not lighten its own load."""
        due = first
        while due < until and not self.has_left:
            with suppress(Failed):
                self.find_question()
                self.answer(due)
                self.watch(due + READING * every)
            due += every

    def find_question(self) -> None:
        """Follows the page's way on, through a reading if that is the next step."""
        for _ in range(3):
            if 'name="part-0"' in (form := self._form())[1]:
                return
            if 'name="verdict"' in form[1]:
                self.page = self.open("page", form[0], {"verdict": "learned"})
            else:
                onward = _ONWARD.search(self.page)
                self.page = self.open("page", html.unescape(onward[1]) if onward else self.start)
        self.page = self.open("page", self.start)

    def answer(self, due: float) -> None:
        """At that time, answers the question on the page, or tries it again."""
        address, form = self._form()
        offered = [(value, text) for value, tried, text in _CHOICE.findall(form) if not tried]
        if factors := _FACTORS.search(form):
            right, knows = f">{int(factors[1]) * int(factors[2])}<", self.chance.random() < RIGHT
            offered = [each for each in offered if (right in each[1]) == knows] or offered
        if not offered:
            self.waits.append(Wait("answer", due, 0, "no question"))
            raise Failed
        fields = dict(_HIDDEN.findall(form)) | {"part-0": self.chance.choice(offered)[0]}
        draft = {"name": address} if self.chance.random() < HESITATE else None
        if draft:
            _sleep_until(due - 2)
            self.open("draft", f"{self.root}unsent", draft | {"draft": json.dumps(fields)})
        _sleep_until(due)
        self.page = self.open("answer", address, fields, due)
        if draft:
            self.open("draft", f"{self.root}unsent", draft)

    def watch(self, until: float) -> None:
        """Stays on the page, which asks again while a worker is busy for it."""
        live, began = self.page, 0.0
        while poll := _LIVE.search(live):
            # As visit.js does, ever less often while there is no news.
            wait = min(5, max(0.5, (time.time() - began) / 2)) if began else int(poll[2]) / 1000
            if time.time() + wait >= until:
                break
            time.sleep(wait)
            if (news := self.open("poll", html.unescape(poll[1]))) in ("", live):
                began = began or time.time()
            else:
                live, began, self.page = news, 0, news + self.page
        _sleep_until(until)

    def open(
        self, kind: str, address: str, form: dict[str, str] | None = None, due: float = 0
    ) -> str:
        began, error, self.polling = due or time.time(), "", kind == "poll"
        try:
            status, location, body = self.request(address, form)
            while status == 303:
                status, location, body = self.request(location)
            if status not in (200, 204):
                error = f"status {status}"
        except OSError as problem:
            error = type(problem).__name__
        self.waits.append(Wait(kind, began, time.time() - began, error))
        if error:
            self.page = ""
            raise Failed
        return body

    def request(self, address: str, form: dict[str, str] | None = None) -> tuple[int, str, str]:
        """The status, the address that it leads to, and the body."""
        sent = urlencode(form or {})
        lines = [
            f"{'POST' if form else 'GET'} {address} HTTP/1.0",
            f"Host: 127.0.0.1:{self.port}",
            f"Foke-Visit: {self.secret}",
            "HX-Request: true",
            *["HX-Trigger: live"] * self.polling,
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(sent)}",
        ]
        with socket.socket() as connection:
            connection.settimeout(PATIENCE)
            connection.connect(("127.0.0.1", self.port))
            connection.sendall("\r\n".join([*lines, "", sent]).encode())
            reply = b"".join(iter(lambda: connection.recv(1 << 17), b""))
        head, whole, body = reply.decode(errors="replace").partition("\r\n\r\n")
        if not whole:
            raise ConnectionError
        location = _LOCATION.search(head)
        return int(head[9:12]), location[1] if location else "", body

    def _form(self) -> tuple[str, str]:
        found = _FORM.search(self.page)
        return (html.unescape(found[1]), found[2]) if found else ("", "")


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.time()))
