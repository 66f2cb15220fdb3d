"""An OpenAI-compatible server on loopback that says what it is told to, whole or word by word."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = "\n".join(message["content"] for message in asked["messages"])
        self.server.prompts.append(prompt)
        text = self.server.reply(prompt)
        self.send_response(503 if text is None else 200)
        self.send_header("X-Should-Retry", "false")
        self.send_header(
            "Content-Type", "text/event-stream" if asked.get("stream") else "application/json"
        )
        self.end_headers()
        if asked.get("stream"):
            pieces = re.findall(r"\s*\S{1,4}", text or "")
            deltas = ({"delta": {"role": "assistant", "content": piece}} for piece in pieces)
            body = "".join(f"data: {json.dumps({'choices': [one]})}\n\n" for one in deltas)
        else:
            message = {"role": "assistant", "content": text}
            body = json.dumps({"choices": [{"finish_reason": "stop", "message": message}]})
        self.wfile.write(body.encode())

    def log_message(self, *_):
        """Not to the test's output."""


class Server(ThreadingHTTPServer):
    request_queue_size = 32


@contextmanager
def scripted_llm():
    """Set its `reply` to a function of the prompt; None from that is a server that is down."""
    with Server(("127.0.0.1", 0), Scripted) as server:
        server.prompts, server.reply = [], lambda _: None
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
