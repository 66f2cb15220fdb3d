"""The smallest LTI tool, on a server of its own, so that the sandbox is tested apart from FOKE."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from foke_lti.sandbox.addresses import with_query
from foke_lti.sandbox.vocabulary import (
    DEEP_LINKING,
    LTI,
    SCOPES,
    SCORE_TYPE,
    TOOL_CONFIGURATION,
)
from foke_lti.sandbox.wire import direct_session, fetch_json

KEY = rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        page = getattr(self.server, f"page_{url.path.strip('/')}", lambda fields: "")
        text = page(dict(parse_qsl(f"{url.query}&{body}")))
        redirect = text.startswith("http")
        self.send_response(302 if redirect else 200)
        self.send_header(*(("Location", text) if redirect else ("Content-Type", "text/html")))
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class Probe(ThreadingHTTPServer):
    """After a launch, `posted` holds the form that arrived and `claims` the verified token."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.http = direct_session()
        self.items, self.response_changes, self.login_changes = [], {}, {}
        self.bearer = None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def registration_request(self):
        pickers = ["module_index_menu_modal", "assignment_selection"]
        return {
            "application_type": "web",
            "client_name": "Probe",
            "grant_types": ["implicit", "client_credentials"],
            "response_types": ["id_token"],
            "token_endpoint_auth_method": "private_key_jwt",
            "initiate_login_uri": f"{self.url}/login",
            "redirect_uris": [f"{self.url}/launch"],
            "jwks_uri": f"{self.url}/jwks",
            "scope": " ".join(SCOPES),
            TOOL_CONFIGURATION: {
                "domain": urlsplit(self.url).netloc,
                "target_link_uri": f"{self.url}/launch",
                "claims": ["sub", "iss", "name", "email"],
                "https://canvas.instructure.com/lti/privacy_level": "public",
                "messages": [
                    {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"]},
                    {"type": "LtiDeepLinkingRequest", "placements": pickers},
                ],
            },
        }

    def page_register(self, fields):
        headers = {"Authorization": f"Bearer {fields['registration_token']}"}
        self.platform = self.http.get(fields["openid_configuration"], headers=headers).json()
        self.registration = self.http.post(
            self.platform["registration_endpoint"],
            json=self.registration_request(),
            headers=headers,
        ).json()
        self.client_id = self.registration["client_id"]
        return "<script>parent.postMessage({subject: 'org.imsglobal.lti.close'}, '*')</script>"

    def page_jwks(self, fields):
        public = RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True)
        return json.dumps({"keys": [public | {"kid": "probe"}]})

    def page_login(self, fields):
        self.login = fields
        query = {name: fields[name] for name in ["client_id", "login_hint", "lti_message_hint"]}
        query |= {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        query |= {"prompt": "none", "state": "s", "nonce": "n"}
        query |= {"redirect_uri": f"{self.url}/launch", **self.login_changes}
        self.auth_url = with_query(self.platform["authorization_endpoint"], **query)
        return self.auth_url

    def page_launch(self, fields):
        self.posted, self.claims = fields, None
        if "id_token" not in fields:
            return "<p>Refused</p>"
        token, issuer = fields["id_token"], self.platform["issuer"]
        keys = jwt.PyJWKSet.from_dict(fetch_json(self.platform["jwks_uri"]))
        key = keys[jwt.get_unverified_header(token)["kid"]]
        self.claims = jwt.decode(token, key, audience=self.client_id, issuer=issuer)
        settings = self.claims.get(f"{DEEP_LINKING}deep_linking_settings")
        if not settings:
            return "<p>Launched</p>"
        response = {
            "aud": issuer,
            "nonce": "n",
            f"{LTI}message_type": "LtiDeepLinkingResponse",
            f"{LTI}version": "1.3.0",
            f"{LTI}deployment_id": self.claims[f"{LTI}deployment_id"],
            f"{DEEP_LINKING}content_items": self.items,
        }
        answer = self.sign(response | self.response_changes)
        return (
            f'<form method="post" action="{settings["deep_link_return_url"]}"><button>Add</button>'
            f'<input type="hidden" name="JWT" value="{answer}">'
        )

    def sign(self, claims, kid="probe", key=KEY):
        now = int(time.time())
        claims = {"iss": self.client_id, "iat": now, "exp": now + 60} | claims
        return jwt.encode(
            claims, jwt.Key.load(key, "RS256"), "RS256", headers={"kid": kid} if kid else {}
        )

    def ask_token(self, scopes=SCOPES, claims=None, **signing):
        url = self.platform["token_endpoint"]
        assertion = {"sub": self.client_id, "aud": url, "jti": uuid.uuid4().hex} | (claims or {})
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": self.sign(assertion, **signing),
            "scope": " ".join(scopes),
        }
        return self.http.post(url, form)

    def call(self, method, url, body=None, headers=None, token=None):
        self.bearer = self.bearer or self.ask_token().json()["access_token"]
        headers = {"Authorization": f"Bearer {token or self.bearer}", **(headers or {})}
        return self.http.request(method, url, json=body, headers=headers)

    def post_score(self, column_url, student, second=0, **fields):
        body = {
            "userId": student.person.lti_id,
            "timestamp": f"2026-01-01T10:00:{second:02}Z",
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",
            "scoreMaximum": 10,
        }
        url = below(column_url, "scores")
        return self.call("POST", url, body | fields, {"Content-Type": SCORE_TYPE})


def below(url, name):
    parts = urlsplit(url)
    return parts._replace(path=f"{parts.path}/{name}").geturl()
