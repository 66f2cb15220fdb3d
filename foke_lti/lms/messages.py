"""What a verified launch or a roster says, in FOKE's own terms."""

from dataclasses import dataclass, field
from typing import Any, Literal

from foke_lti.lms.models import Context

Role = Literal["teacher", "student", "observer"]
Kind = Literal["link", "deep-linking", "review"]


@dataclass(frozen=True)
class Person:
    """Name and email are empty when the LMS withholds them."""

    user_id: str
    name: str = ""
    email: str = ""
    role: Role = "student"
    is_assistant: bool = False
    is_test: bool = False
    active: bool = True
    custom: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class DeepLinkRequest:
    return_url: str
    # Any JSON value, which goes back to the LMS as it came.
    data: Any
    accept_multiple: bool
    accept_line_items: bool
    deployment_id: str


@dataclass(frozen=True)
class Launch:
    context: Context
    person: Person
    kind: Kind = "link"
    custom: dict[str, str] = field(default_factory=dict)
    target_url: str = ""
    resource_link_id: str = ""
    title: str = ""
    line_item_url: str = ""
    # The student whose work a "review" launch asks for.
    for_user: str = ""
    deep_link: DeepLinkRequest | None = None
    locale: str = ""
    cookies_work: bool = True
