"""A platform that someone else wrote (lti1p3platform), behind a small HTTP server."""

import json
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives import serialization
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.registration import Registration

from foke_lti.lms import registrations
from foke_lti.lms.models import Institution
from tests.lms.urls import LAUNCHES

LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = f"{LIS}membership#Learner", f"{LIS}membership#Instructor"
ABSENT = object()


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    pem = key.export_to_pem(private_key=True, password=None)
    return SimpleNamespace(
        public=key.export_to_pem().decode(),
        private=serialization.load_pem_private_key(pem, None),
        kid=key.thumbprint(),
    )


@contextmanager
def serving(routes):
    """Serves {path: function(request) -> (status, headers, JSON)} and lists the requests."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            seen.append(self)
            status, headers, body = routes[urlsplit(self.path).path](self)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        do_GET = do_POST = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        # A client that timed out has hung up.
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", seen=seen)
        server.shutdown()


class _Keys(Registration):
    """The library parses its private key for each token unless it is handed a parsed one."""

    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Platform(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, *, client, server, routes, key="first"):
        self.client, self.server, self.routes = client, server, routes
        self.tool = registrations.create(
            Institution.objects.get_or_create(name="School")[0],
            name="Independent",
            issuer="https://platform.example",
            client_id="1001",
            auth_url=f"{server.url}/auth?site=1",
            token_url=f"{server.url}/token",
            jwks_url=f"{server.url}/jwks/{key}",
        )
        self._registration = _Keys().set_iss(self.tool.issuer).set_client_id("1001")
        self._registration.set_deployment_id("d1").set_launch_url(self.tool.url("launch"))
        self._registration.set_deeplink_launch_url(self.tool.url("launch"))
        self.use_key(key)
        self.read_tool_keys()
        routes[f"/jwks/{key}"] = lambda _: (200, {}, self.get_jwks())
        routes["/token"] = lambda got: (200, {}, self.get_access_token(dict(parse_qsl(got.body))))

    def get_registration_by_params(self):
        return self._registration

    def use_key(self, name):
        self.key = key_pair(name)
        self._registration.set_platform_public_key(self.key.public)
        self._registration.set_platform_private_key(self.key.private)

    def read_tool_keys(self):
        self._registration.set_tool_key_set(self.client.get(self.tool.url("jwks")).json())

    def login(self, **changes):
        hints = {"iss": self.tool.issuer, "login_hint": "u1", "lti_message_hint": "m 1&"}
        return self.client.post(self.tool.url("login"), hints | changes)

    def mint(self, authorize=None, *, roles=(LEARNER,), deep_linking=False):
        """The form that the platform has the browser post, in answer to a login."""
        query = dict(parse_qsl(urlsplit(authorize or self.login()["Location"]).query))
        launch = _Launch(SimpleNamespace(get_data=query), self)
        launch.set_user_data("u1", list(roles), "Ada Quill", "ada@example.com")
        launch.set_launch_context_claim("c1", context_title="Algebra", context_label="ALG")
        launch.set_ags(f"{self.server.url}/items", f"{self.server.url}/items/1")
        if deep_linking:
            launch.set_dl(f"{self.server.url}/return?a=1&b=2", extra_data={"data": "opaque"})
        else:
            launch.set_resource_link_claim("r1", title="Practice")
            launch.set_nrps(f"{self.server.url}/members")
        return launch.lti_launch()

    def altered(self, form, changes, **signing):
        claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | changes
        kept = {name: value for name, value in claims.items() if value is not ABSENT}
        usual = {"key": self.key.private, "algorithm": "RS256", "headers": {"kid": self.key.kid}}
        options = usual | signing
        if options["key"]:
            options["key"] = jwt.Key.load(options["key"], options["algorithm"])
        token = jwt.api_jws.encode(json.dumps(kept).encode(), **options)
        return form | {"id_token": token}

    def post(self, form, **headers):
        return self.client.post(self.tool.url("launch"), form, headers=headers)

    def launch(self, changes=None, **options):
        """What the handler was given."""
        form = self.mint(**options)
        response = self.post(self.altered(form, changes) if changes else form)
        assert response.status_code == 200, response.text
        return LAUNCHES.pop()


def code_of(response):
    """The code of a refusal page, which must also say who can mend it."""
    assert response.status_code >= 400
    assert response.context["remedy"] in response.text.replace("&#x27;", "'")
    return response.context["code"]
