"""Signing as a site, and checking what a tool signed."""

import hashlib
from functools import lru_cache
from typing import cast

import jwt
import requests
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from foke_lti.sandbox.models import Site, Tool
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import fetch_json


class KeysUnreachable(jwt.PyJWTError):
    pass


class NoKeyId(jwt.PyJWTError):
    pass


class UnknownKeyId(jwt.PyJWTError):
    pass


def new_private_key() -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


@lru_cache(maxsize=32)
def _load(pem: str) -> tuple[str, rsa.RSAPrivateKey]:
    # Validating a key that we made ourselves would take longer than a whole launch.
    key = serialization.load_pem_private_key(
        pem.encode(), None, unsafe_skip_rsa_key_validation=True
    )
    return hashlib.sha256(pem.encode()).hexdigest()[:20], cast(rsa.RSAPrivateKey, key)


def key_set(site: Site) -> Json:
    kid, key = _load(site.private_key)
    public = RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)
    parts = {name: public[name] for name in ("kty", "e", "n")}
    return {"keys": [{**parts, "alg": "RS256", "use": "sig", "kid": kid}]}


def sign(site: Site, claims: Json) -> str:
    kid, key = _load(site.private_key)
    return jwt.encode(claims, jwt.Key.load(key, "RS256"), "RS256", headers={"kid": kid})


def verify(tool: Tool, token: str, *, audience: str | None, require: list[str]) -> Json:
    """Raises PyJWTError. As in both LMSs, the tool's keys are fetched while its request waits."""
    kid = jwt.get_unverified_header(token).get("kid")
    if not kid:
        raise NoKeyId("The token names no key.")
    try:
        keys = jwt.PyJWKSet.from_dict(fetch_json(tool.jwks_url))
    except (requests.RequestException, jwt.PyJWKSetError) as error:
        raise KeysUnreachable("The tool's keys could not be loaded.") from error
    key = next((key for key in keys.keys if key.key_id == kid), None)
    if key is None:
        raise UnknownKeyId("The tool does not publish the key that signed the token.")
    return jwt.decode(
        token,
        key,
        ["RS256"],
        audience=audience,
        issuer=tool.client_id,
        options={"require": require, "verify_aud": audience is not None},
    )
