"""The runner as a service, for a container of its own: POST a job, get its replies."""

from http import HTTPStatus
from http.server import BaseHTTPRequestHandler

from pydantic import ValidationError

from foke_core.assessment.code.boundary import Fault, Job, Unavailable, run_job

MAX_JOB = 4_000_000  # bytes


class Handler(BaseHTTPRequestHandler):
    timeout = 30

    def do_GET(self) -> None:
        """A health check, which passes only if code can run."""
        self._run(b"{}")

    def do_POST(self) -> None:
        size = self.headers.get("Content-Length", "")
        # A web page cannot send this type to another origin unasked.
        if self.headers.get_content_type() != "application/json":
            self._answer(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
        elif not size.isdecimal() or int(size) > MAX_JOB:
            self._answer(HTTPStatus.BAD_REQUEST, f"Send a Content-Length of at most {MAX_JOB}.")
        else:
            self._run(self.rfile.read(int(size)))

    def _run(self, body: bytes) -> None:
        try:
            self._answer(HTTPStatus.OK, run_job(Job.model_validate_json(body)).model_dump_json())
        except ValidationError:
            self._answer(HTTPStatus.BAD_REQUEST, "That is not a job.")
        except Unavailable as problem:
            self._answer(HTTPStatus.NOT_IMPLEMENTED, str(problem))
        except Fault as problem:
            self._answer(HTTPStatus.INTERNAL_SERVER_ERROR, str(problem))

    def _answer(self, status: HTTPStatus, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())
