from django import template
from django.http import HttpRequest
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from foke_core.content.document import Document
from foke_core.content.richtext import from_plain
from foke_lti.courses.access import SECRET_FIELD, groups_of
from foke_lti.courses.rendering import render

register = template.Library()
register.filter("rich", render)
register.simple_tag(groups_of, name="groups")


@register.filter
def maths(text: str) -> SafeString:
    """Plain text, such as a heading, with its formulas set."""
    return render(from_plain(text))


@register.filter
def place(document: Document, number: int) -> str:
    words = _("slide {number}") if document.page_unit == "slide" else _("page {number}")
    return words.format(number=number)


@register.filter
def is_reading_material(request: HttpRequest) -> bool:
    """A template cannot ask the view itself, since it would call it."""
    view = getattr(request.resolver_match, "func", None)
    return request.method in (getattr(view, "if_limited", None) or ())


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.simple_tag(takes_context=True)
def page(context: Context, name: str, *arguments: object) -> str:
    """The address of a page within this visit."""
    return context["visit"].url(name, *arguments)


@register.simple_tag(takes_context=True)
def secret_field(context: Context) -> SafeString:
    """Belongs in every POST form, so that it also works when htmx does not send it."""
    secret = context["visit"].secret
    return format_html('<input type="hidden" name="{}" value="{}">', SECRET_FIELD, secret)


@register.simple_tag(takes_context=True)
def tab(context: Context, name: str, label: str) -> SafeString:
    address = context["visit"].url(name)
    if context["request"].path.startswith(address):
        return format_html('<a href="{}" aria-current="page">{}</a>', address, label)
    return format_html('<a href="{}">{}</a>', address, label)
