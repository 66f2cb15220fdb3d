from django import template
from django.http import HttpRequest

from foke_lti.site.admin.navigation import NOTICE, rows_of_tabs

register = template.Library()
register.simple_tag(rows_of_tabs, name="admin_tabs")


@register.simple_tag
def take_notice(request: HttpRequest) -> str:
    return request.session.pop(NOTICE, "")
